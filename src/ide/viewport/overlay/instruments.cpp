#include "ide/look/text.h"
#include "ide/viewport/overlay/overlay_pass.h"
#include "ide/viewport/rendering/landscape.h"
#include "terrain/rings.h"

#include <fmt/format.h>

#include <QAction>
#include <QMenu>
#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

constexpr double inset = spacing::medium;
constexpr double buttonSide = 24;
constexpr int cardWidth = 190;

void explainOnHover(OverlayPass& pass, const QString& help, const QKeySequence& keys = {}) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        return;
    }
    const bool onRight = ImGui::GetItemRectMin().x > pass.camera.size().x / 2;
    ImGui::SetNextWindowPos({onRight ? ImGui::GetItemRectMax().x : ImGui::GetItemRectMin().x,
                             ImGui::GetItemRectMax().y + 6},
                            ImGuiCond_Always, {onRight ? 1.0F : 0.0F, 0});
    ImGui::BeginTooltip();
    showLine(pass, toStdString(help), theme().text, 300);
    if (!keys.isEmpty()) {
        ImGui::SameLine(0, spacing::medium);
        showLine(pass, toStdString(keys.toString()), theme().mutedText, 100);
    }
    ImGui::EndTooltip();
}

bool iconButton(OverlayPass& pass, const char* iconName, bool on) {
    ImGui::PushID(iconName);
    ImGui::PushStyleColor(ImGuiCol_Button, ink(theme().selection, on ? 1 : 0));
    ImGui::PushStyleColor(ImGuiCol_Text, ink(on ? theme().accent : theme().text));
    const bool clicked = ImGui::Button("##button", toImGui(Pixel{buttonSide}));
    ImGui::GetWindowDrawList()->AddText(toImGui(toPixel(ImGui::GetItemRectMin()) + 4.0),
                                        ImGui::GetColorU32(ImGuiCol_Text),
                                        pass.font.icon(iconName).c_str());
    ImGui::PopStyleColor(2);
    ImGui::PopID();
    return clicked;
}

void actionButton(OverlayPass& pass, const char* iconName, QAction* action, bool on) {
    if (iconButton(pass, iconName, on)) {
        pass.clicked.push_back(action);
    }
    explainOnHover(pass, action->toolTip(), action->shortcut());
    ImGui::SameLine(0, spacing::tiny);
}

void drawLayerSwitches(OverlayPass& pass) {
    if (iconButton(pass, "layers", ImGui::IsPopupOpen("layers"))) {
        ImGui::OpenPopup("layers");
    }
    explainOnHover(pass, "Layers");
    ImGui::SetNextWindowPos({inset, ImGui::GetItemRectMax().y + 6});
    if (!ImGui::BeginPopup("layers", ImGuiWindowFlags_NoMove)) {
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 6});
    ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 1);
    ImGui::BeginGroup();
    for (QAction* layer : pass.actions.layers->actions()) {
        bool on = layer->isChecked();
        if (layer->isSeparator()) {
            ImGui::EndGroup();
            ImGui::SameLine(0, spacing::large);
            ImGui::BeginGroup();
        } else if (ImGui::Checkbox(toStdString(layer->text()).c_str(), &on)) {
            pass.clicked.push_back(layer);
        }
    }
    ImGui::EndGroup();
    ImGui::PopStyleVar(3);
    ImGui::EndPopup();
}

void drawButtons(OverlayPass& pass) {
    const ViewActions& actions = pass.actions;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {spacing::tiny, spacing::tiny});
    beginPanel("buttons", Pixel{inset}, {}, 0);
    ImGui::PopStyleVar();
    actionButton(pass, "frame", actions.frame, false);
    actionButton(pass, "follow", actions.follow, actions.follow->isChecked());
    actionButton(pass, "map", actions.topDown, actions.topDown->isChecked());
    actionButton(pass, "eye", actions.firstPerson, actions.firstPerson->isChecked());
    drawLayerSwitches(pass);
    endPanel(pass);
}

