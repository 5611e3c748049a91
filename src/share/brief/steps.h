#pragma once

#include "model/tree.h"

#include <functional>

namespace sandtable {

class Catalog;

/// A node in plain words, together with the decorators above it.
struct BriefStep {
    std::string number; ///< As in TreeOutline. The first step, which holds the others, has none.
    std::size_t depth = 0;
    std::string title; ///< The author's names for its nodes.
    std::string sentence;
    std::vector<std::string> notes;
    std::vector<std::string> doctrine;
    bool leftOut = false; ///< It is disabled, or under a step that is.
};

/// Says where else to read about a file that a node names: "Annex B". May give nothing.
using SectionFinder = std::function<std::string(const std::string& reference)>;

/// The root's branch, in reading order.
std::vector<BriefStep> stepsOf(const Tree& tree, const Catalog& catalog,
                               const SectionFinder& sectionOf = {});

/// An argument without its punctuation: "post = Gate, pace = run".
std::string plainWordsOf(const Json& value);

} // namespace sandtable
