#include "ide/scripts/task_texts.h"

#include "core/json_text.h"
#include "ide/look/text.h"
#include "tasks/own/placeholder.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <algorithm>

namespace sandtable::ide {
namespace {

constexpr const char* conditionTemplate = R"(return {
  kind = "condition",
  help = "Succeeds if the entity is hurt badly enough.",
  arguments = {
    { name = "health", type = "number", default = 50 },
  },

  -- Give true or false, and the facts for the Why panel.
  run = function(args, results)
    return self.health < args.health, "health is " .. self.health
  end,
}
)";

constexpr const char* instantTemplate = R"(return {
  kind = "instant_action",
  help = "Goes prone if an enemy is near, or else crouches.",
  arguments = {
    { name = "range", type = "number", unit = "m", default = 200 },
  },

  -- Give true for success, or false and the reason.
  run = function(args, results)
    if ask("CanSeeEnemy", { range = args.range }) then
      order("SetStance", { stance = "prone" })
    else
      order("SetStance", { stance = "crouching" })
    end
    return true
  end,
}
)";

constexpr const char* lastingTemplate = R"(return {
  kind = "lasting_action",
  help = "Runs straight ahead, and then pauses.",
  arguments = {
    { name = "meters", type = "number", unit = "m", default = 20 },
    { name = "pause", type = "number", unit = "s", default = 2 },
  },

  -- Called once.
  start = function(args, state, results)
    local goal = offset(self, self.heading, args.meters)
    order("MoveTo", { target = goal, pace = "run" })
  end,

  -- Called on each tick. Give true for success, false and
  -- the reason for failure, or nothing to go on.
  -- Only what is in `state` lasts until the next call.
  tick = function(args, state, results)
    local move, why = status("MoveTo")
    if move == "failure" then
      return false, why
    elseif move == "success" then
      state.arrived = state.arrived or time
      if time - state.arrived >= args.pause then
        return true
      end
    end
  end,
}
)";

/// The name in "{name}", or else nothing.
std::string soleNameIn(const Json& value) {
    static const QRegularExpression name(R"(^\{\s*(\w+)\s*\}$)");
    return toStdString(name.match(toQString(value.string())).captured(1));
}

std::string typeOfVariable(std::string_view name, std::span<const Variable> variables) {
    const auto found = std::ranges::find(variables, name, &Variable::name);
    return found == variables.end() ? "number" : found->type;
}

std::string guessedType(const Json& value, std::span<const Variable> variables) {
    if (value.isBool()) {
        return "bool";
    }
    if (value.isArray()) {
        return "place";
    }
    return value.isNumber() || value.string().starts_with('{')
               ? typeOfVariable(soleNameIn(value), variables)
               : "text";
}

std::string luaString(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        if (static_cast<unsigned char>(letter) < ' ') {
            quoted += fmt::format("\\{:03}", static_cast<int>(letter));
        } else {
            quoted += letter == '"' || letter == '\\' ? std::string{'\\', letter}
                                                      : std::string(1, letter);
        }
    }
    return quoted + '"';
}

std::string luaLiteral(const Json& value) {
    std::vector<std::string> parts;
    for (const Json& item : value.items()) {
        parts.push_back(luaLiteral(item));
    }
    for (const Json::Member& member : value.members()) {
        if (member.key != "value") { // Of a result, which the code sets instead.
            parts.push_back(fmt::format("{} = {}", member.key, luaLiteral(member.value)));
        }
    }
    if (value.isArray() || value.isObject()) {
        return fmt::format("{{ {} }}", fmt::join(parts, ", "));
    }
    if (value.isString()) {
        return luaString(value.string());
    }
    return value.isNull() ? "nil" : formatJsonLine(value);
}

/// "args.door", or `args["until"]` since that is one of Lua's words.
std::string luaField(std::string_view table, const std::string& name) {
    static const QStringList keywords =
        QString("and break do else elseif end false for function goto if in local nil not or "
                "repeat return then true until while")
            .split(' ');
    return keywords.contains(toQString(name)) ? fmt::format("{}[{}]", table, luaString(name))
                                              : fmt::format("{}.{}", table, name);
}

/// Writes the body of the function that ends the task.
class EndingWriter {
public:
    explicit EndingWriter(const Json& placeholder) : placeholder_(placeholder) {}

