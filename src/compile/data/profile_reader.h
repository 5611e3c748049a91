#pragma once

#include "compile/object_draft.h"
#include "world/human_profile.h"

namespace sandtable {

inline constexpr std::size_t maxAttributes = 64;
inline constexpr std::size_t maxProfileDepth = 16;

/// The keys of a profile that hold attributes, by HumanProfile::Role.
inline constexpr std::array<std::string_view, 5> attributeSections{"attributes", "stress", "goals",
                                                                   "standards", "preferences"};

/// A `*.human.json` file, over those that it extends. Null if one has errors.
std::shared_ptr<const HumanProfile> readProfile(const Project& project, const Path& file,
                                                Diagnostics& diagnostics);

/// Gives each object the profile that its draft names, and the levels to start at.
void issueProfiles(Scenario& scenario, std::span<const ObjectDraft> drafts, const Project& project,
                   const Path& scene, Diagnostics& diagnostics);

/// The text of a profile's file, changed so that people start at these levels. Comments stay.
std::string withStartingLevels(const std::string& text, const HumanProfile& profile,
                               const std::map<std::string, double>& levels);

} // namespace sandtable
