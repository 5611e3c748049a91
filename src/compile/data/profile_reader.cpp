#include "compile/data/profile_reader.h"

#include "compile/data/data_reader.h"
#include "core/json_comments.h"
#include "core/json_text.h"
#include "world/notices.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <utility>

namespace sandtable {
namespace {

using Attribute = HumanProfile::Attribute;
constexpr Range levelRange{0, 1};

/// Lays a chain of files over each other, the base first. It takes two passes, since an expression
/// may name an attribute that comes later.
class ProfileReader {
public:
    ProfileReader(const Project& project, Diagnostics& diagnostics)
        : project_(project), diagnostics_(diagnostics) {}

    std::shared_ptr<const HumanProfile> read(const Path& file) {
        const std::size_t errors = diagnostics_.errorCount();
        if (!gather(file)) {
            return nullptr;
        }
        std::ranges::for_each(layers_, [this](Layer& layer) { declareAttributes(layer); });
        for (const Attribute& attribute : profile_.attributes) {
            slots_.push_back({attribute.name.string(), {TypeKind::Number}});
        }
        for (const std::string_view name : circumstances) {
            slots_.push_back({std::string(name), {TypeKind::Number}});
        }
        std::ranges::for_each(layers_, [this](Layer& layer) { apply(layer); });
        refuseForwardReferences();
        const std::string& name = layers_.back().json["name"].string();
        profile_.name = name.empty() ? stemOf(file) : name;
        profile_.file = file.string();
        return diagnostics_.errorCount() == errors
                   ? std::make_shared<const HumanProfile>(std::move(profile_))
                   : nullptr;
    }

private:
    struct Layer {
        Path file;
        DataReader reader;
        Json json;
    };

    bool gather(const Path& file) {
        DataReader reader(file, diagnostics_);
        std::optional<Json> json =
            reader.open(project_.find<DataFile>(file)->text, formatOf(DataKind::Profile));
        if (!json) {
            return false;
        }
        const Json base = (*json)["extends"];
        layers_.push_front({file, reader, std::move(*json)});
        if (!base.isString()) {
            return true;
        }
        const auto next = resolveData(project_, base.string(), DataKind::Profile, file,
                                      {displayPath(file), base.at}, diagnostics_);
        if (next && std::ranges::count(layers_, *next, &Layer::file) > 0) {
            reader.error(base.at, fmt::format("'{}' would extend itself", base.string()),
                         "a profile needs another name than the one that it extends");
        } else if (layers_.size() == maxProfileDepth) {
            reader.error(base.at, fmt::format("profiles may extend each other at most {} deep",
                                              maxProfileDepth));
        }
        return reader.isSound() && gather(*next);
    }

    void declareAttributes(Layer& layer) {
        for (std::size_t section = 0; section < attributeSections.size(); ++section) {
            const auto role = static_cast<HumanProfile::Role>(section);
            for (const Json::Member& member : layer.json[attributeSections.at(section)].members()) {
                const std::optional<std::size_t> known = profile_.find(member.key);
                if (known && profile_.attributes[*known].role != role) {
                    const auto other = static_cast<std::size_t>(profile_.attributes[*known].role);
                    layer.reader.error(member.at,
                                       fmt::format("'{}' is under '{}' already", member.key,
                                                   attributeSections.at(other)));
                } else if (!isVariableName(member.key) ||
                           std::ranges::count(circumstances, member.key) > 0) {
                    layer.reader.error(
                        member.at, fmt::format("'{}' cannot be an attribute's name", member.key),
                        fmt::format("use letters, digits and underscores, and none of {}",
                                    fmt::join(circumstances, ", ")));
                } else if (!known && profile_.attributes.size() == maxAttributes) {
                    layer.reader.error(
                        member.at,
                        fmt::format("a profile may have at most {} attributes", maxAttributes));
                    return;
                } else if (!known) {
                    profile_.attributes.push_back({.name = member.key, .role = role});
                }
            }
        }
    }

