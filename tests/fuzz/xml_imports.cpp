#include "fuzz/subject.h"
#include "interop/btcpp/export.h"
#include "interop/btcpp/import.h"

namespace sandtable::fuzz {
namespace {

std::vector<std::string> sampleXml() {
    std::vector<std::string> texts = bundledTexts("examples/import", ".xml");
    texts.emplace_back(
        R"x(<root BTCPP_format="4"><BehaviorTree ID="A"><Switch2 variable="{v}" case_1="1" case_2="b">
<LoopInt queue="1;2" value="{i}"><Script code="v := i &gt; 1 ? 'a' .. 'b' : 0x1F; w = !v"/></LoopInt>
<Precondition if="@g == 1" else="SKIPPED" _while="v" _post="w -= 1"><RunOnce><Sleep msec="{i}"/></RunOnce></Precondition>
<Parallel success_count="-1"><SubTree ID="B" _autoremap="true" x="{=}"/><Own a="&#65;"><![CDATA[x]]><B/></Own></Parallel>
</Switch2></BehaviorTree><BehaviorTree ID="B"><Timeout msec="5"><Scripted returns="RS"/></Timeout></BehaviorTree></root>)x");
    texts.emplace_back(
        R"x(<root><BehaviorTree><SequenceStar><SetBlackboard output_key="k" value="1"/>
<BlackboardCheckInt value_A="{k}" value_B="1" return_on_mismatch="SUCCESS"><Action ID="Go" to="{k}"/></BlackboardCheckInt>
<SubTreePlus ID="C" __autoremap="1"/></SequenceStar></BehaviorTree></root>)x");
    return texts;
}

bool readXml(std::string_view input) {
    const Path file = scratchFile("it.xml", input);
    Diagnostics diagnostics;
    const auto trees = btcpp::readTrees({&file, 1}, file.parent_path(), Project::around(file),
                                        *duel()->catalog, diagnostics);
    require(trees || diagnostics.hasErrors(), "a refusal has a reason");
    if (!trees || trees->main.empty()) {
        return trees.has_value();
    }
    for (const Path& tree : trees->trees) {
        require(parseDocument(formatDocument(*trees->project.find(tree)), tree, diagnostics)
                    .has_value(),
                "an imported tree opens");
    }
    checkDocument(trees->project, trees->main, duel()->catalog, diagnostics);
    btcpp::exportTree(trees->project, trees->main, *duel()->catalog, {}, diagnostics);
    return true;
}

} // namespace

Subject xmlImports() {
    return {"xml", sampleXml, readXml};
}

} // namespace sandtable::fuzz
