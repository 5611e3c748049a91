#include "interop/btcpp/tree_writer.h"

#include "interop/btcpp/origin.h"
#include "interop/btcpp/standard_nodes.h"
#include "interop/btcpp/xml_file.h"
#include "model/notes.h"
#include "model/object_format.h"

#include <algorithm>

namespace sandtable::btcpp {
namespace {

constexpr const char* descriptionAttribute = "_description";

void setAttribute(pugi::xml_node element, const std::string& name, const std::string& typed) {
    pugi::xml_attribute attribute = element.attribute(name.c_str());
    (attribute.empty() ? element.append_attribute(name.c_str()) : attribute)
        .set_value(typed.c_str());
}

bool isXmlName(std::string_view name) {
    const auto fits = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter >= 0x80 ||
               std::string_view("_-.:").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    return !name.empty() && std::ranges::all_of(name, fits) &&
           name.find_first_of("0123456789-.") != 0;
}

/// The attributes of a node that has no notes, as they are typed.
Json typedAttributesOf(const Node& node, const Spelling& spelling) {
    Json typed = Json::Object{};
    const bool hasId = !spelling.attributes.empty() && spelling.attributes.front().first == "ID";
    if (hasId) {
        typed.set("ID", Json());
    }
    if (!node.name.empty()) {
        typed.set("name", escaped(node.name));
    }
    for (const auto& [name, value] : spelling.attributes) {
        typed.set(name, escaped(value));
    }
    return typed;
}

class BranchPrinter {
public:
    BranchPrinter(const Speller& speller, Needs& needs) : speller_(speller), needs_(needs) {}

    pugi::xml_node write(const Node& node, pugi::xml_node parent, bool skipSucceeds) {
        const Json& origin = originOf(node);
        writeComments(node, parent);
        if (const std::optional<Clause> clause = speller_.clauseOf(node, skipSucceeds)) {
            pugi::xml_node element = write(node.children.front(), parent, skipSucceeds);
            if (!element.attribute(clause->attribute.c_str()).empty()) {
                pugi::xml_node holder = parent.append_child("Sequence");
                holder.append_move(element);
                element = holder;
            }
            const bool isAsRead = origin["meaning"].string() == clause->fingerprint();
            setAttribute(element, clause->attribute,
                         isAsRead ? origin["text"].string() : escaped(clause->code));
            return element;
        }
        const Spelling spelling = speller_.spell(node, skipSucceeds);

        const bool isAsRead =
            origin["meaning"].string() == spelling.fingerprint(speller_.format()) &&
            origin["tag"].isString();
        const pugi::xml_node element =
            isAsRead ? writeAsRead(node, parent) : writeAnew(node, spelling, parent);
        if (spelling.needsModel &&
            (element.name() == spelling.tag || element.attribute("ID").value() == spelling.tag)) {
            needs_.types.insert(node.type);
        }
        pugi::xml_node holder = element;
        if (!isAsRead && !spelling.lead.empty()) {
            setAttribute(holder.append_child("ScriptCondition"), "code", escaped(spelling.lead));
        } else if (!isAsRead && !spelling.wrapper.empty()) {
            holder = holder.append_child(spelling.wrapper.c_str());
        }
        // In a file that names no format, a Script is spelled as the Sequence that it became.
        const bool holdsChildren =
            spelling.hasChildren && !(isAsRead && origin["tag"].string() == "Script");
        for (const Node& child :
             holdsChildren ? std::span(node.children) : std::span<const Node>()) {
            write(child, holder, skipSucceedsUnder(node.type, skipSucceeds));
        }
        for (const Json& markup : origin["inside"].items()) {
            appendMarkup(element, markup.string());
        }
        return element;
    }

private:
    static bool keepsItsComment(const Node& node) {
        return notesOf(node) == commentFrom(originOf(node));
    }

    static void writeComments(const Node& node, pugi::xml_node parent) {
        const bool isAsRead = keepsItsComment(node);
        for (const Json& markup : originOf(node)["before"].items()) {
            if (isAsRead || !markup.string().starts_with("<!--")) {
                appendMarkup(parent, markup.string());
            }
        }
        if (!isAsRead && !notesOf(node).empty()) {
            addComment(parent.append_child(pugi::node_comment), notesOf(node));
        }
    }

    static pugi::xml_node writeAsRead(const Node& node, pugi::xml_node parent) {
        pugi::xml_node element = parent.append_child(originOf(node)["tag"].string().c_str());
        for (const Json::Member& attribute : originOf(node)["attributes"].members()) {
            if (attribute.key != descriptionAttribute || keepsItsComment(node)) {
                setAttribute(element, attribute.key, attribute.value.string());
            }
        }
        if (valueOf(element, "name") != node.name) {
            setAttribute(element, "name", escaped(node.name));
        }
        return element;
    }

    pugi::xml_node writeAnew(const Node& node, const Spelling& spelling, pugi::xml_node parent) {
        if (spelling.hasExpressions) {
            needs_.withExpressions.push_back(&node);
        }
        const char* kind = node.children.size() > 1 ? "Control" : "Decorator";
        const bool isPlain = isXmlName(spelling.tag);
        const pugi::xml_node element = parent.append_child(
            isPlain ? spelling.tag.c_str() : (node.children.empty() ? "Action" : kind));
        if (!isPlain) {
            setAttribute(element, "ID", escaped(spelling.tag));
        }
        const Json typed = typedAttributesOf(node, spelling);
        for (const Json::Member& attribute : typed.members()) {
            setAttribute(element, attribute.key, attribute.value.string());
        }
        for (const Json& name : originOf(node)["foreign"].items()) {
            if (typed.find(name.string()) == nullptr &&
                (name.string() != descriptionAttribute || keepsItsComment(node))) {
                setAttribute(element, name.string(),
                             originOf(node)["attributes"][name.string()].string());
            }
        }
        return element;
    }

    const Speller& speller_;
    Needs& needs_;
};

} // namespace

void writeBranch(const Node& branch, const Speller& speller, pugi::xml_node parent, Needs& needs) {
    BranchPrinter(speller, needs).write(branch, parent, true);
}

void noteMeanings(Node& branch, const Speller& speller, bool skipSucceeds) {
    Json origin = originOf(branch);
    const std::optional<Clause> clause = speller.clauseOf(branch, skipSucceeds);
    if (clause) {
        origin.set("meaning", clause->fingerprint());
    } else if (origin["tag"].isString()) {
        const Spelling spelling = speller.spell(branch, skipSucceeds);
        origin.set("meaning", spelling.fingerprint(speller.format()));
        if (spelling.tag == origin["tag"].string() && spelling.hasChildren &&
            typedAttributesOf(branch, spelling) == origin["attributes"]) {
            for (const char* key : {"tag", "attributes", "meaning"}) {
                origin.erase(key);
            }
        }
    }
    setMember(branch.unknown, originKey,
              origin.members().empty() ? std::nullopt : std::optional(origin));
    for (Node& child : branch.children) {
        noteMeanings(child, speller,
                     clause ? skipSucceeds : skipSucceedsUnder(branch.type, skipSucceeds));
    }
}

std::string commentFrom(const Json& origin) {
    const std::string words = wordsOfComments(textsIn(origin["before"]));
    const std::string description = unescaped(origin["attributes"][descriptionAttribute].string());
    return words + (words.empty() || description.empty() ? "" : "\n") + description;
}

} // namespace sandtable::btcpp
