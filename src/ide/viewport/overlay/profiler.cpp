#include "debug/views/tick_profile.h"
#include "ide/viewport/overlay/overlay_pass.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sandtable::ide {
namespace {

constexpr float profilerWidth = 200;
constexpr std::array<QRgb, 7> costColors{0x9aa4b2, 0x56b4e9, 0xe69f00, 0xcc79a7,
                                         0x20b58a, 0xe5652e, 0xc9bd3a};

std::string spokenCost(Seconds time) {
    return time < 1e-3 ? fmt::format("{:.1f} µs", time * 1e6)
                       : fmt::format("{:.1f} ms", time * 1e3);
}

void showCostRow(OverlayPass& pass, std::string_view name, const QColor& color,
                 const std::string& cost) {
    const float left = ImGui::GetCursorPosX();
    const float room = profilerWidth - ImGui::CalcTextSize(cost.c_str()).x;
    showLine(pass, name, color, static_cast<int>(room) - spacing::small);
    ImGui::SameLine(left + room);
    ImGui::TextUnformatted(cost.c_str());
}

/// A stacked bar for each sample, of which the costliest fills the height, and each part's mean.
template <std::size_t Parts>
void showCosts(OverlayPass& pass, const char* title, const std::array<const char*, Parts>& names,
               const std::vector<std::array<Seconds, Parts>>& samples) {
    constexpr double height = 24;
    constexpr double barWidth = profilerWidth / TickProfile::mostTicks;
    std::array<Seconds, Parts> means{};
    Seconds worst = 1e-9;
    for (const auto& sample : samples) {
        worst = std::max(worst, std::reduce(sample.begin(), sample.end()));
        for (std::size_t part = 0; part < Parts; ++part) {
            means.at(part) += sample.at(part) / static_cast<double>(samples.size());
        }
    }
    showCostRow(pass, title, theme().text,
                fmt::format("{} · worst {}", spokenCost(std::reduce(means.begin(), means.end())),
                            spokenCost(worst)));
    Pixel foot = toPixel(ImGui::GetCursorScreenPos()) + Pixel{0, height};
    for (const auto& sample : samples) {
        Pixel low = foot;
        for (std::size_t part = 0; part < Parts; ++part) {
            const Pixel high = low + Pixel{barWidth, -height * sample.at(part) / worst};
            ImGui::GetWindowDrawList()->AddRectFilled(toImGui(low), toImGui(high),
                                                      ink(QColor{costColors.at(part)}));
            low.y = high.y;
        }
        foot.x += barWidth;
    }
    ImGui::Dummy(toImGui(Pixel{profilerWidth, height + 2}));
    for (std::size_t part = 0; part < Parts; ++part) {
        showCostRow(pass, names.at(part),
                    QColor{costColors.at(part)}.darker(theme().kind == ThemeKind::Dark ? 100 : 150),
                    spokenCost(means.at(part)));
    }
}

void showTickCosts(OverlayPass& pass) {
    constexpr std::size_t mostBehaviors = 3;
    const TickProfile* profile = pass.insights.profile.get();
    if (profile == nullptr || profile->ticks.empty()) {
        showLine(pass,
                 pass.stage.frame().history ? "Play or step to time the ticks"
                                            : "These ticks cannot be run again",
                 theme().mutedText, static_cast<int>(profilerWidth));
        return;
    }
    showCosts(pass, "Tick", tickPhaseNames, profile->ticks);
    ImGui::Separator();
    const auto ticks = static_cast<double>(profile->ticks.size());
    for (std::size_t rank = 0; rank < std::min(mostBehaviors, profile->behaviors.size()); ++rank) {
        const TickProfile::BehaviorCost& cost = profile->behaviors[rank];
        showCostRow(pass, cost.name, theme().mutedText,
                    fmt::format("×{:.0f} · {}",
                                std::ceil(static_cast<double>(cost.thoughts) / ticks),
                                spokenCost(cost.time / ticks)));
    }
}

} // namespace

void drawProfiler(OverlayPass& pass) {
    constexpr double underNorthArrow = 46;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 1});
    beginPanel("profiler", {pass.camera.size().x - spacing::medium, underNorthArrow}, {1, 0},
               ImGuiWindowFlags_NoInputs);
    showTickCosts(pass);
    if (!pass.drawCosts->empty()) {
        ImGui::Separator();
        showCosts(pass, "Frame", std::array{"Arrange", "Scene", "Overlay"}, *pass.drawCosts);
    }
    endPanel(pass);
    ImGui::PopStyleVar();
}

} // namespace sandtable::ide
