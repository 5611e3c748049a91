#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

/// Shorthand for the JSON of nodes, for tests whose point is a tree's shape.
namespace sandtable::nodes {

/// `more` is further keys, such as `"id": "a"`.
inline std::string leaf(std::string_view type, std::string_view args = "{}",
                        std::string_view more = "") {
    return fmt::format(R"({{"type": "{}", "args": {}{}{}}})", type, args, more.empty() ? "" : ", ",
                       more);
}

inline std::string over(std::string_view type, const std::vector<std::string>& children,
                        std::string_view args = "{}") {
    return leaf(type, args, fmt::format(R"("children": [{}])", fmt::join(children, ", ")));
}

inline std::string named(std::string_view name, const std::string& node) {
    return fmt::format(R"({{"id": "{0}", "name": "{0}", {1})", name, node.substr(1));
}

inline std::string inSequence(const std::vector<std::string>& children) {
    return over("Sequence", children);
}

inline std::string say(std::string_view message) {
    return leaf("Log", fmt::format(R"({{"message": "{}"}})", message));
}

inline std::string waitFor(double seconds) {
    return leaf("Wait", fmt::format(R"({{"seconds": {}}})", seconds));
}

inline std::string when(std::string_view test) {
    return leaf("Condition", fmt::format(R"({{"test": "{}"}})", test));
}

inline std::string assign(std::string_view variable, std::string_view expression) {
    return leaf("Set",
                fmt::format(R"({{"variable": "{}", "value": "{{{}}}"}})", variable, expression));
}

inline std::string goTo(double x, double y) {
    return leaf("MoveTo", fmt::format(R"({{"target": [{}, {}]}})", x, y));
}

} // namespace sandtable::nodes