    void apply(Layer& layer) {
        reader_ = &layer.reader;
        ObjectReader keys = reader_->keysOf(layer.json, "a profile");
        keys.header();
        for (const char* key : {"name", "description", "extends"}) {
            keys.text(key);
        }
        for (const std::string_view section : attributeSections) {
            for (const Json::Member& member : keys.object(section).members()) {
                if (const auto place = profile_.find(member.key)) {
                    readAttribute(member, profile_.attributes[*place]);
                }
            }
        }
        readFormula(keys.any("speed"), profile_.speed);
        readFormula(keys.any("aim"), profile_.aim);
        readCoping(keys.object("coping"));
        reader_->refuseOtherKeys(keys);
    }

    void readAttribute(const Json::Member& member, Attribute& attribute) {
        if (!member.value.isObject()) {
            if (member.value.isNull()) {
                reader_->error(member.at,
                               fmt::format("'{}' needs a level from 0 to 1", member.key));
            }
            attribute.start = reader_->number(member.value, member.key, levelRange, 0);
            return;
        }
        ObjectReader keys = reader_->keysOf(member.value, "an attribute");
        if (std::string help = keys.text("help"); !help.empty()) {
            attribute.help = std::move(help);
        }
        attribute.start = reader_->number(keys.any("start"), "start", levelRange, attribute.start);
        attribute.spread =
            reader_->number(keys.any("spread"), "spread", levelRange, attribute.spread);
        if (attribute.role == HumanProfile::Role::Reservoir) {
            attribute.weight =
                reader_->number(keys.any("weight"), "weight", levelRange, attribute.weight);
        }
        readFormula(keys.any("is"), attribute.level);
        readFormula(keys.any("per_second"), attribute.rate);
        const Json& reactions = keys.object("on");
        for (const Json::Member& reaction : reactions.members()) {
            if (reader_->isWithin(reactions, maxAttributes, "events")) {
                readReaction(reaction, attribute);
            }
        }
        noteIfDerived(member, attribute);
        if (attribute.level && (attribute.rate || !attribute.reactions.empty())) {
            reader_->error(member.at,
                           fmt::format("'{}' has 'is', so nothing else can change it", member.key),
                           "remove 'is', or 'per_second' and 'on'");
        }
        reader_->refuseOtherKeys(keys);
    }

    void noteIfDerived(const Json::Member& member, const Attribute& attribute) {
        if (attribute.level) {
            derived_.emplace_back(static_cast<std::size_t>(&attribute - profile_.attributes.data()),
                                  *reader_, member.at);
        }
    }

    /// Levels with 'is' are worked out from first to last.
    void refuseForwardReferences() {
        for (auto& [place, reader, at] : derived_) {
            for (const std::size_t used : profile_.attributes[place].level->uses().variables) {
                if (used >= place && used < profile_.attributes.size() &&
                    profile_.attributes[used].level) {
                    reader.error(at, fmt::format("'{}' has 'is', and cannot use '{}', which has "
                                                 "too and does not come before it",
                                                 profile_.attributes[place].name.view(),
                                                 profile_.attributes[used].name.view()));
                }
            }
        }
    }

    /// Behaviors raise events by any name, so only a near miss of a built-in one is suspect.
    void readReaction(const Json::Member& reaction, Attribute& attribute) {
        std::vector<std::string> known;
        for (const HappeningType& happening : happeningTypes()) {
            known.push_back(happening.name.string());
        }
        if (const Hint hint = didYouMean(reaction.key, known);
            !hint.empty() && std::ranges::count(known, reaction.key) == 0) {
            reader_->warning(reaction.at,
                             fmt::format("the world raises no event '{}'", reaction.key), hint);
        }
        std::erase_if(attribute.reactions,
                      [&](const auto& old) { return old.event.view() == reaction.key; });
        std::optional<Expression> change;
        readFormula(reaction.value, change);
        if (change) {
            attribute.reactions.push_back({reaction.key, *change});
        }
    }

    void readFormula(const Json& given, std::optional<Expression>& formula) {
        if (given.isNull()) {
            return;
        }
        auto result = Expression::compile(given, {TypeKind::Number}, {slots_, {}},
                                          Expression::Braces::Optional);
        if (const auto* problem = std::get_if<ExpressionError>(&result)) {
            reader_->error(given, *problem);
        } else {
            formula = std::get<Expression>(std::move(result));
        }
    }

