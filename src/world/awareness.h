#pragma once

#include "core/geometry.h"
#include "core/id.h"
#include "expr/value.h"

#include <optional>
#include <vector>

namespace sandtable {

enum class ContactSource : std::uint8_t { Seen, Heard, Reported };

/// An enemy that an entity knows of.
struct Contact {
    ObjectId who;
    Vec2 position{}; ///< Where it was last known to be.
    Tick knownAt = 0;
    ContactSource source = ContactSource::Seen;
    bool inSight = false; ///< As of the last look.

    void visit(auto& field) const {
        field("who", who);
        field("position", position);
        field("knownAt", knownAt);
        field("source", source);
        field("inSight", inSight);
    }
};

/// An enemy who is in view, but not for long enough to have been detected.
struct Glimpse {
    ObjectId who;
    Seconds watched = 0;

    void visit(auto& field) const {
        field("who", who);
        field("watched", watched);
    }
};

/// An arc of headings.
struct Sector {
    Degrees middle = 0;
    Degrees width = 360;

    [[nodiscard]] bool contains(Degrees heading) const;

    void visit(auto& field) const {
        field("middle", middle);
        field("width", width);
    }
};

/// The last time that an entity noticed an event of one name about one subject.
struct Notice {
    Text name;
    ObjectId subject; ///< May be nobody.
    Vec2 position{};
    Tick at = 0; ///< The tick on which minds can first react to it.

    void visit(auto& field) const {
        field("name", name);
        field("subject", subject);
        field("position", position);
        field("at", at);
    }
};

/// What one entity looks at and knows. Minds read it, and only the world writes it.
struct Awareness {
    Degrees look = 0;
    Vec2 lookedFrom{};              ///< Where it was at its last look.
    std::optional<Sector> watching; ///< What an order that holds its eyes has them cover.
    std::optional<Sector> sectorOfFire;
    std::vector<Contact> contacts; ///< In order of name.
    std::vector<Glimpse> glimpses;
    std::vector<Notice> notices; ///< Oldest first.

    [[nodiscard]] const Contact* findContact(ObjectId who) const;

    void visit(auto& field) const {
        field("look", look);
        field("lookedFrom", lookedFrom);
        field("watching", watching);
        field("sectorOfFire", sectorOfFire);
        field("contacts", contacts);
        field("glimpses", glimpses);
        field("notices", notices);
    }
};

} // namespace sandtable
