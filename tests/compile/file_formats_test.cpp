#include "compile/property_reference.h"
#include "compile/setup.h"
#include "core/json_text.h"
#include "support/library_files.h"
#include "support/scratch_folder.h"
#include "transfer/translation.h"

#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sandtable {
namespace {

std::string textOfBundled(const Path& file) {
    Diagnostics diagnostics;
    return readTextFile(bundledFolder() / file, diagnostics).value_or("");
}

Json bundledSchema(const std::string& kind) {
    Diagnostics diagnostics;
    return parseJson(textOfBundled("assets/schemas/" + kind + ".schema.json"), kind, diagnostics)
        .value_or(Json());
}

bool passesSchemas(const std::vector<Path>& folders) {
    std::vector<std::string> words{"/usr/bin/python3",
                                   bundledFolder() / "tests/compile/validate_with_schemas.py",
                                   bundledFolder() / "assets/schemas"};
    words.insert(words.end(), folders.begin(), folders.end());
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    pid_t child = 0;
    int status = -1;
    EXPECT_EQ(posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ), 0);
    return waitpid(child, &status, 0) == child && status == 0;
}

void expectSchemaDeclares(std::span<const ObjectProperty> table, const Json& schema) {
    const Json wanted = schemaOf(table);
    for (const Json::Member& property : wanted.members()) {
        const Json& declared = schema["properties"][property.key];
        const Json::Array& plainOrDrawn = declared["anyOf"].items();
        EXPECT_EQ(formatJsonLine(plainOrDrawn.empty() ? declared : plainOrDrawn.front()),
                  formatJsonLine(property.value))
            << "run tools/references";
    }
}

TEST(FileFormats, TheSchemasAndTheManualHaveEveryProperty) {
    const Json scene = bundledSchema("scene");
    expectSchemaDeclares(objectProperties(), scene["$defs"]["object"]);
    expectSchemaDeclares(objectProperties(), bundledSchema("prefab")["properties"]["properties"]);
    expectSchemaDeclares(clockSettings(), scene);
    expectSchemaDeclares(terrainSettings(), scene["properties"]["terrain"]);
    expectSchemaDeclares(visibilitySettings(), scene["properties"]["visibility"]);
    EXPECT_TRUE(textOfBundled("docs/objects.md") == objectReference()) << "run tools/references";
}

TEST(FileFormats, TheBundledTreesTranslationsPassTheHtnSchema) {
    ScratchFolder folder;
    for (const Path& tree : libraryBehaviors()) {
        Diagnostics diagnostics;
        Project project = Project::around(tree);
        project.load(tree, diagnostics);
        const auto translation = translateTree(project, tree, *standardCatalog(), diagnostics);
        ASSERT_TRUE(translation) << toString(diagnostics);
        const Translation::File& own = translation->files.front();
        folder.write(own.stem + ".htn.json", formatDocument(own.htn));
    }
    EXPECT_TRUE(passesSchemas({folder.path()}));
}

TEST(FileFormats, TheBundledFilesPassTheirSchemasAndABadOneDoesNot) {
    ScratchFolder folder;
    folder.write("bad.tree.json", R"({"format": "sandtable-tree", "version": 1, "root": {}})");
    EXPECT_FALSE(passesSchemas({folder.path()}));
    EXPECT_TRUE(passesSchemas(
        {bundledFolder() / "assets", bundledFolder() / "scenes", bundledFolder() / "trees"}));
    EXPECT_TRUE(passesSchemas({bundledFolder() / "studies", bundledFolder() / "tests/debug"}));
}

TEST(FileFormats, TheManualsExamplesAreSound) {
    const std::string manual = textOfBundled("docs/file-formats.md");
    const std::string_view opening = "```json\n";
    ScratchFolder folder;
    std::vector<Path> files;
    std::size_t start = 0;
    for (const char* name : {"sentry.tree.json", "gate.scene.json", "scout.prefab.json"}) {
        // Only a whole file begins with a brace.
        start = manual.find(std::string(opening) + '{', start) + opening.size();
        files.push_back(
            folder.write(name, manual.substr(start, manual.find("```", start) - start)));
    }
    Diagnostics diagnostics;
    Project project = Project::around(folder.path());
    for (const Path& file : files) {
        project.load(file, diagnostics);
        checkDocument(project, file, standardCatalog(), diagnostics);
    }
    EXPECT_EQ(toString(diagnostics), "");
    EXPECT_TRUE(passesSchemas({folder.path()}));
}

TEST(FileFormats, TheManualsNetworkProfileAndRulesAreSound) {
    ScratchFolder folder;
    Diagnostics diagnostics;
    Project project = Project::around(folder.path());
    for (const auto& [page, name] : {std::pair{"states", "a.states.json"},
                                     {"human-factors", "a.human.json"},
                                     {"choices", "a.rules.json"}}) {
        const std::string manual = textOfBundled(fmt::format("docs/{}.md", page));
        const std::size_t start = manual.find("{\n  \"format\"");
        const Path file =
            folder.write(name, manual.substr(start, manual.find("```", start) - start));
        project.load(file, diagnostics);
        checkDocument(project, file, standardCatalog(), diagnostics);
    }
    EXPECT_EQ(toString(diagnostics), "");
    EXPECT_TRUE(passesSchemas({folder.path()}));
}

} // namespace
} // namespace sandtable
