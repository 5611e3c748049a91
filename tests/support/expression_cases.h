#pragma once

#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sandtable {

/// Expressions, and what a Yard shows for each.
using ExpressionCases = std::vector<std::pair<std::string_view, std::string_view>>;

inline ExpressionCases casesWithValues() {
    return {
        {"1 + 2 * 3 - 4", "3"},
        {"n - (2 - 1)", "6"},
        {"n / 2", "3.5"},
        {"1 / 2", "0.5"},
        {"len(scores) / 2", "1.5"},
        {"-n // 2", "-4"},
        {"-n % 3", "2"},
        {"n % -3", "-2"},
        {"1 // 0.1", "9"},
        {"-2 ** 2", "-4"},
        {"2 ** 3 ** 2", "512"},
        {"2 ** -2", "0.25"},
        {"(n + 9) ** 0.5", "4"},
        {"- -n", "7"},
        {"-zero", "0"},
        {"0.1 + .2", "0.30000000000000004"},
        {"1e-7 * n", "7e-07"},
        {"94906267 * 94906267 - 94906266 * 94906268", "0"},
        {"距離 * 2 + class", "6"},
        {"[abs(-n), floor(-距離), ceil(距離), sqrt(16)]", "[7, -3, 3, 4]"},
        {"[round(距離), round(3.5), round(-0.5), round(1.256, 2), round(1250, -2)]",
         "[2, 4, 0, 1.26, 1200]"},
        {"[min(n, 2, 9), max(scores), sum(scores), sum(nothing), len(word)]", "[2, 3, 6, 0, 5]"},

        {"1 < n <= 7 != 8", "True"},
        {"1 < n < 3", "False"},
        {"n < 1 < unset", "False"},
        {"not n > 9 and (yes or maybe)", "True"},
        {"(not yes) == False", "True"},
        {"(n < 1) == (n < 2)", "True"},
        {"zero != 0 and n / zero > 1", "False"},
        {"'a' if n > 9 else 'b' if yes else 'c'", "b"},
        {"(1 if yes else 2) + 1", "2"},
        {"unset is None and post is not None", "True"},
        {"[unset == 0, unset != 0, enemy == None]", "[False, True, True]"},
        {"0 if unset is None else unset", "0"},
        {"unset", "None"},

        {R"('it\'s' + "\t\"\u00e9\x21\\" + '}')", "it's\t\"é!\\}"},
        {"'ö' in word and 'a' < 'b' and word[-2] == 'ß'", "True"},
        {R"([len('\U0001F600!'), '\U0001F600!'[1], '\uFFFD' < '\U0001F600'])", "[2, !, True]"},
        {"str(n) + str(yes) + str(post) + str(self) + str(unset)", "7True[0, 40]A11None"},
        {"[scores[0], scores[-1], len([])]", "[3, 2, 0]"},
        {"2 in scores and n not in scores and unset not in scores", "True"},
        {"scores + [4, 5]", "[3, 1, 2, 4, 5]"},
        {"[1, 2] + [3]", "[1, 2, 3]"},
        {"[1, 2] + [3, 4]", "[4, 6]"},
        {"(post - [1, n]) * 2 + -post / 4", "[-2, 56]"},
        {"[post.y, post[0], (0.5 * post).y, self.x, 'Hut'.y, [n, 1].x]", "[40, 0, 20, 3, 20, 7]"},
        {"post == [0, 40] and [0, 41] != post and post in [[1, 1], [0, 40]]", "True"},
        {"self + [1, 1]", "[4, 5]"},
        {"(post if not yes else [1, 2]).y", "2"},

        {"[self.position, unit.position, spot.position, 'Squad'.position]",
         "[[3, 4], [10, 10], [0, 20], [10, 10]]"},
        {"unit.strength < 0.8 and time > 12", "True"},
        {"[distance(self, [0, 0]), distance('Hut', post)]", "[5, 20]"},
        {"self == 'A11' and 'Hut' != self and self != spot and self in ['Hut', 'A11']", "True"},
        {"unit in team and 'Hut' not in team and len(team) == 2", "True"},
        {"team[-1].strength", "0.75"},

        {"[event.count + 1, event.count * 3, -event.count, event.count / 2]", "[2, 3, -1, 0.5]"},
        {"event.urgent and event.missing is None", "True"},
        {"[event.count == True, event.urgent in [1], event.who == unit]", "[False, False, True]"},
        {"[event.at + post, event.at * 2, event.at + event.at, event.at + scores]",
         "[[1, 42], [2, 4], [2, 4], [1, 2, 3, 1, 2]]"},
        {"[event.who.position, event.at.y, event.at[0], event.who + '!']",
         "[[10, 10], 2, 1, Squad!]"},
    };
}

