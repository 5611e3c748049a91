#include "tasks/lua/declaration_table.h"

#include "core/utf8.h"
#include "tasks/lua/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace sandtable::lua {
namespace {

class TableReader {
public:
    TableReader(lua_State* state, std::string_view source) : state_(state), source_(source) {}

    /// `offset` is where in the source the value on top of the stack begins, as far as is known.
    Json read(std::size_t offset, int depth) {
        constexpr int deepest = 6;
        constexpr double stepsToPlaceIt = 50;
        if (depth > deepest) {
            raise(state_, fmt::format("the declaration's tables nest too deep: at most {} levels",
                                      deepest));
        }
        luaL_checkstack(state_, LUA_MINSTACK, nullptr);
        Sandbox::of(state_).charge(stepsToPlaceIt);
        Json json = lua_istable(state_, -1) ? readTable(offset, depth) : readSingle();
        const std::string_view before = source_.substr(0, offset);
        json.at = {1 + static_cast<int>(std::ranges::count(before, '\n')),
                   static_cast<int>(before.size() - before.rfind('\n'))};
        return json;
    }

private:
    Json readSingle() {
        if (lua_isfunction(state_, -1)) {
            lua_Debug function{};
            lua_pushvalue(state_, -1);
            lua_getinfo(state_, ">S", &function);
            return function.linedefined;
        }
        const Value value = valueAt(state_, -1);
        return value.isPosition() ? Json(Json::Array{value.position().x, value.position().y})
                                  : literalOf(value);
    }

    Json readTable(std::size_t offset, int depth) {
        const int table = lua_gettop(state_);
        const lua_Integer count = pushKeys(state_, table);
        Json json = Json::Array{};
        std::size_t item = source_.find('{', offset);
        for (lua_Integer i = 1; i <= count; ++i) {
            const bool named = lua_rawgeti(state_, -1, i) == LUA_TSTRING;
            const std::string key = wellFormed(wordsFor(state_, -1));
            lua_rawget(state_, table);
            if (named && !json.items().empty()) {
                raise(
                    state_,
                    fmt::format("a table of the declaration mixes names and a list, at '{}'", key));
            }
            if (named) {
                json.set(key, read(offsetOfKey(key, offset), depth + 1));
            } else {
                item = lua_istable(state_, -1) ? offsetOfItem(item, i == 1) : item;
                json.push(read(item < source_.size() ? item : offset, depth + 1));
            }
            lua_pop(state_, 1);
        }
        lua_pop(state_, 1);
        return json;
    }

    /// The next brace that opens an item of a list, after the list's own or that of an item.
    [[nodiscard]] std::size_t offsetOfItem(std::size_t brace, bool isFirst) const {
        int level = isFirst ? 0 : 1;
        for (std::size_t at = std::min(brace, source_.size()) + 1; at < source_.size(); ++at) {
            if (source_[at] == '{' && level++ == 0) {
                return at;
            }
            level -= source_[at] == '}' ? 1 : 0;
        }
        return std::string_view::npos;
    }

    /// Where `key =` stands directly in the table that opens at or after `offset`.
    [[nodiscard]] std::size_t offsetOfKey(std::string_view key, std::size_t offset) const {
        int level = 0;
        for (std::size_t at = offset; at < source_.size(); ++at) {
            level += (source_[at] == '{' ? 1 : 0) - (source_[at] == '}' ? 1 : 0);
            if (level != 1 || at == 0 || !source_.substr(at).starts_with(key)) {
                continue;
            }
            const std::size_t next = source_.find_first_not_of(' ', at + key.size());
            if (std::isalnum(static_cast<unsigned char>(source_[at - 1])) == 0 &&
                next != std::string_view::npos && source_[next] == '=') {
                return at;
            }
        }
        return offset;
    }

    lua_State* state_;
    std::string_view source_;
};

} // namespace

Json declarationAt(lua_State* state, int index, std::string_view source) {
    const std::size_t last = source.rfind("\nreturn");
    lua_pushvalue(state, index);
    Json json = TableReader(state, source).read(last == std::string_view::npos ? 0 : last + 1, 0);
    lua_pop(state, 1);
    return json;
}

} // namespace sandtable::lua
