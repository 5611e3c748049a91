#include "support/exporting.h"
#include "support/jython.h"
#include "support/library_files.h"

namespace sandtable {
namespace {

class ExportUnderJython : public testing::Test {
public:
    ScratchFolder folder;

    void SetUp() override {
        if (!hasJython()) {
            GTEST_SKIP() << jythonIsMissing;
        }
    }
};

/// Loading a file parses it with Java's strict parser, and compiles all of its code. Each call to
/// the adapter must then fit the function's parameters.
constexpr std::string_view compilingScript = R"py(
import ast, glob, inspect
import adapter, goal_tracker, sandtable_support as st

def codes_in(element):
    own = [element.text] if element.kind == "code" else []
    return own + [code for part in element.parts for code in codes_in(part)]

library = goal_tracker.Library(".")
for code in set(code for name in glob.glob("*.xml") for code in codes_in(library.load(name))):
    for call in ast.walk(ast.parse(code.encode("ascii"))):
        owner = getattr(getattr(call, "func", None), "value", None)
        if getattr(owner, "id", None) == "adapter":
            inspect.getcallargs(getattr(adapter, call.func.attr), *call.args,
                                **dict((word.arg, 0) for word in call.keywords))
        elif getattr(owner, "id", None) in ("st", "goal"):
            getattr(st if owner.id == "st" else goal_tracker.Goal, call.func.attr)

def log(goal, message):
    print goal.entity.name, repr(message), repr(goal.node.get("name"))
adapter.Log = log
tracker = goal_tracker.Tracker(library, "awkward.xml", st.Object("A", "entity"), tick_length=0.1)
print tracker.tick(1)
)py";

TEST_F(ExportUnderJython, EveryFileParsesAndCompilesAndTextStaysText) {
    Sketch sketch = guardSketch();
    sketch.tree(
        "awkward", R"json(
      {"type": "Sequence", "name": "--> <a>", "comment": "]]> -- \u0000", "children": [
        {"type": "Condition", "name": "\"\"\"\uffff", "args": {"test": "class < 2 and é != ']]>'"}},
        {"type": "Log", "name": "'\"\n&\u0001é",
         "args": {"message": "\"'\\\n]]>\u0007{é}😀{class}"}}]})json",
        R"({"class": {"type": "number", "default": 1}, "é": {"type": "text", "default": "ß"}})");
    sketch.tree("longest",
                fmt::format(R"({{"type": "Set", "args": {{"variable": "x", "value": [{}]}}}})",
                            fmt::join(std::vector(3'900, 1), ",")),
                R"({"x": {"type": "list[number]"}})");
    sketch.tree("forms", R"json({"type": "WaitUntil", "args": {"test":
        "since('wounded') < since(unit, 'wounded') and unit.go == unit.parent.go"}})json",
                R"({"go": {"type": "bool", "shared": "squad"}})");
    for (const char* tree : {"guard", "awkward", "longest", "forms"}) {
        ASSERT_EQ(exportTree(sketch, tree, folder.path()), "");
    }
    for (const Path& entry : libraryBehaviors()) {
        if (isTreePath(entry)) {
            Diagnostics diagnostics;
            Project project = Project::around(entry);
            project.load(entry, diagnostics);
            const auto prepared =
                prepareExport(project, entry, *testCatalog(), folder.path(), diagnostics);
            ASSERT_TRUE(prepared && writeExport(*prepared, folder.path(), diagnostics))
                << toString(diagnostics);
        }
    }
    EXPECT_EQ(runJython(folder, compilingScript),
              R"(A u'"\'\\\n]]>\x07\xdf\U0001f6001' u'\'"\n&\\u0001\xe9')"
              "\nTrue\n");
}

} // namespace
} // namespace sandtable