inline ExpressionCases casesWithFaults() {
    return {
        {"unset + 1", "fault: 'unset' is None"},
        {"unset < 5", "fault: 'unset' is None"},
        {"1 < n < unset", "fault: 'unset' is None"},
        {"not maybe", "fault: 'maybe' is None"},
        {"yes and maybe", "fault: 'maybe' is None"},
        {"1 if maybe else 2", "fault: 'maybe' is None"},
        {"min(unset, 1)", "fault: 'unset' is None"},
        {"enemy.position", "fault: 'enemy' is None"},
        {"distance(self, enemy)", "fault: 'enemy' is None"},
        {"[n, unset, 1]", "fault: 'unset' is None"},
        {"n / zero", "fault: division by zero, in 'n / zero'"},
        {"1 / 0", "fault: division by zero, in '1 / 0'"},
        {"n % zero", "fault: division by zero, in 'n % zero'"},
        {"post / zero", "fault: division by zero, in 'post / zero'"},
        {"zero ** -1", "fault: division by zero, in 'zero ** -1'"},
        {"huge * n > 1", "fault: the result is too large, in 'huge * n'"},
        {"1 / (huge + huge)", "fault: the result is too large, in 'huge + huge'"},
        {"post * huge", "fault: the result is too large, in 'post * huge'"},
        {"n ** huge", "fault: the result is too large, in 'n ** huge'"},
        {"n ** 距離", "fault: an exponent must be a whole number or 0.5, in 'n ** 距離'"},
        {"sqrt(-n)", "fault: a negative number has no square root, in 'sqrt(-n)'"},
        {"scores[3]", "fault: there is no item 3 among 3, in 'scores[3]'"},
        {"scores[-4]", "fault: there is no item -4 among 3, in 'scores[-4]'"},
        {"scores[距離]", "fault: an index must be a whole number, in 'scores[距離]'"},
        {"max(nothing)", "fault: the list is empty, in 'max(nothing)'"},
        {"distance('Barn', self)", "fault: no object is named 'Barn'"},
        {"spot.strength", "fault: 'Hut' is an entity, not a unit, in 'spot'"},
        {"event.at.position", "fault: a list has no property 'position', in 'event.at.position'"},
        {"event.who + 1", "fault: expected a number, but got the text 'Squad', in 'event.who'"},
        {"event.urgent + 1", "fault: expected a number, but got True, in 'event.urgent'"},
        {"not event.count", "fault: expected True or False, but got 1, in 'event.count'"},
        {"event.who < 1", "fault: '<' does not work on text and a number, in 'event.who < 1'"},
        {"event.who * 2", "fault: '*' does not work on text and a number, in 'event.who * 2'"},
        {"len(event.count)",
         "fault: expected a list or text, but got a number, in 'len(event.count)'"},
    };
}

/// The evaluator and the exported Python are both held to these.
inline ExpressionCases expressionCases() {
    ExpressionCases cases = casesWithValues();
    const ExpressionCases faults = casesWithFaults();
    cases.insert(cases.end(), faults.begin(), faults.end());
    return cases;
}

/// Well-formed, but not always well-typed, over the names of a Yard.
inline std::string randomExpression(std::mt19937& random, int depth) {
    static const std::vector<std::string_view> leaves{
        "n",        "zero",        "huge",      "unset",        "距離",         "2",
        "-1",       "0.5",         "yes",       "maybe",        "None",         "word",
        "'Hut'",    "post",        "enemy",     "spot",         "self",         "unit",
        "team",     "scores",      "nothing",   "time",         "[1, 2]",       "True",
        "event.at", "event.count", "event.who", "event.urgent", "event.missing"};
    static const std::vector<std::string_view> forms{"(@ + @)",         "(@ - @)",
                                                     "(@ * @)",         "(@ / @)",
                                                     "(@ // @)",        "(@ % @)",
                                                     "(@ ** @)",        "(-@)",
                                                     "(@ < @)",         "(@ == @)",
                                                     "(@ != @ >= @)",   "(@ in @)",
                                                     "(@ is None)",     "(not @)",
                                                     "(@ and @)",       "(@ or @)",
                                                     "(@ if @ else @)", "(@ if yes else @)",
                                                     "[@, @]",          "[@]",
                                                     "(@)[@]",          "(@).x",
                                                     "(@).position",    "len(@)",
                                                     "str(@)",          "min(@)",
                                                     "max(@, @)",       "sum(@)",
                                                     "round(@, @)",     "floor(@)",
                                                     "abs(@)",          "sqrt(@)",
                                                     "distance(@, @)"};
    if (depth == 0 || random() % 5 == 0) {
        return std::string(leaves[random() % leaves.size()]);
    }
    std::string source;
    for (const char c : forms[random() % forms.size()]) {
        source += c == '@' ? randomExpression(random, depth - 1) : std::string(1, c);
    }
    return source;
}

} // namespace sandtable