std::string conditionOf(const Stage& stage, ObjectId id) {
    const Object& object = stage.object(id);
    const ObjectFrame& state = stage.state(id);
    if (stage.isSpent(id)) {
        return "Gone off";
    }
    if (stage.isDown(id)) {
        return object.kind == ObjectKind::Person ? "Dead" : "Destroyed";
    }
    if (!state.active) {
        return "Switched off";
    }
    if (state.carrier) {
        return (object.kind == ObjectKind::Item ? "Carried by " : "In ") +
               stage.object(state.carrier).name;
    }
    if (state.commander) {
        return "Led by " + roleOf(stage, state.commander);
    }
    return state.activity;
}

std::string measuresOf(const Stage& stage, ObjectId id) {
    const Object& object = stage.object(id);
    const ObjectFrame& state = stage.state(id);
    if (object.kind == ObjectKind::Unit) {
        int count = 0;
        int down = 0;
        for (const ObjectId member : stage.ids()) {
            if (stage.object(member).canThink() && stage.isInSelection(member)) {
                ++count;
                down += stage.isDown(member) ? 1 : 0;
            }
        }
        return fmt::format("{} {}", count, count == 1 ? "member" : "members") +
               (down > 0 ? fmt::format(" · {} lost", down) : "");
    }
    if (!hasPlace(object.kind)) {
        return {};
    }
    if (object.kind == ObjectKind::Area) {
        std::size_t corners = 0;
        for (const std::vector<Vec2>& ring : ringsOf(stage.points(id))) {
            corners += ring.size();
        }
        return fmt::format("{} corners", corners);
    }
    if (isLine(object.kind)) {
        return fmt::format("{:.0f} m long",
                           stage.points(id).empty() ? 0 : lengthOf(stage.points(id)));
    }
    const Pose pose = stage.pose(id);
    std::string text =
        fmt::format("{}, {} m", std::lround(pose.position.x), std::lround(pose.position.y));
    if (object.kind != ObjectKind::Waypoint) {
        text += fmt::format(" · {}°", std::lround(normalizedHeading(pose.heading)) % 360);
    }
    if (object.canThink()) {
        text += fmt::format(" · {:.1f} m/s", state.speed);
    }
    return text;
}

/// "Prone · Suppressed · 24 + 180 rounds", as far as there is anything to say.
std::string postureOf(const Stage& stage, ObjectId id) {
    const ObjectFrame& state = stage.state(id);
    if (!stage.object(id).canThink() || stage.isDown(id)) {
        return {};
    }
    QStringList parts;
    if (state.stance != Stance::Standing) {
        parts.append(toQString(stanceNames()[static_cast<std::size_t>(state.stance)]));
    }
    if (state.fighter.suppressed) {
        parts.append("suppressed");
    }
    if (const auto& arms = state.fighter.arms; !arms.empty() && stage.hasEnemies()) {
        const auto aimed = std::ranges::find(
            arms, state.fighter.aim ? state.fighter.aim->weapon : WeaponId{}, &Arm::weapon);
        const Arm& arm = aimed == arms.end() ? arms.front() : *aimed;
        parts.append(arm.reloading
                         ? "reloading"
                         : toQString(fmt::format("{} + {} rounds", arm.loaded, arm.spare)));
    }
    return toStdString(capitalized(parts.join(" · ")));
}

