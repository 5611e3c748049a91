#pragma once

#include "ide/state/session.h"

#include <gtest/gtest.h>

#include <QTest>

namespace sandtable::ide {

/// Runs the event loop until the condition holds. The limit only keeps a failure from hanging.
[[nodiscard]] inline bool eventually(const std::function<bool()>& condition) {
    constexpr int patienceMilliseconds = 120'000;
    return QTest::qWaitFor(condition, patienceMilliseconds);
}

/// Waits until the frame and the problems show all that has been asked for.
inline void settle(Session& session) {
    ASSERT_TRUE(eventually(
        [&] { return !session.playback().isBusy() && !session.workspace().isChecking(); }));
}

inline Vec2 positionIn(const Session& session, std::string_view object) {
    const Frame& frame = *session.frame();
    return frame.objects.at(frame.scenario->find(object).index()).position;
}

} // namespace sandtable::ide
