#include "tasks/lua/values.h"

#include "core/utf8.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <new>
#include <numeric>

namespace sandtable::lua {
namespace {

// Lua's messages use these as the names of the types.
constexpr const char* positionType = "position";
constexpr const char* objectType = "object";
constexpr int deepestTable = 8;

const Vec2* positionAt(lua_State* state, int index) {
    return static_cast<const Vec2*>(luaL_testudata(state, index, positionType));
}

const ObjectRef* objectAt(lua_State* state, int index) {
    return static_cast<const ObjectRef*>(luaL_testudata(state, index, objectType));
}

Vec2 operandAt(lua_State* state, int index) {
    return *static_cast<const Vec2*>(luaL_checkudata(state, index, positionType));
}

int give(lua_State* state, const Value& value) {
    push(state, value);
    return 1;
}

int coordinate(lua_State* state) {
    const std::string name = wordsFor(state, 2);
    if (name != "x" && name != "y") {
        raise(state, fmt::format("a position has x and y, but no '{}'", name));
    }
    return give(state, name == "x" ? operandAt(state, 1).x : operandAt(state, 1).y);
}

int scaled(lua_State* state) {
    const int factor = positionAt(state, 1) != nullptr ? 2 : 1;
    return give(state, operandAt(state, 3 - factor) * luaL_checknumber(state, factor));
}

int property(lua_State* state) {
    const std::string name = wordsFor(state, 2);
    if (name == "name") {
        return give(state, Text(wordsFor(state, 1)));
    }
    const Value owner = valueAt(state, 1);
    const Outcome value =
        Sandbox::of(state).call(name).read(Signature::Form::Property, name, std::span(&owner, 1));
    if (!value) {
        raise(state, value.fault().reason);
    }
    return give(state, value.value());
}

int joined(lua_State* state) {
    const std::string text = wordsFor(state, 1) + wordsFor(state, 2);
    lua_pushlstring(state, text.data(), text.size());
    return 1;
}

constexpr std::array<luaL_Reg, 9> positionOperations{{
    {"__index", coordinate},
    {"__concat", joined},
    {"__mul", scaled},
    {"__add", [](lua_State* s) { return give(s, operandAt(s, 1) + operandAt(s, 2)); }},
    {"__sub", [](lua_State* s) { return give(s, operandAt(s, 1) - operandAt(s, 2)); }},
    {"__div", [](lua_State* s) { return give(s, operandAt(s, 1) / luaL_checknumber(s, 2)); }},
    {"__unm", [](lua_State* s) { return give(s, -operandAt(s, 1)); }},
    {"__eq",
     [](lua_State* s) {
         return give(s, positionAt(s, 1) != nullptr && positionAt(s, 2) != nullptr &&
                            operandAt(s, 1) == operandAt(s, 2));
     }},
    {},
}};

constexpr std::array<luaL_Reg, 3> objectOperations{
    {{"__index", property}, {"__concat", joined}, {}}};

template <class Content>
void pushUserdata(lua_State* state, Content content, const char* type, const luaL_Reg* operations) {
    new (lua_newuserdatauv(state, sizeof(Content), 0)) Content(content);
    if (luaL_newmetatable(state, type) != 0) {
        luaL_setfuncs(state, operations, 0);
    }
    lua_setmetatable(state, -2);
}

/// Each object is made once, so that it can be compared and be a key.
void pushObject(lua_State* state, ObjectRef object) {
    const auto key = static_cast<lua_Integer>(object.id.index());
    luaL_getsubtable(state, LUA_REGISTRYINDEX, "objects");
    if (lua_rawgeti(state, -1, key) == LUA_TNIL) {
        lua_pop(state, 1);
        pushUserdata(state, object, objectType, objectOperations.data());
        lua_pushvalue(state, -1);
        lua_rawseti(state, -3, key);
    }
    lua_remove(state, -2);
}

void pushNumber(lua_State* state, double number) {
    constexpr double largestExact = 0x1p53;
    if (std::abs(number) <= largestExact && number == std::floor(number)) {
        lua_pushinteger(state, static_cast<lua_Integer>(number));
    } else {
        lua_pushnumber(state, number);
    }
}

/// A table that is no list is kept as None, and then each key and its value.
void pushTable(lua_State* state, std::span<const Value> items) {
    lua_newtable(state);
    if (items.size() % 2 == 1 && items.size() > 1 && items.front().isNone()) {
        for (std::size_t i = 1; i < items.size(); i += 2) {
            push(state, items[i]);
            push(state, items[i + 1]);
            lua_rawset(state, -3);
        }
        return;
    }
    lua_Integer key = 0;
    for (const Value& item : items) {
        push(state, item);
        lua_rawseti(state, -2, ++key);
    }
}

double numberAt(lua_State* state, int index, Purpose purpose) {
    const double number = lua_tonumber(state, index);
    if (std::isnan(number) || (std::isinf(number) && purpose == Purpose::World)) {
        raise(state, "a number is infinite or undefined, as after a division by zero");
    }
    return number;
}

Value valueWithin(lua_State* state, int index, Purpose purpose, int depth);

Value tableAt(lua_State* state, int table, Purpose purpose, int depth) {
    if (depth == deepestTable) {
        raise(state,
              fmt::format("tables nest more than {} deep, or hold themselves", deepestTable));
    }
    const lua_Integer count = pushKeys(state, table);
    std::vector<Value> entries{Value()};
    std::vector<Value> items;
    bool isList = true;
    for (lua_Integer i = 1; i <= count; ++i) {
        lua_rawgeti(state, -1, i);
        entries.push_back(valueWithin(state, -1, purpose, depth + 1));
        isList = isList && entries.back() == Value(static_cast<double>(i));
        lua_rawget(state, table);
        entries.push_back(items.emplace_back(valueWithin(state, -1, purpose, depth + 1)));
        lua_pop(state, 1);
    }
    lua_pop(state, 1);
    if (isList || purpose == Purpose::Memory) {
        return isList ? std::move(items) : std::move(entries);
    }
    if (count != 2 || entries[1] != Value("x") || entries[3] != Value("y") ||
        !items[0].isNumber() || !items[1].isNumber()) {
        raise(state, "this table is neither a list nor a position");
    }
    return Vec2(items[0].number(), items[1].number());
}

Value valueWithin(lua_State* state, int index, Purpose purpose, int depth) {
    luaL_checkstack(state, LUA_MINSTACK, nullptr);
    Sandbox::of(state).charge(1);
    switch (lua_type(state, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return {};
    case LUA_TBOOLEAN: return lua_toboolean(state, index) != 0;
    case LUA_TNUMBER: return numberAt(state, index, purpose);
    case LUA_TSTRING:
        Sandbox::of(state).charge(static_cast<double>(lua_rawlen(state, index)) / 8);
        return Text(wellFormed(bytesAt(state, index)));
    case LUA_TTABLE: return tableAt(state, lua_absindex(state, index), purpose, depth);
    default: break;
    }
    if (const Vec2* position = positionAt(state, index)) {
        if (!std::isfinite(position->x) || !std::isfinite(position->y)) {
            raise(state, "a position is infinite or undefined, as after a division by zero");
        }
        return *position;
    }
    if (const ObjectRef* object = objectAt(state, index)) {
        return *object;
    }
    raise(state, fmt::format("a {} cannot be kept or handed on", luaL_typename(state, index)));
}

int rankOfKey(lua_State* state, int index) {
    constexpr std::array order{LUA_TNUMBER, LUA_TSTRING, LUA_TBOOLEAN};
    const auto* found = std::ranges::find(order, lua_type(state, index));
    if (found == order.end() && objectAt(state, index) == nullptr) {
        raise(state, "only keys that are numbers, texts, true, false or objects have an order");
    }
    return static_cast<int>(found - order.begin());
}

} // namespace

void push(lua_State* state, const Value& value) {
    luaL_checkstack(state, LUA_MINSTACK, nullptr);
    if (value.isBool()) {
        lua_pushboolean(state, value.boolean() ? 1 : 0);
    } else if (value.isNumber()) {
        pushNumber(state, value.number());
    } else if (value.isText()) {
        lua_pushlstring(state, value.text().view().data(), value.text().view().size());
    } else if (value.isPosition()) {
        pushUserdata(state, value.position(), positionType, positionOperations.data());
    } else if (value.isObject()) {
        pushObject(state, value.object());
    } else if (value.isList()) {
        pushTable(state, value.items());
    } else {
        lua_pushnil(state);
    }
}

void pushFields(lua_State* state, const Fields& fields) {
    lua_newtable(state);
    for (const Field& field : fields) {
        push(state, field.name);
        push(state, field.value);
        lua_rawset(state, -3);
    }
}

Value valueAt(lua_State* state, int index, Purpose purpose) {
    return valueWithin(state, index, purpose, 0);
}

Fields fieldsAt(lua_State* state, int index, Purpose purpose) {
    if (lua_isnoneornil(state, index)) {
        return {};
    }
    const int table = lua_absindex(state, index);
    const std::string_view misuse = purpose == Purpose::Memory
                                        ? "state holds values by name, such as state.count"
                                        : "expected values by name, such as {target = post}";
    if (!lua_istable(state, table)) {
        raise(state, misuse);
    }
    Fields fields;
    const lua_Integer count = pushKeys(state, table);
    for (lua_Integer i = 1; i <= count; ++i) {
        if (lua_rawgeti(state, -1, i) != LUA_TSTRING) {
            raise(state, misuse);
        }
        const Text name = wellFormed(bytesAt(state, -1));
        lua_rawget(state, table);
        fields.push_back({name, valueAt(state, -1, purpose)});
        lua_pop(state, 1);
    }
    lua_pop(state, 1);
    return fields;
}

std::string_view bytesAt(lua_State* state, int index) {
    std::size_t size = 0;
    const char* bytes = luaL_checklstring(state, index, &size);
    return {bytes, size};
}

std::string wordsFor(lua_State* state, int index) {
    if (const Vec2* position = positionAt(state, index)) {
        return fmt::format("[{:.14g}, {:.14g}]", position->x, position->y);
    }
    if (const ObjectRef* object = objectAt(state, index)) {
        return std::string(Sandbox::of(state).call("an object").host().nameOf(object->id));
    }
    if (lua_isboolean(state, index)) {
        return lua_toboolean(state, index) != 0 ? "true" : "false";
    }
    if (lua_isstring(state, index) == 0) {
        return luaL_typename(state, index);
    }
    if (lua_type(state, index) == LUA_TNUMBER && std::isnan(lua_tonumber(state, index))) {
        return "nan"; // Its sign depends on the processor.
    }
    lua_pushvalue(state, index);
    std::string words(bytesAt(state, -1));
    lua_pop(state, 1);
    Sandbox::of(state).charge(static_cast<double>(words.size()) / 8);
    return words;
}

bool keyPrecedes(lua_State* state, int first, int second) {
    const int rank = rankOfKey(state, first);
    if (const int other = rankOfKey(state, second); rank != other) {
        return rank < other;
    }
    switch (lua_type(state, first)) {
    case LUA_TNUMBER: return lua_compare(state, first, second, LUA_OPLT) != 0;
    case LUA_TSTRING: return bytesAt(state, first) < bytesAt(state, second);
    case LUA_TBOOLEAN: return lua_toboolean(state, first) < lua_toboolean(state, second);
    default: return objectAt(state, first)->id.index() < objectAt(state, second)->id.index();
    }
}

lua_Integer pushKeys(lua_State* state, int table) {
    table = lua_absindex(state, table);
    lua_newtable(state);
    lua_Integer count = 0;
    for (lua_pushnil(state); lua_next(state, table) != 0;) {
        lua_pop(state, 1);
        rankOfKey(state, -1);
        lua_pushvalue(state, -1);
        lua_rawseti(state, -3, ++count);
    }
    sortList(state, -1,
             [state](int first, int second) { return keyPrecedes(state, first, second); });
    return count;
}

/// A merge sort of our own: it ends whatever `precedes` answers, and does the same everywhere.
void sortList(lua_State* state, int list, const std::function<bool(int, int)>& precedes) {
    list = lua_absindex(state, list);
    const auto count = static_cast<std::size_t>(lua_rawlen(state, list));
    Sandbox::of(state).charge(static_cast<double>(count) *
                              static_cast<double>(std::bit_width(count)));
    std::vector<lua_Integer> order(count);
    std::iota(order.begin(), order.end(), 1);
    std::vector<lua_Integer> merged(count);
    const auto before = [&](std::size_t first, std::size_t second) {
        lua_rawgeti(state, list, order[first]);
        lua_rawgeti(state, list, order[second]);
        const int top = lua_gettop(state);
        const bool answer = precedes(top - 1, top);
        lua_pop(state, 2);
        return answer;
    };
    for (std::size_t width = 1; width < count; width *= 2, order.swap(merged)) {
        for (std::size_t start = 0; start < count; start += 2 * width) {
            const std::size_t middle = std::min(start + width, count);
            const std::size_t end = std::min(middle + width, count);
            for (std::size_t to = start, left = start, right = middle; to < end; ++to) {
                const bool fromRight = left == middle || (right < end && before(right, left));
                merged[to] = order[fromRight ? right++ : left++];
            }
        }
    }
    lua_createtable(state, static_cast<int>(count), 0);
    for (std::size_t i = 0; i < count; ++i) {
        lua_rawgeti(state, list, order[i]);
        lua_rawseti(state, -2, static_cast<lua_Integer>(i) + 1);
    }
    for (lua_Integer i = 1; i <= static_cast<lua_Integer>(count); ++i) {
        lua_rawgeti(state, -1, i);
        lua_rawseti(state, list, i);
    }
    lua_pop(state, 1);
}

} // namespace sandtable::lua