void drawCard(OverlayPass& pass, ObjectId id) {
    const Object& object = pass.stage.object(id);
    const Theme& colors = theme();
    const std::string& kind = object.kind == ObjectKind::Unit
                                  ? echelonNames()[static_cast<std::size_t>(object.echelon)]
                                  : objectKindNames()[static_cast<std::size_t>(object.kind)];
    beginPanel("card", {inset, inset + (pass.bare ? 0 : buttonSide + 8)}, {},
               ImGuiWindowFlags_NoInputs);
    showLine(pass, roleOf(pass.stage, id),
             object.side == Side::Neutral ? colors.text : sideColor(colors, object.side), 130);
    ImGui::SameLine(0, 6);
    const ObjectId unit = pass.stage.state(id).unit;
    showLine(pass,
             unit ? pass.stage.object(unit).name : toStdString(toQString(kind).replace('_', ' ')),
             colors.mutedText, 120);
    if (const std::size_t others = pass.stage.selection().size() - 1; others > 0) {
        showLine(pass, fmt::format("and {} more selected", others), colors.text, cardWidth);
        endPanel(pass);
        return;
    }
    if (const std::string condition = conditionOf(pass.stage, id); !condition.empty()) {
        showLine(pass, condition, colors.text, cardWidth);
    }
    for (const std::string& line : {postureOf(pass.stage, id), measuresOf(pass.stage, id)}) {
        if (!line.empty()) {
            showLine(pass, line, colors.mutedText, cardWidth);
        }
    }
    if (const double health = pass.stage.state(id).health; health > 0 && health < object.health) {
        showLine(pass, fmt::format("Health {:.0f} of {:g}", std::ceil(health), object.health),
                 colors.warning, cardWidth);
    }
    endPanel(pass);
}

