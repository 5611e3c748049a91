#pragma once

#include "core/json_text.h"
#include "sim/timeline.h"
#include "world/digest.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <stdexcept>

namespace sandtable {

/// One cache for a whole test program, so that each piece of ground is meshed once.
inline RunOptions sharedTiles() {
    static const std::shared_ptr<TileCache> tiles = makeTileCache();
    return {.tiles = tiles};
}

inline const std::shared_ptr<const Catalog>& testCatalog() {
    static const std::shared_ptr<const Catalog> catalog = standardCatalog();
    return catalog;
}

/// A bundled scene, by its stem.
inline std::shared_ptr<const Setup> sample(const std::string& stem,
                                           const SceneChanges& changes = {}) {
    const Path file = bundledFolder() / "scenes" / (stem + ".scene.json");
    Diagnostics diagnostics;
    Project project = Project::around(file);
    project.load(file, diagnostics);
    auto setup = compileScene(project, file, testCatalog(), diagnostics, changes);
    if (!setup) {
        throw std::runtime_error(toString(diagnostics));
    }
    return setup;
}

/// A project typed into a test, and kept in memory. Its scene is 200 m square and lasts a minute.
///
///     Sketch sketch;
///     sketch.tree("go", R"({"type": "MoveTo", "args": {"target": [0, 9]}})");
///     sketch.soldier("A", {0, 0}, "go").object(R"({"name": "Hut", "prefab": "building"})");
///     Trial trial(sketch);
///     trial.finish();
///     EXPECT_THAT(trial.story("A"), Contains("MoveTo succeeded"));
class Sketch {
public:
    static Path pathOf(const std::string& name) { return Path("/sketch") / name; }

    /// Any document, whole.
    Sketch& file(const std::string& name, std::string text) {
        files_[name] = std::move(text);
        return *this;
    }

    /// The tree `name`, in `name.tree.json`.
    Sketch& tree(const std::string& name, std::string_view root,
                 std::string_view variables = "{}") {
        return file(name + ".tree.json",
                    fmt::format(R"({{"format": "sandtable-tree", "version": 1, "name": "{}",)"
                                "\n\"variables\": {},\n\"root\": {}}}",
                                name, variables, root));
    }

    Sketch& object(std::string json) {
        objects_.push_back(std::move(json));
        return *this;
    }

    /// A blue soldier, who runs the tree of that name if one is given. `more` is further keys.
    Sketch& soldier(const std::string& name, Vec2 position, const std::string& tree = {},
                    const std::string& more = {}) {
        return object(fmt::format(
            R"({{"name": "{}", "prefab": "soldier", "side": "blue", "position": [{}, {}]{}{}}})",
            name, position.x, position.y,
            tree.empty() ? "" : fmt::format(R"(, "behaviors": [{{"file": "{}.tree.json"}}])", tree),
            more.empty() ? "" : ", " + more));
    }

    /// A key of the scene: "duration", "terrain", "expect".
    Sketch& setting(const std::string& key, std::string json) {
        settings_[key] = std::move(json);
        return *this;
    }

    [[nodiscard]] Project project(Diagnostics& diagnostics) const {
        std::string scene = R"({"format": "sandtable-scene", "version": 1, "name": "Sketch",)";
        for (const auto& [key, json] : settings_) {
            scene += fmt::format(" \"{}\": {},", key, json);
        }
        auto files = files_;
        files.emplace(sceneName,
                      fmt::format("{} \"objects\": [\n{}]}}", scene, fmt::join(objects_, ",\n")));

        Project project(pathOf(sceneName).parent_path(), bundledFolder());
        for (const auto& [name, text] : files) {
            if (auto document = parseDocument(text, pathOf(name).string(), diagnostics)) {
                project.put(pathOf(name), std::move(*document));
            }
        }
        project.load(pathOf(sceneName), diagnostics);
        return project;
    }

