"""What exported node code needs, to mean under Jython 2.7 what it means in Sandtable.

Every export writes this file anew, so keep your own code in adapter.py.

Values are None, bools, numbers, texts, Position, Object, and lists of those.
"""

from __future__ import division

import logging
import math
import operator

MAX_TEXT_BYTES = 250000
MAX_LIST_ITEMS = 10000
MAX_LIST_DEPTH = 16

_log = logging.getLogger("sandtable")


class Fault(Exception):
    """Something has no value, which fails the node that wanted it."""


class _Comparable(object):
    __hash__ = None

    def __eq__(self, other):
        return equal(self, other)

    def __ne__(self, other):
        return not equal(self, other)


class Position(_Comparable):
    """Meters east (x) and north (y) of the terrain's center."""

    def __init__(self, x, y):
        self.x = finite(x)
        self.y = finite(y)

    def __repr__(self):
        return "Position(%r, %r)" % (self.x, self.y)


class Object(_Comparable):
    """An object of the scenario. Its kind is "entity", "unit", "route" or "area"."""

    def __init__(self, name, kind):
        self.name = name
        self.kind = kind

    def __hash__(self):
        return hash(self.name)

    def __repr__(self):
        return "Object(%r, %r)" % (self.name, self.kind)


class Out(object):
    """Where a task's results go. `bindings` lists (result, variable, the variable's type)."""

    def __init__(self, data, bindings):
        self._data = data
        self._bindings = bindings

    def give(self, results):
        """Writes all the bound variables from a dict, or none if one is missing or does not fit."""
        try:
            values = [(variable, convert(results[result], wanted))
                      for result, variable, wanted in self._bindings]
        except (Fault, KeyError):
            return False
        for variable, value in values:
            self._data[variable] = value
        return True


NO_OUT = Out({}, [])


# Faults


def holds(code):
    """Whether the code gives a true value. A fault is logged, and counts as false."""
    try:
        return bool(code())
    except Fault as fault:
        _log.info("fault: %r", fault)
        return False


def attempt(code):
    """Runs the code, and returns whether it got through without a fault."""
    def run():
        code()
        return True
    return holds(run)


def assign(data, variable, code):
    """Sets a variable and returns True, or on a fault leaves it and returns False."""
    return attempt(lambda: operator.setitem(data, variable, code()))


def need(value):
    """The value, which must not be None."""
    if value is None:
        raise Fault("a value is None")
    return value


def finite(value):
    """The number as a double, which must not have overflowed."""
    value = float(value)
    if math.isinf(value) or math.isnan(value):
        raise Fault("the result is too large")
    return value + 0.0


def within(value, least, most):
    """The number, which must be in this range. None passes, and None is no bound."""
    if value is not None and (
            (least is not None and value < least) or (most is not None and value > most)):
        raise Fault("%s is out of range" % show(value))
    return value


def whole(value):
    """The number, which must be whole. None passes."""
    if value is not None and value != math.floor(value):
        raise Fault("%s is not a whole number" % show(value))
    return value


def one_of(value, choices):
    """The text, which must be among the choices. None passes."""
    if value is not None and value not in choices:
        raise Fault(u"'%s' is not one of the choices" % value)
    return value


def bounded(value):
    """The text or list, which must be within Sandtable's limits."""
    items, size, level, depth = 0, 0, [value], 0
    while level:
        size += sum(len(item.encode("utf-8")) for item in level if _is_text(item))
        lists = [item for item in level if isinstance(item, list)]
        items += sum(len(inner) for inner in lists)
        depth += 1 if lists else 0
        if size > MAX_TEXT_BYTES or items > MAX_LIST_ITEMS or depth > MAX_LIST_DEPTH:
            raise Fault("the text or list is too long")
        level = [item for inner in lists for item in inner]
    return value


# Conversions. None stays None.


def _is_number(value):
    return isinstance(value, (int, long, float)) and not isinstance(value, bool)


def _is_text(value):
    return isinstance(value, basestring)


def _checked(value, fits, wanted):
    if value is not None and not fits:
        raise Fault("expected %s, but got %r" % (wanted, value))
    return value


def _resolved(value):
    if not _is_text(value):
        return value
    import adapter
    kind = adapter.object_kind(value)
    if kind is None:
        raise Fault(u"no object is named '%s'" % value)
    return Object(value, kind)