void drawNorthArrow(OverlayPass& pass) {
    constexpr double radius = 17;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    beginPanel("north", {pass.camera.size().x - inset, inset}, {1, 0},
               ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
    if (ImGui::InvisibleButton("face north", toImGui(Pixel{2 * radius}))) {
        pass.clicked.push_back(pass.actions.faceNorth);
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Pixel center = toPixel(ImGui::GetItemRectMin()) + radius;
    const Pixel north = directionOf(-pass.camera.heading()) * Vec2{1, -1};
    const Pixel side = -rightOf(north);
    list.AddCircleFilled(toImGui(center), radius - 1,
                         ink(ImGui::IsItemHovered() ? theme().hover : theme().panel, 0.9F), 32);
    list.AddTriangleFilled(toImGui(center + north * 15.0),
                           toImGui(center + north * 7.5 + side * 4.5),
                           toImGui(center + north * 7.5 - side * 4.5), ink(theme().redSide));
    list.AddText(toImGui(center - toPixel(ImGui::CalcTextSize("N")) / 2.0 + 0.5), ink(theme().text),
                 "N");
    explainOnHover(pass, pass.actions.faceNorth->toolTip(), pass.actions.faceNorth->shortcut());
    endPanel(pass);
}

/// True across the middle of the view, and everywhere when it is top-down.
void drawScaleBar(OverlayPass& pass) {
    const double scale = pass.camera.pixelsPerMeter();
    const Meters length = roundLengthWithin(80 / scale);
    const Meters contours = contourIntervalOf(pass.stage.ground());
    std::string text =
        length < 1000 ? fmt::format("{:g} m", length) : fmt::format("{:g} km", length / 1000);
    const double middle = ImGui::CalcTextSize(text.c_str()).x / 2;
    if (pass.isMap() && contours > 0 && pass.actions.grid->isChecked()) {
        text = fmt::format("Contours {:g} m   ·   {}", contours, text);
    }
    const Pixel right = pass.camera.size() - inset - 2.5;
    const Pixel left = right - Pixel{std::round(length * scale), 0};
    const Pixel tick{0, -4};
    const std::array bar{toImGui(left + tick), toImGui(left), toImGui(right),
                         toImGui(right + tick)};
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddPolyline(bar.data(), bar.size(), ink(pass.colors().canvas, 0.5F), 0, 3);
    list.AddPolyline(bar.data(), bar.size(), ink(pass.chalk()), 0, 1);
    const Pixel size = toPixel(ImGui::CalcTextSize(text.c_str()));
    const Pixel corner{std::round((left.x + right.x) / 2 + middle - size.x), right.y - size.y - 2};
    drawEdgedText(pass, list, corner, text, ink(pass.chalk()));
    pass.labels.reserve({{std::min(left.x, corner.x), corner.y}, right});
}

/// Above the scale bar.
void drawCredit(OverlayPass& pass) {
    const std::string& credit = pass.stage.scenario().credit;
    if (credit.empty()) {
        return;
    }
    const std::string text =
        pass.font.text(credit, static_cast<int>(pass.camera.size().x - 2 * inset));
    const Pixel size = toPixel(ImGui::CalcTextSize(text.c_str()));
    const bool isOverHint = !pass.bare && !pass.gestures.hint().empty();
    const Pixel corner = pass.camera.size() - size - Pixel{inset, inset + (isOverHint ? 46 : 24)};
    drawEdgedText(pass, *ImGui::GetForegroundDrawList(), corner, text, ink(pass.chalk(), 0.85F));
    pass.labels.reserve({corner, corner + size});
}

/// What a mode of the view has to say, if anything.
std::string modeHintFor(const OverlayPass& pass) {
    const ViewActions& actions = pass.actions;
    if (actions.wantsKnowledge()) {
        return knowledgeSummaryOf(pass.stage);
    }
    if (pass.bare) {
        return {};
    }
    if (actions.wantsTrails() && !pass.stage.frame().history) {
        return "No trails: this run cannot be simulated again";
    }
    if (!pass.stage.protagonist() &&
        (actions.firstPerson->isChecked() || actions.chase->isChecked() ||
         actions.ownTrails->isChecked())) {
        return "Select someone to follow";
    }
    return pass.camera.isFirstPerson() ? "First person · V or a drag leaves it" : "";
}

std::string hintFor(const OverlayPass& pass) {
    if (std::string hint = pass.gestures.hint(); !hint.empty() && !pass.bare) {
        return hint;
    }
    if (std::string hint = modeHintFor(pass); !hint.empty() || !pass.teachCamera || pass.bare) {
        return hint;
    }
    return pass.isMap() ? "Drag to pan · Scroll to zoom"
                        : "Drag to pan · Right-drag to orbit · Scroll to zoom";
}

void drawHint(OverlayPass& pass) {
    const std::string hint = hintFor(pass);
    // A tool's hint goes above the scale bar, where it has the whole width.
    const bool ofTool = !pass.bare && !pass.gestures.hint().empty();
    const int room = static_cast<int>(pass.camera.size().x) - (ofTool ? 32 : 120);
    if (hint.empty() || room < 60) {
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {spacing::medium, 3});
    beginPanel("hint", {inset, pass.camera.size().y - inset - (ofTool ? 22 : 0)}, {0, 1},
               ImGuiWindowFlags_NoInputs);
    ImGui::PopStyleVar();
    showLine(pass, hint, ofTool ? theme().text : theme().mutedText, room);
    endPanel(pass);
}

} // namespace

void beginPanel(const char* id, Pixel at, Vec2 pivot, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(toImGui(at), ImGuiCond_Always, toImGui(pivot));
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
}

void endPanel(OverlayPass& pass) {
    const Pixel corner = toPixel(ImGui::GetWindowPos());
    pass.labels.reserve({corner, corner + toPixel(ImGui::GetWindowSize())});
    ImGui::End();
}

void showLine(OverlayPass& pass, std::string_view text, const QColor& color, int width) {
    ImGui::PushStyleColor(ImGuiCol_Text, ink(color));
    ImGui::TextUnformatted(pass.font.text(text, width).c_str());
    ImGui::PopStyleColor();
}

void drawInstruments(OverlayPass& pass) {
    if (!pass.bare) {
        drawButtons(pass);
    }
    constexpr double widthOfCardAndProfiler = 450;
    const bool hasRoom = pass.drawCosts == nullptr || pass.camera.size().x > widthOfCardAndProfiler;
    if (pass.stage.selected() && pass.actions.card->isChecked() && hasRoom) {
        drawCard(pass, pass.stage.selected());
    }
    drawNorthArrow(pass);
    drawCredit(pass);
    if (!pass.camera.isFirstPerson()) {
        drawScaleBar(pass);
    }
    if (pass.drawCosts != nullptr) {
        drawProfiler(pass);
    }
    drawHint(pass);
}

} // namespace sandtable::ide
