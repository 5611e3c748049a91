#include "transfer/export/node_names.h"

#include "expr/lexer.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace sandtable {
namespace {

bool asksAboutNode(HtnTest::Kind kind) {
    using enum HtnTest::Kind;
    return kind == In || kind == Running || kind == Succeeded || kind == Failed || kind == Finished;
}

void addSubjects(const HtnCheck& test, std::set<std::size_t>& steps) {
    if (asksAboutNode(test.kind)) {
        steps.insert(test.subject);
    }
    for (const HtnCheck& operand : test.operands) {
        addSubjects(operand, steps);
    }
}

std::set<std::size_t> stepsReferredTo(const CheckedHtn::Network& network) {
    std::set<std::size_t> steps;
    for (const HtnStep& step : network.steps) {
        addSubjects(step.test, steps);
        steps.insert(step.awaited.begin(), step.awaited.end());
        if (step.action == HtnAction::Collect) {
            steps.insert(step.target);
        }
    }
    return steps;
}

/// Tells apart things of one name, as "Walk 1" and "Walk 2".
class Numbering {
public:
    explicit Numbering(const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            ++uses_[name];
        }
    }

    std::string distinct(const std::string& name, const std::string& ifUnnamed) {
        if (!name.empty() && uses_[name] == 1) {
            return name;
        }
        const std::string& base = name.empty() ? ifUnnamed : name;
        while (true) {
            std::string numbered = fmt::format("{} {}", base, ++last_[base]);
            if (uses_.emplace(numbered, 1).second) {
                return numbered;
            }
        }
    }

private:
    std::map<std::string, int> uses_;
    std::map<std::string, int> last_;
};

} // namespace

NodeNames::NodeNames(const CheckedHtn::Network& network)
    : network_(network), references_(network.nodes.size()) {
    names_.reserve(network.nodes.size());
    for (const HtnNode* node : network.nodes) {
        names_.push_back(printableText(node->name.empty() ? node->task : node->name));
    }
    Numbering numbering(names_);
    for (const std::size_t step : stepsReferredTo(network)) {
        references_[step] = numbering.distinct(names_[step], "Branch");
    }
}

std::string NodeNames::captionOfTest(std::size_t step) const {
    return captionOf(reworded(network_.nodes[step]->test, network_.steps[step].test));
}

HtnTest NodeNames::reworded(const HtnTest& test, const HtnCheck& check) const {
    HtnTest result = test;
    if (asksAboutNode(test.kind)) {
        result.subject = references_[check.subject];
    } else if (test.kind == HtnTest::Kind::Expression && !test.name.empty()) {
        result.kind = HtnTest::Kind::Task;
    }
    for (std::size_t i = 0; i < test.operands.size(); ++i) {
        result.operands[i] = reworded(test.operands[i], check.operands[i]);
    }
    return result;
}

std::string exportedNameOf(const CheckedHtn& htn) {
    return printableText(htn.source->name.empty() ? stemOf(htn.file) : htn.source->name);
}

std::vector<std::string> networkNamesOf(const CheckedHtn& htn) {
    std::vector<std::string> names;
    names.reserve(htn.networks.size());
    for (const HtnNode& root : htn.source->nested) {
        names.push_back(printableText(root.name));
    }
    Numbering numbering(names);
    for (std::string& name : names) {
        name = numbering.distinct(name, "Branch");
    }
    names.insert(names.begin(), exportedNameOf(htn));
    return names;
}

std::string xmlFileNameOf(const Path& htn) {
    return stemOf(htn) + ".xml";
}

std::string printableText(std::string_view text) {
    std::string printable;
    while (!text.empty()) {
        const auto [character, bytes] = firstCharacter(text);
        const bool control = (character < ' ' && character != '\n' && character != '\t') ||
                             (character >= 0x7F && character < 0xA0);
        const bool noCharacter = (character >= 0xD800 && character <= 0xDFFF) ||
                                 (character >= 0xFFFD && character <= 0xFFFF);
        if (control || noCharacter) {
            printable += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character));
        } else {
            printable += text.substr(0, bytes);
        }
        text.remove_prefix(bytes);
    }
    return printable;
}

} // namespace sandtable
