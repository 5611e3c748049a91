#include "core/utf8.h"
#include "tasks/lua/library.h"
#include "tasks/lua/lua_api.h"
#include "tasks/lua/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable::lua {
namespace {

using Form = Signature::Form;

int giveOutcome(lua_State* state, const Outcome& outcome) {
    if (!outcome) {
        raise(state, outcome.fault().reason);
    }
    push(state, outcome.value());
    return 1;
}

TaskCall::Answer answerIn(lua_State* state, std::variant<TaskCall::Answer, Fault> answer) {
    if (const auto* fault = std::get_if<Fault>(&answer)) {
        raise(state, fault->reason);
    }
    return std::get<TaskCall::Answer>(std::move(answer));
}

/// The call, for a question or an order that is paid for here.
TaskCall& consult(lua_State* state, std::string_view wanted) {
    constexpr double steps = 50;
    Sandbox::of(state).charge(steps);
    return Sandbox::of(state).call(wanted);
}

/// The table of arguments for the task that the first argument names.
Fields taskArguments(lua_State* state) {
    const NodeType* type = Sandbox::of(state).catalog().find(bytesAt(state, 1));
    if (type == nullptr || !lua_istable(state, 2)) {
        return fieldsAt(state, 2);
    }
    // An argument such as a message's data is itself a table by name, so it is read apart.
    lua_settop(state, 2);
    lua_newtable(state);
    Fields nested;
    const lua_Integer count = pushKeys(state, 2);
    for (lua_Integer i = 1; i <= count; ++i) {
        lua_rawgeti(state, 4, i);
        const Parameter* parameter = type->findParameter(wordsFor(state, -1));
        lua_pushvalue(state, -1);
        lua_rawget(state, 2);
        if (parameter != nullptr && parameter->form == Parameter::Form::Fields) {
            nested.push_back({parameter->name, toValue(fieldsAt(state, -1))});
            lua_pop(state, 2);
        } else {
            lua_rawset(state, 3);
        }
    }
    Fields arguments = fieldsAt(state, 3);
    arguments.insert(arguments.end(), nested.begin(), nested.end());
    return arguments;
}

void pushDetails(lua_State* state, const TaskCall::Answer& answer) {
    if (answer.status == Status::Failure) {
        push(state, Text(answer.reason));
    } else {
        pushFields(state, answer.results);
    }
}

int giveAnswer(lua_State* state, const TaskCall::Answer& answer) {
    push(state, answer.status != Status::Failure);
    pushDetails(state, answer);
    return 2;
}

int askTask(lua_State* state) {
    TaskCall& call = consult(state, "ask");
    const Fields arguments = taskArguments(state);
    return giveAnswer(state, answerIn(state, call.ask(bytesAt(state, 1), arguments)));
}

int orderTask(lua_State* state) {
    TaskCall& call = consult(state, "order");
    const Fields arguments = taskArguments(state);
    return giveAnswer(state, answerIn(state, call.order(bytesAt(state, 1), arguments)));
}

int statusOfOrder(lua_State* state) {
    constexpr std::array<const char*, 4> names{nullptr, "running", "success", "failure"};
    const auto answer = answerIn(state, consult(state, "status").statusOf(bytesAt(state, 1)));
    lua_pushstring(state, names.at(static_cast<std::size_t>(answer.status)));
    if (answer.status == Status::Idle || answer.status == Status::Running) {
        return 1;
    }
    pushDetails(state, answer);
    return 2;
}

int cancelOrder(lua_State* state) {
    if (const auto fault = consult(state, "cancel").cancel(bytesAt(state, 1))) {
        raise(state, fault->reason);
    }
    return 0;
}

int timeElapsed(lua_State* state) {
    return giveOutcome(state, Value(Sandbox::of(state).call("elapsed").elapsed()));
}

int makePosition(lua_State* state) {
    if (lua_gettop(state) != 1) {
        return giveOutcome(state,
                           Value(Vec2(luaL_checknumber(state, 1), luaL_checknumber(state, 2))));
    }
    // Through a built-in, so that it counts as reading something that moves.
    const std::array<Value, 3> noOffset{valueAt(state, 1), 0.0, 0.0};
    return giveOutcome(state, consult(state, "position").read(Form::Function, "offset", noOffset));
}

int findObject(lua_State* state) {
    const auto object = consult(state, "object").host().find(bytesAt(state, 1));
    return giveOutcome(state, object ? Value(*object) : Value());
}

int printToLog(lua_State* state) {
    constexpr std::size_t longest = 1000;
    std::string line;
    for (int i = 1; i <= lua_gettop(state); ++i) {
        line += (i > 1 ? " " : "") + wordsFor(state, i);
    }
    const Fields arguments{{"message", Text(wellFormed(line.substr(0, longest)))}};
    answerIn(state, consult(state, "print").order("Log", arguments));
    return 0;
}

/// Its upvalue is the built-in's name, as is that of the next.
int callBuiltin(lua_State* state) {
    std::vector<Value> arguments;
    for (int i = 1; i <= lua_gettop(state); ++i) {
        arguments.push_back(valueAt(state, i));
    }
    const std::string_view name = bytesAt(state, lua_upvalueindex(1));
    return giveOutcome(state, consult(state, name).read(Form::Function, name, arguments));
}

int readMember(lua_State* state) {
    const Value member = valueAt(state, 2);
    const std::string_view name = bytesAt(state, lua_upvalueindex(1));
    return giveOutcome(state, consult(state, name).read(Form::Namespace, name, {&member, 1}));
}

/// Gives the table on top of the stack a function for the keys that it lacks.
void setFallback(lua_State* state, lua_CFunction fallback, std::string_view name) {
    lua_newtable(state);
    lua_pushlstring(state, name.data(), name.size());
    lua_pushcclosure(state, fallback, 1);
    lua_setfield(state, -2, "__index");
    lua_setmetatable(state, -2);
}

std::string whyUnknown(std::string_view name, const Catalog& catalog) {
    constexpr std::array<std::string_view, 19> withheld{
        "_G",     "collectgarbage", "coroutine", "debug",   "dofile",      "getmetatable", "io",
        "load",   "loadfile",       "os",        "package", "rawequal",    "rawget",       "rawlen",
        "rawset", "require",        "utf8",      "xpcall",  "setmetatable"};
    if (std::ranges::count(withheld, name) > 0) {
        return fmt::format("a task cannot use '{}'", name);
    }
    std::vector<std::string> names;
    names.reserve(luaFunctions.size() + catalog.signatures().size());
    for (const LuaFunction& function : luaFunctions) {
        names.emplace_back(function.name);
    }
    for (const Signature& builtin : catalog.signatures()) {
        if (builtin.form != Form::Property) {
            names.push_back(builtin.name);
        }
    }
    return withHint(fmt::format("nothing is named '{}'", name),
                    didYouMean(name.substr(0, 64), names)
                        .orElse("to remember a value between calls, put it in state"));
}

/// Reading a global that has no value is an error, since that is nearly always a typing mistake.
int readGlobal(lua_State* state) {
    const std::string name = wordsFor(state, 2);
    if (name == "math") {
        openMath(state); // Only on demand, since every call of a script opens its libraries anew.
        lua_getglobal(state, "math");
        return 1;
    }
    const Catalog& catalog = Sandbox::of(state).catalog();
    const auto builtin = std::ranges::find_if(catalog.signatures(), [&](const Signature& each) {
        return each.form != Form::Property && each.name == name;
    });
    if (builtin == catalog.signatures().end()) {
        constexpr double stepsForAHint = 1000;
        Sandbox::of(state).charge(stepsForAHint);
        raise(state, whyUnknown(name, catalog));
    }
    if (builtin->form == Form::Name) {
        return giveOutcome(state, consult(state, name).read(Form::Name, name, {}));
    }
    if (builtin->form == Form::Namespace) {
        lua_newtable(state);
        setFallback(state, readMember, name);
    } else {
        lua_pushcclosure(state, callBuiltin, 1);
    }
    return 1;
}

constexpr std::array<luaL_Reg, luaFunctions.size() + 1> worldFunctions{{
    {"ask", askTask},
    {"order", orderTask},
    {"status", statusOfOrder},
    {"cancel", cancelOrder},
    {"elapsed", timeElapsed},
    {"position", makePosition},
    {"object", findObject},
    {"print", printToLog},
    {},
}};

} // namespace

void openWorld(lua_State* state) {
    lua_pushglobaltable(state);
    luaL_setfuncs(state, worldFunctions.data(), 0);
    setFallback(state, readGlobal, {});
    lua_pop(state, 1);
}

} // namespace sandtable::lua
