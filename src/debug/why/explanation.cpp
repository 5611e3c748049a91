#include "debug/why/explanation.h"

#include "core/json_text.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

void writeStatements(std::string& text, const Explanation& whole,
                     const std::vector<Statement>& statements, std::size_t indent) {
    for (const Statement& statement : statements) {
        text.append(indent, ' ').append(statement.text);
        if (const Tick tick = statement.about.tick.value_or(whole.tick); tick != whole.tick) {
            text += fmt::format(" [{}]", spokenTime(whole.timeAt(tick)));
        }
        text += '\n';
        writeStatements(text, whole, statement.details, indent + 2);
    }
}

Json statementsAsJson(const Explanation& whole, const std::vector<Statement>& statements) {
    Json::Array list;
    for (const Statement& statement : statements) {
        Json item;
        const auto addUnlessEmpty = [&item](std::string_view key, const std::string& text) {
            if (!text.empty()) {
                item.set(key, text);
            }
        };
        item.set("text", statement.text);
        if (statement.about.tick) {
            item.set("tick", *statement.about.tick);
            item.set("time", toMilliseconds(whole.timeAt(*statement.about.tick)));
        }
        addUnlessEmpty("entity", statement.about.entity);
        addUnlessEmpty("behavior", statement.about.behavior);
        addUnlessEmpty("node_id", statement.about.address);
        constexpr std::array answers{"", "running", "success", "failure"};
        addUnlessEmpty("answer", answers.at(static_cast<std::size_t>(statement.answer)));
        if (!statement.details.empty()) {
            item.set("details", statementsAsJson(whole, statement.details));
        }
        list.push_back(std::move(item));
    }
    return list;
}

Json rayAsJson(const CastRay& ray) {
    const auto point = [](Vec3 at) { return Json::Array{at.x, at.y, at.z}; };
    Json result;
    result.set("from", point(ray.eye));
    result.set("to", point(ray.target));
    if (ray.blockedAt) {
        result.set("blocked_at", point(*ray.blockedAt));
    }
    return result;
}

} // namespace

Seconds toMilliseconds(Seconds time) {
    return std::round(time * 1000) / 1000;
}

std::string spokenTime(Seconds time) {
    return formatNumber(toMilliseconds(time)) + " s";
}

std::string toText(const Explanation& explanation) {
    std::string text =
        fmt::format("{} at {} (tick {})\n", explanation.entity,
                    spokenTime(explanation.timeAt(explanation.tick)), explanation.tick);
    for (const Passage& passage : explanation.passages) {
        text += fmt::format("\n{}\n", passage.title);
        writeStatements(text, explanation, passage.statements, 2);
    }
    return text;
}

Json toJson(const Explanation& explanation) {
    Json::Array sections;
    for (const Passage& passage : explanation.passages) {
        Json section;
        section.set("title", passage.title);
        section.set("lines", statementsAsJson(explanation, passage.statements));
        sections.push_back(std::move(section));
    }
    Json result;
    result.set("entity", explanation.entity);
    result.set("tick", explanation.tick);
    result.set("time", toMilliseconds(explanation.timeAt(explanation.tick)));
    result.set("sections", std::move(sections));
    if (explanation.ray) {
        result.set("ray", rayAsJson(*explanation.ray));
    }
    return result;
}

} // namespace sandtable