    std::string write(bool lasts) && {
        if (const Json& duration = placeholder_["duration"]; lasts && !duration.isNull()) {
            leaveIf("elapsed() < " + valueOf(duration, "1"), "return");
        }
        const Json& outcome = placeholder_["outcome"];
        const std::string failure = R"(return false, "it is set to fail")";
        if (outcome.string().starts_with('{')) {
            leaveIf("not " + valueOf(outcome, "true"), failure);
        } else if (outcome.string() == "failure" || outcome == Json(false)) {
            return body_ + "    " + failure + '\n';
        }
        if (const Json& chance = placeholder_["chance"]; !chance.isNull()) {
            leaveIf("math.random() >= " + valueOf(chance, "0.5"),
                    R"(return false, "the chance went against it")");
        }
        for (const Json& result : placeholder_["results"].items()) {
            const std::string value = valueOf(result["value"], "nil");
            body_ +=
                fmt::format("    {} = {}\n", luaField("results", result["name"].string()), value);
        }
        return body_ + "    return true\n";
    }

private:
    void leaveIf(const std::string& test, const std::string& statement) {
        body_ += fmt::format("    if {} then\n      {}\n    end\n", test, statement);
    }

    std::string valueOf(const Json& value, const char* meanwhile) {
        if (value.string().find('{') == std::string::npos) {
            return luaLiteral(value);
        }
        const std::string name = soleNameIn(value);
        for (const Json& argument : placeholder_["arguments"].items()) {
            if (argument["name"].string() == name) {
                return luaField("args", name);
            }
        }
        body_ += fmt::format("    -- To do: in place of {}, write {} in Lua.\n", meanwhile,
                             toStdString(toQString(value.string()).simplified()));
        return meanwhile;
    }

    const Json& placeholder_;
    std::string body_;
};

} // namespace

std::string typeNameFor(const QString& words) {
    QString name;
    for (const QString& word : words.simplified().split(' ')) {
        name += capitalized(word);
    }
    return toStdString(name);
}

QString sentenceOf(const Diagnostic& problem) {
    return toQString(withHint(problem.message, problem.hint));
}

Json placeholderFor(const Node& node, std::span<const Variable> variables) {
    Json placeholder = Json::Object{{"format", placeholderFormat},
                                    {"version", 1},
                                    {"kind", "lasting_action"},
                                    {"duration", 5},
                                    {"outcome", "success"}};
    Json arguments;
    for (const Json::Member& given : node.args.members()) {
        arguments.push(
            Json::Object{{"name", given.key}, {"type", guessedType(given.value, variables)}});
    }
    Json results;
    for (const Json::Member& bound : node.out.members()) {
        results.push(Json::Object{{"name", bound.key},
                                  {"type", typeOfVariable(bound.value.string(), variables)}});
    }
    for (const auto& [key, items] : {std::pair("arguments", arguments), {"results", results}}) {
        if (items.isArray()) {
            placeholder.set(key, items);
        }
    }
    return placeholder;
}

std::string usualCaption(const std::string& type, const Json& placeholder) {
    static const QRegularExpression boundary("(?<=[a-z])(?=[A-Z][a-z])");
    QStringList words = toQString(type).split(boundary);
    for (qsizetype i = 1; i < words.size(); ++i) {
        words[i][0] = words[i][0].toLower();
    }
    if (const Json::Array& arguments = placeholder["arguments"].items(); !arguments.empty()) {
        words.append('{' + toQString(arguments.front()["name"].string()) + '}');
    }
    return toStdString(words.join(' ')) + (placeholder["kind"].string() == "condition" ? "?" : "");
}

std::string luaTemplate(NodeKind kind) {
    if (kind == NodeKind::Lasting) {
        return lastingTemplate;
    }
    return kind == NodeKind::Instant ? instantTemplate : conditionTemplate;
}

std::string luaFromPlaceholder(const Json& placeholder) {
    const std::string& kind = placeholder["kind"].string();
    const bool lasts = kind.empty() || kind == "lasting_action";
    std::string script =
        fmt::format("return {{\n  kind = {},\n", luaString(lasts ? "lasting_action" : kind));
    for (const char* key : {"help", "caption", "channel"}) {
        if (placeholder[key].isString()) {
            script += fmt::format("  {} = {},\n", key, luaLiteral(placeholder[key]));
        }
    }
    for (const char* key : {"arguments", "results"}) {
        std::string rows;
        for (const Json& item : placeholder[key].items()) {
            rows += fmt::format("    {},\n", luaLiteral(item));
        }
        script += rows.empty() ? "" : fmt::format("  {} = {{\n{}  }},\n", key, rows);
    }
    return fmt::format("{}\n  {}\n{}  end,\n}}\n", script,
                       lasts ? "tick = function(args, state, results)"
                             : "run = function(args, results)",
                       EndingWriter(placeholder).write(lasts));
}

} // namespace sandtable::ide