    /// Null if there are errors.
    [[nodiscard]] std::shared_ptr<const Setup> compile(Diagnostics& diagnostics,
                                                       const SceneChanges& changes = {}) const {
        const Project loaded = project(diagnostics);
        return diagnostics.hasErrors()
                   ? nullptr
                   : compileScene(loaded, pathOf(sceneName), testCatalog(), diagnostics, changes);
    }

    /// Throws, and so fails the test, if there are errors.
    [[nodiscard]] std::shared_ptr<const Setup> compile(const SceneChanges& changes = {}) const {
        Diagnostics diagnostics;
        auto setup = compile(diagnostics, changes);
        if (!setup) {
            throw std::runtime_error(toString(diagnostics));
        }
        return setup;
    }

    /// As the command line would print them.
    [[nodiscard]] std::string problems() const {
        Diagnostics diagnostics;
        const bool refused = compile(diagnostics) == nullptr;
        EXPECT_EQ(refused, diagnostics.hasErrors());
        return toString(diagnostics);
    }

private:
    static constexpr const char* sceneName = "sketch.scene.json";

    std::map<std::string, std::string> files_;
    std::vector<std::string> objects_;
    std::map<std::string, std::string> settings_{{"duration", "60"},
                                                 {"terrain", R"({"size": [200, 200]})"}};
};

/// A run, with ways to ask about it by name.
class Trial : public Timeline {
public:
    explicit Trial(const std::shared_ptr<const Setup>& setup, Seed seed = 1,
                   const HistoryOptions& history = {})
        : Timeline(setup, seed, sharedTiles(), history) {}
    explicit Trial(const Sketch& sketch, Seed seed = 1) : Trial(sketch.compile(), seed) {}

    Trial& runTo(Seconds time) {
        seek(setup().scenario->ticksIn(time));
        return *this;
    }
    Trial& finish() { return runTo(setup().scenario->duration); }

    /// Gives a command that must be accepted.
    Trial& command(const Command& command) {
        Diagnostics diagnostics;
        EXPECT_TRUE(give(command, diagnostics)) << toString(diagnostics);
        return *this;
    }

    [[nodiscard]] Seconds time() const { return setup().scenario->timeAt(tick()); }
    [[nodiscard]] ObjectId id(std::string_view name) const { return setup().scenario->find(name); }
    [[nodiscard]] const Body& body(std::string_view name) const { return world().body(id(name)); }
    [[nodiscard]] Vec2 positionOf(std::string_view name) const { return body(name).position; }
    [[nodiscard]] std::uint64_t hash() const { return hashOf(world()); }

    /// The events up to the playhead, of one kind and one entity or of all.
    [[nodiscard]] std::vector<Event> eventsOf(std::optional<EventKind> kind,
                                              std::string_view entity = {}) const {
        std::vector<Event> found;
        for (std::size_t i = 0; i < events().countThrough(tick()); ++i) {
            const Event& event = events()[i];
            if ((!kind || event.kind == kind) && (entity.empty() || event.entity == id(entity))) {
                found.push_back(event);
            }
        }
        return found;
    }

    /// Those events as sentences: "started Walk (target Store)", "Walk succeeded".
    [[nodiscard]] std::vector<std::string> story(std::string_view entity = {},
                                                 std::optional<EventKind> kind = {}) const {
        std::vector<std::string> sentences;
        for (const Event& event : eventsOf(kind, entity)) {
            sentences.push_back(describe(event));
        }
        return sentences;
    }

    /// What the Log nodes said.
    [[nodiscard]] std::vector<std::string> logs(std::string_view entity = {}) const {
        return story(entity, EventKind::Log);
    }

    /// A variable of one of an entity's behaviors, as JSON text.
    [[nodiscard]] std::string variable(std::string_view entity, std::string_view name) const {
        const Frame now = frameOf(setupInForce(), world(), id(entity));
        for (const BehaviorView& behavior : now.behaviors) {
            for (const VariableView& each : behavior.calls.front().variables) {
                if (each.name == name) {
                    return formatJsonLine(each.value);
                }
            }
        }
        return "no such variable";
    }
};

} // namespace sandtable