def _place_named(value):
    """A place on earth is a Position, if the adapter has `earth_position`."""
    if _is_text(value):
        import adapter
        if hasattr(adapter, "earth_position") and adapter.object_kind(value) is None:
            return adapter.earth_position(value) or _resolved(value)
    return _resolved(value)


def _object(value, *kinds):
    value = _resolved(value)
    return _checked(value, isinstance(value, Object) and value.kind in kinds, " or ".join(kinds))


def _position_in(value):
    if isinstance(value, Position):
        return value
    if isinstance(value, Object):
        import adapter
        return adapter.object_position(value)
    if isinstance(value, list) and len(value) == 2 and all(map(_is_number, value)):
        return Position(*value)
    return None


def boolean(value):
    return _checked(value, isinstance(value, bool), "True or False")


def number(value):
    return _checked(value, _is_number(value), "a number")


def text(value):
    return _checked(value, _is_text(value), "text")


def entity(value):
    return _object(value, "entity")


def unit(value):
    return _object(value, "unit")


def route(value):
    return _object(value, "route")


def area(value):
    return _object(value, "area")


def position(value):
    found = _position_in(_place_named(value))
    _checked(value, found is not None, "a position")
    return found


def place(value):
    """An Object if the value is or names one, and otherwise a Position."""
    value = _place_named(value)
    return value if isinstance(value, Object) else position(value)


def group(value):
    """A list of entities and units."""
    if value is None:
        return None
    members = value if isinstance(value, list) else [value]
    return [_object(need(member), "entity", "unit") for member in members]


_CONVERSIONS = {
    "any": lambda value: value, "bool": boolean, "number": number, "text": text,
    "position": position, "entity": entity, "unit": unit, "route": route, "area": area,
    "place": place, "group": group,
}


def convert(value, wanted):
    """The value as a type that is spelled as in a data map: "number", "list[entity]"."""
    if not wanted.startswith("list["):
        return _CONVERSIONS[wanted](value)
    if _checked(value, isinstance(value, list), "a list") is None:
        return None
    return [convert(need(each), wanted[len("list["):-1]) for each in value]


def property_of(goal, owner, readers):
    """Calls the first of the (type, function) pairs whose type the owner has."""
    owner = _resolved(need(owner))
    for wanted, read in readers:
        try:
            fitted = convert(owner, wanted)
        except Fault:
            continue
        return read(goal, fitted)
    raise Fault("%r has no such property" % (owner,))


# Text


def _shortest_digits(value):
    """The fewest digits that read back as this positive number, and the first one's exponent."""
    for places in range(17):
        mantissa, exponent = ("%.*e" % (places, value)).split("e")
        nearest = int(mantissa.replace(".", ""))
        for digits in (nearest, nearest + 1):
            if float("%de%d" % (digits, int(exponent) - places)) == value:
                return str(digits).rstrip("0"), int(exponent) + len(str(digits)) - places - 1


def _show_number(value):
    if value <= 0:
        return "-" + _show_number(-value) if value else "0"
    digits, exponent = _shortest_digits(float(value))
    if exponent < -4 or exponent >= 16:
        return "%se%+03d" % ((digits[0] + "." + digits[1:]).rstrip("."), exponent)
    if exponent < 0:
        return "0." + "0" * (-exponent - 1) + digits
    digits = digits.ljust(exponent + 1, "0")
    return (digits[:exponent + 1] + "." + digits[exponent + 1:]).rstrip(".")


def _show(value):
    if isinstance(value, Position):
        return _show([value.x, value.y])
    if isinstance(value, list):
        return u"[%s]" % u", ".join(map(_show, value))
    if isinstance(value, Object):
        return value.name
    return _show_number(value) if _is_number(value) else unicode(value)


def show(value):
    """Any value as text."""
    return bounded(_show(value))


def as_text(value):
    return None if value is None else show(value)


def join(parts):
    return bounded(u"".join(map(_show, parts)))


# Operators


def _numbers(*values):
    return [float(need(number(value))) for value in values]


def _located(value):
    return need(_position_in(value))


def negate(value):
    return multiply(value, -1)


def add(left, right):
    """Numbers, positions, texts or lists. A list of two numbers counts as a position."""
    if _is_number(left) and _is_number(right):
        return finite(left + right)
    if _is_text(left) and _is_text(right):
        return bounded(left + right)
    first, second = _position_in(left), _position_in(right)
    if first is None or second is None:
        return concatenate(left, right)
    return Position(first.x + second.x, first.y + second.y)


