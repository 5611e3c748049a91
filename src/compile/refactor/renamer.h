#pragma once

#include "compile/refactor/symbol.h"
#include "compile/refactor/words.h"
#include "model/object_mentions.h"
#include "tasks/catalog.h"

namespace sandtable {

/// Knows what counts as a mention of a symbol, and gives documents with each one changed. Which
/// documents should change, and whether the new name will do, is for `planRename` to say.
class Renamer {
public:
    /// The project and the catalog must outlive it.
    Renamer(const Project& project, const Catalog& catalog, ProjectSymbol symbol, std::string name);

    /// `file` must be one of the project's readable documents.
    [[nodiscard]] Document renamed(const Path& file) const;

    /// An expression of the debugger's, over the variables of `file`, which may be empty.
    [[nodiscard]] std::string renamedExpression(std::string_view text, const Path& file) const;

    /// Those whose search by kind may find more or fewer, since others have the old or the new
    /// kind.
    [[nodiscard]] std::vector<Path> filesWithChangedSearches() const;

    /// The name inside a behavior's file follows the file's, if the two were alike. Empty if not.
    [[nodiscard]] const Renaming& title() const { return title_; }
    [[nodiscard]] const Renaming& own() const { return own_; }

private:
    /// Over the variables of `file`.
    [[nodiscard]] Respelling respellingIn(const Path& file) const;
    [[nodiscard]] bool meansSymbol(const Word& word, const Path& file) const;
    [[nodiscard]] bool meansShared(const Word& word, const Document* holder) const;
    [[nodiscard]] bool meansObject(const Word& word, const Document* holder) const;

    [[nodiscard]] bool ownsDeclaration(const Path& file) const;

    void renameVariable(Document& document, const Path& file) const;
    void renameSceneVariable(Document& document) const;
    void renameObject(Document& document, const Path& file) const;
    void renameObjectInNode(Node& node, const Path& file) const;
    void renameBehavior(Document& document, const Path& file) const;
    void renamePrefab(Document& document, const Path& file) const;
    void renameLiteral(Json& value, Type type) const;
    void renameKey(Json& object) const;
    void renameReference(Json& reference) const;

    const Project& project_;
    const Catalog& catalog_;
    ProjectSymbol symbol_;
    std::string name_;
    Renaming title_;
    Renaming own_;     ///< Of the symbol's name, and so of an object's members.
    bool kindFollows_; ///< A search for that kind finds the symbol's objects, and no others.
};

/// Whether `x.NAME` means something to the language, whatever any tree declares.
bool isBuiltInProperty(const Catalog& catalog, std::string_view name);

/// "CrossRoad" for "cross_road", with `between` between the words.
std::string titleFromStem(std::string_view stem, std::string_view between = {});

} // namespace sandtable
