#include "tasks/lua/lua_task.h"

#include "core/utf8.h"
#include "tasks/lua/declaration_table.h"
#include "tasks/lua/library.h"
#include "tasks/lua/values.h"
#include "tasks/own/declaration.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable::lua {
namespace {

/// By TaskCall::Moment.
constexpr std::array functionNames{"run", "start", "tick", "stop"};

/// Of a reason or a message that a script gives.
std::string fitToShow(std::string_view bytes) {
    constexpr std::size_t longest = 500;
    return wellFormed(bytes.substr(0, longest));
}

void openLibraries(lua_State* state) {
    openLanguage(state);
    openWorld(state);
}

/// Leaves the script as a function on the stack. `mode` is "t" for source and "b" for bytecode.
void loadChunk(lua_State* state, std::string_view chunk, const char* mode) {
    if (luaL_loadbufferx(state, chunk.data(), chunk.size(), chunkName, mode) != LUA_OK) {
        lua_error(state);
    }
}

/// Leaves the table that the function on the stack returns in its place.
void runChunk(lua_State* state) {
    lua_call(state, 0, 1);
    if (!lua_istable(state, -1)) {
        raise(state, "a task's script must end with return { … }, its declaration");
    }
}

/// A TaskBody. Each call runs the whole script in a new sandbox, and then one of its functions.
struct Script {
    std::string fileName;
    std::string bytecode; ///< Made here from the source. None is ever read from a file.
    std::array<int, functionNames.size()> lines{}; ///< Of each function. Zero if it has none.

    std::variant<Progress, Fault> operator()(TaskCall& call) const {
        const auto function = static_cast<std::size_t>(call.moment());
        Progress progress;
        if (lines.at(function) == 0) {
            return progress;
        }
        Sandbox sandbox(call.host().catalog());
        const auto error = sandbox.run([&](lua_State* state) {
            openLibraries(state);
            loadChunk(state, bytecode, "b");
            runChunk(state);
            sandbox.attach(call);
            progress = callFunction(state, functionNames.at(function), call);
        });
        if (error) {
            return Fault{fmt::format("{}:{}: {}", fileName,
                                     error->line > 0 ? error->line : lines.at(function),
                                     fitToShow(error->message))};
        }
        return progress;
    }

    static Progress callFunction(lua_State* state, const char* name, TaskCall& call) {
        const bool lasts = call.type().kind == NodeKind::Lasting;
        const int declaration = lua_gettop(state);
        const int memory = declaration + 1;
        const int results = declaration + 2;
        pushFields(state, call.state());
        pushFields(state, call.results());
        lua_getfield(state, declaration, name);
        lua_newtable(state);
        for (std::size_t i = 0; i < call.arguments().size(); ++i) {
            push(state, call.arguments()[i]);
            lua_setfield(state, -2, call.type().parameters[i].name.c_str());
        }
        if (lasts) {
            lua_pushvalue(state, memory);
        }
        lua_pushvalue(state, results);
        lua_call(state, lasts ? 3 : 2, 2);
        call.state() = fieldsAt(state, memory, Purpose::Memory);
        call.results() = fieldsAt(state, results);
        return progressReturned(state, name, call.type().kind);
    }

    static Progress progressReturned(lua_State* state, const char* name, NodeKind kind) {
        if (lua_isnil(state, -2) && kind != NodeKind::Condition && kind != NodeKind::Query) {
            return kind == NodeKind::Lasting ? Progress::running() : Progress::done();
        }
        if (!lua_isboolean(state, -2)) {
            raise(state, fmt::format("'{}' must return true or false, not {}", name,
                                     fitToShow(wordsFor(state, -2))));
        }
        return {lua_toboolean(state, -2) != 0 ? Status::Success : Status::Failure,
                lua_isstring(state, -1) == 0 ? "" : fitToShow(wordsFor(state, -1))};
    }
};

/// Compiles the source into `script`, and gives its declaration.
Json compileScript(lua_State* state, std::string_view source, Script& script) {
    openLibraries(state);
    loadChunk(state, source, "t");
    const auto append = [](lua_State* /*state*/, const void* bytes, std::size_t size, void* to) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
        return 0;
    };
    lua_dump(state, append, &script.bytecode, 0);
    runChunk(state);
    Json declaration = declarationAt(state, -1, source);
    for (std::size_t i = 0; i < functionNames.size(); ++i) {
        if (lua_getfield(state, -1, functionNames.at(i)) == LUA_TFUNCTION) {
            script.lines.at(i) =
                std::max(1, static_cast<int>(declaration[functionNames.at(i)].number()));
        }
        lua_pop(state, 1);
    }
    return declaration;
}

void checkFunctions(const NodeType& type, const Script& script, Diagnostics& diagnostics) {
    const Json& declaration = type.origin->declaration;
    const bool lasts = type.kind == NodeKind::Lasting;
    const std::string hint = "a lasting_action has 'tick', and may have 'start' and 'stop'; a "
                             "condition or an instant_action has 'run'";
    const auto error = [&](const Json& at, std::string message) {
        diagnostics.error({displayPath(type.origin->file), at.at}, std::move(message), hint);
    };
    for (std::size_t i = 0; i < functionNames.size(); ++i) {
        const std::string_view name = functionNames.at(i);
        const Json* given = declaration.find(name);
        if (given != nullptr && lasts == (name == "run")) {
            error(*given, fmt::format("this kind of task has no '{}'", name));
        } else if (given != nullptr && script.lines.at(i) == 0) {
            error(*given, fmt::format("'{}' must be a function", name));
        } else if (given == nullptr && name == (lasts ? "tick" : "run")) {
            error(declaration, fmt::format("the task needs a function '{}'", name));
        }
    }
}

} // namespace
} // namespace sandtable::lua

namespace sandtable {

std::optional<NodeType> readLuaTask(TaskOrigin origin, const Catalog& catalog,
                                    Diagnostics& diagnostics) {
    lua::Script script{.fileName = origin.file.filename().string()};
    Json declaration;
    const auto error = lua::Sandbox(catalog).run(
        [&](lua_State* state) { declaration = lua::compileScript(state, origin.source, script); });
    if (error) {
        diagnostics.error({displayPath(origin.file), {std::max(error->line, 1), 1}},
                          lua::fitToShow(error->message),
                          error->message.find("near '<\\") != std::string::npos
                              ? "outside quotes Lua takes only plain ASCII; look for a curly "
                                "quote, a long dash or a no-break space"
                              : "");
        return std::nullopt;
    }
    const std::size_t errors = diagnostics.errorCount();
    const std::vector<std::string> keys(lua::functionNames.begin(), lua::functionNames.end());
    std::optional<NodeType> type =
        readDeclaration(declaration, std::move(origin), keys, diagnostics);
    if (type) {
        lua::checkFunctions(*type, script, diagnostics);
        implement(*type, std::move(script));
    }
    return diagnostics.errorCount() == errors ? type : std::nullopt;
}

} // namespace sandtable
