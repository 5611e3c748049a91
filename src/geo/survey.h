#pragma once

#include "core/diagnostic.h"
#include "interop/survey_request.h"
#include "model/scene.h"

#include <functional>
#include <stdexcept>

namespace sandtable::geo {

/// Ends the survey.
struct SurveyFault : std::runtime_error {
    SurveyFault(const Path& file, const std::string& cause, std::string hint = {},
                TextPosition at = {})
        : std::runtime_error(cause),
          problem{Severity::Error, {file.string(), at}, cause, std::move(hint)} {}

    Diagnostic problem;
};

/// The piece of the earth that a file covers, or that the scene is to.
struct Coverage {
    Georeference earth;
    Vec2 size{};

    /// "380 m by 330 m round 37.80000 N 122.30000 W"
    [[nodiscard]] std::string text() const;
};

/// The least that holds all these places.
Coverage coverageOf(std::span<const LatLon> places);

/// What the parts of a survey share.
struct Survey {
    const SurveyRequest& request;
    Diagnostics& diagnostics;
    std::function<void(std::string_view doing, double share)> report;
};

/// Throws a SurveyFault.
Scene sceneOf(const Survey& survey);

} // namespace sandtable::geo