def concatenate(left, right):
    if not (isinstance(left, list) and isinstance(right, list)):
        raise Fault("cannot add %r and %r" % (left, right))
    return bounded(left + right)


def subtract(left, right):
    if _is_number(left) and _is_number(right):
        return finite(left - right)
    first, second = _located(left), _located(right)
    return Position(first.x - second.x, first.y - second.y)


def multiply(left, right):
    if _is_number(left) and _is_number(right):
        return finite(left * right)
    if _is_number(left):
        left, right = right, left
    scaled, (factor,) = _located(left), _numbers(right)
    return Position(scaled.x * factor, scaled.y * factor)


def _divisor(value):
    value, = _numbers(value)
    if value == 0:
        raise Fault("division by zero")
    return value


def divide(left, right):
    right = _divisor(right)
    if _is_number(left):
        return finite(left / right)
    scaled = _located(left)
    return Position(scaled.x / right, scaled.y / right)


def modulo(left, right):
    (left,), right = _numbers(left), _divisor(right)
    remainder = math.fmod(left, right)
    return finite(remainder + right if remainder and (remainder < 0) != (right < 0) else remainder)


def floor_divide(left, right):
    remainder = modulo(left, right)
    return _nearest(finite((left - remainder) / right))


def power(base, exponent):
    """By repeated squaring, which gives the same bits on every machine."""
    base, exponent = _numbers(base, exponent)
    if exponent == 0.5:
        return sqrt(base)
    result, left = 1.0, abs(whole(exponent))
    while left > 0:
        if math.fmod(left, 2) == 1:
            result *= base
        base *= base
        left = math.floor(left / 2)
    return divide(1, result) if exponent < 0 else finite(result)


def item(sequence, index):
    if isinstance(sequence, Position):
        sequence = [sequence.x, sequence.y]
    count = length(sequence)
    return sequence[int(within(whole(need(index)), -count, count - 1))]


def equal(left, right):
    """An object equals its name, and a position the list [x, y]. True does not equal 1."""
    left, right = _plain(left), _plain(right)
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(equal, left, right))
    return isinstance(left, bool) == isinstance(right, bool) and left == right


def _plain(value):
    if isinstance(value, Position):
        return [value.x, value.y]
    return value.name if isinstance(value, Object) else value


_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def _relates(left, relation, right):
    if relation in _ORDERINGS:
        if _is_text(left) and _is_text(right):
            return _ORDERINGS[relation](left.encode("utf-8"), right.encode("utf-8"))
        return _ORDERINGS[relation](*_numbers(left, right))
    if relation not in ("in", "not in"):
        return equal(left, right) == (relation in ("==", "is"))
    if isinstance(right, list):
        return any(equal(left, each) for each in right) == (relation == "in")
    return (need(text(left)) in need(text(right))) == (relation == "in")


def compare(left, relation, right, *chain):
    """`left relation right`. A chain goes on with a relation and a lambda for each further link."""
    for following, operand in zip(chain[::2], chain[1::2]):
        if not _relates(left, relation, right):
            return False
        left, relation, right = right, following, operand()
    return _relates(left, relation, right)


# Functions


def _nearest(value):
    """The nearest whole number; a half goes to the even one."""
    below = math.floor(abs(value))
    excess = abs(value) - below
    up = excess > 0.5 or (excess == 0.5 and math.fmod(below, 2) == 1)
    return math.copysign(below + 1 if up else below, value) + 0.0


def rounded(value, digits=0):
    value, digits = _numbers(value, digits)
    scale = power(10, abs(within(whole(digits), -15, 15)))
    if digits < 0:
        return finite(_nearest(value / scale) * scale)
    return _nearest(value * scale) / scale if abs(value * scale) < 2.0 ** 52 else value


def floor(value):
    return math.floor(need(value))


def ceil(value):
    return math.ceil(need(value))


def sqrt(value):
    return math.sqrt(within(need(value), 0, None))


def length(sequence):
    fits = isinstance(sequence, list) or _is_text(sequence)
    return len(need(_checked(sequence, fits, "a list or text")))


def smallest(values):
    return min(need(values or None))


def largest(values):
    return max(need(values or None))


def total(values):
    return finite(sum(need(values), 0.0))