    void readCoping(const Json& given) {
        ObjectReader styles = reader_->keysOf(given.isObject() ? given : none_, "'coping'");
        double lowest = 0;
        for (std::size_t style = 0; style < profile_.coping.size(); ++style) {
            HumanProfile::Band& band = profile_.coping.at(style);
            if (const Json& own = styles.object(copingNames()[style]); own.isObject()) {
                ObjectReader keys = reader_->keysOf(own, "a way of coping");
                band.from =
                    style == 0 ? 0 : reader_->number(keys.any("from"), "from", {0, 2}, band.from);
                band.options = static_cast<int>(reader_->number(
                    keys.any("options"), "options", {1, maxOptions, "", true}, band.options));
                reader_->refuseOtherKeys(keys);
            }
            if (band.from < std::exchange(lowest, band.from)) {
                reader_->error(given.at,
                               fmt::format("'{}' begins at less stress than '{}'",
                                           copingNames()[style], copingNames()[style - 1]));
            }
        }
        reader_->refuseOtherKeys(styles);
    }

    const Project& project_;
    Diagnostics& diagnostics_;
    std::deque<Layer> layers_;
    std::vector<VariableSlot> slots_;
    HumanProfile profile_;
    std::vector<std::tuple<std::size_t, DataReader, TextPosition>> derived_;
    DataReader* reader_ = nullptr; ///< That of the layer being applied.
    const Json none_ = Json::Object{};
};

void issueLevels(Object& person, const PlacedValue& given, Diagnostics& diagnostics) {
    std::vector<std::string> known;
    for (const Attribute& attribute : person.profile->attributes) {
        if (!attribute.level) {
            known.push_back(attribute.name.string());
        }
    }
    for (const Json::Member& level : given.value.members()) {
        if (std::ranges::count(known, level.key) == 0) {
            diagnostics.error(given.placeOf(level.value),
                              fmt::format("the profile {} has no attribute '{}' that can be set",
                                          person.profile->name, level.key),
                              hintFrom(level.key, known));
        }
        person.attributes[level.key] = level.value.number();
    }
}

} // namespace

std::shared_ptr<const HumanProfile> readProfile(const Project& project, const Path& file,
                                                Diagnostics& diagnostics) {
    return ProfileReader(project, diagnostics).read(file);
}

void issueProfiles(Scenario& scenario, std::span<const ObjectDraft> drafts, const Project& project,
                   const Path& scene, Diagnostics& diagnostics) {
    std::map<Path, std::shared_ptr<const HumanProfile>> profiles;
    for (std::size_t index = 0; index < drafts.size(); ++index) {
        Object& person = scenario.objects[index];
        const PlacedValue* named = drafts[index].find("profile");
        const PlacedValue* levels = drafts[index].find("attributes");
        if (named == nullptr || named->value.string().empty()) {
            if (levels != nullptr && !levels->value.members().empty()) {
                diagnostics.error(levels->where,
                                  fmt::format("{} has attributes, but no 'profile'", person.name),
                                  R"(give it one, such as "regular.human.json")");
            }
            continue;
        }
        const Path written = normalPath(named->where.file);
        const auto file = resolveData(project, named->value.string(), DataKind::Profile,
                                      project.find(written) != nullptr ? written : scene,
                                      named->placeOf(named->value), diagnostics);
        if (file && !profiles.contains(*file)) {
            profiles[*file] = readProfile(project, *file, diagnostics);
        }
        person.profile = file ? profiles[*file] : nullptr;
        if (person.profile && levels != nullptr) {
            issueLevels(person, *levels, diagnostics);
        }
    }
}

std::string withStartingLevels(const std::string& text, const HumanProfile& profile,
                               const std::map<std::string, double>& levels) {
    Diagnostics ignored;
    Json json = parseJson(text, {}, ignored).value_or(Json());
    for (const auto& [name, level] : levels) {
        const Attribute& attribute = profile.attributes[*profile.find(name)];
        const std::string_view key = attributeSections.at(static_cast<std::size_t>(attribute.role));
        Json section = json[key];
        Json own = section[name].isObject() ? section[name] : Json();
        own.set("start", level);
        if (attribute.spread > 0) {
            own.set("spread", 0);
        }
        section.set(name, own.members().size() == 1 ? Json(level) : own);
        json.set(key, std::move(section));
    }
    return withCommentsOf(text, formatJson(json)).text;
}

} // namespace sandtable
