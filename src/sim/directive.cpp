#include "sim/directive.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

constexpr std::array<std::string_view, 4> directiveVerbs{"take", "hand_back", "order", "explain"};

} // namespace

std::string describe(const Directive& directive) {
    switch (directive.kind) {
    case Directive::Kind::Take: return "take over " + directive.entity;
    case Directive::Kind::HandBack: return "hand back " + directive.entity;
    case Directive::Kind::Explain: return "give a reason for " + directive.entity;
    case Directive::Kind::Order: break;
    }
    return directive.task.empty() ? fmt::format("cancel '{}' of {}", directive.id, directive.entity)
                                  : fmt::format("order {} to {}", directive.entity, directive.task);
}

Json toJson(const Directive& directive) {
    Json json = Json::Object{{"do", directiveVerbs.at(static_cast<std::size_t>(directive.kind))},
                             {"entity", directive.entity}};
    for (const auto& [key, text] : {std::pair{"id", &directive.id},
                                    {"task", &directive.task},
                                    {"reason", &directive.reason}}) {
        if (!text->empty()) {
            json.set(key, *text);
        }
    }
    if (!directive.args.isNull()) {
        json.set("args", directive.args);
    }
    return json;
}

std::optional<Directive> directiveFromJson(const Json& json) {
    const auto* verb = std::ranges::find(directiveVerbs, json["do"].string());
    if (verb == directiveVerbs.end()) {
        return std::nullopt;
    }
    return Directive{static_cast<Directive::Kind>(verb - directiveVerbs.begin()),
                     json["entity"].string(),
                     json["id"].string(),
                     json["task"].string(),
                     json["args"],
                     json["reason"].string()};
}

} // namespace sandtable
