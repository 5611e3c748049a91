#pragma once

namespace sandtable::ide {

/// Keeps the tabs over the graph and over the scene level, with or without close buttons.
inline constexpr const char* paneTabStyle = "QTabBar::tab { height: 16px; }";

} // namespace sandtable::ide
