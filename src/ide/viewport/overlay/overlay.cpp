#include "ide/viewport/overlay/overlay.h"

#include "ide/viewport/rendering/vector_map.h"

#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <QAction>
#include <cfloat>

namespace sandtable::ide {
namespace {

void styleLikeTheWindow(ImGuiStyle& style) {
    style.WindowPadding = {spacing::medium, 6};
    style.FramePadding = {spacing::small, spacing::small};
    style.ItemSpacing = {spacing::small, spacing::tiny};
    style.ItemInnerSpacing = {6, spacing::small};
    style.WindowMinSize = {1, 1};
    style.WindowRounding = 6;
    style.PopupRounding = 6;
    style.FrameRounding = 4;
    style.WindowBorderSize = 0;

    const Theme& colors = theme();
    const auto set = [&](ImGuiCol role, const QColor& color, float opacity = 1) {
        style.Colors[role] = ImColor{ink(color, opacity)};
    };
    set(ImGuiCol_Text, colors.text);
    set(ImGuiCol_TextDisabled, colors.mutedText);
    set(ImGuiCol_WindowBg, colors.panel, 0.9F);
    set(ImGuiCol_PopupBg, colors.raised);
    set(ImGuiCol_Border, colors.strongBorder);
    set(ImGuiCol_Button, colors.panel, 0);
    set(ImGuiCol_ButtonHovered, colors.hover);
    set(ImGuiCol_ButtonActive, colors.selection);
    set(ImGuiCol_FrameBg, colors.field);
    set(ImGuiCol_FrameBgHovered, colors.hover);
    set(ImGuiCol_FrameBgActive, colors.selection);
    set(ImGuiCol_CheckMark, colors.accent);
}

} // namespace

Overlay::Overlay(Output output) : output_(output), context_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(context_);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().LogFilename = nullptr;
    if (output_ == Output::ShapesOnly) {
        ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
        return;
    }
    ImGui_ImplOpenGL3_Init("#version 130");
    ImGui_ImplOpenGL3_NewFrame();
}

Overlay::~Overlay() {
    ImGui::SetCurrentContext(context_);
    if (output_ == Output::OpenGl) {
        ImGui_ImplOpenGL3_Shutdown();
    }
    ImGui::DestroyContext(context_);
}

bool Overlay::point(const OverlaySubject& subject, std::optional<Pixel> cursor, bool pressed) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = cursor ? toImGui(*cursor) : ImVec2{-FLT_MAX, -FLT_MAX};
    runInstruments(subject);
    const bool captured = io.WantCaptureMouse;
    if (std::exchange(io.MouseDown[0], pressed) != pressed) {
        for (QAction* action : runInstruments(subject)) {
            action->trigger();
        }
    }
    return captured;
}

bool Overlay::closePopup() {
    ImGui::SetCurrentContext(context_);
    const bool open = !context_->OpenPopupStack.empty();
    if (open) {
        ImGui::ClosePopupToLevel(0, false);
    }
    return open;
}

void Overlay::draw(const OverlaySubject& subject, double scale) {
    ImGui::SetCurrentContext(context_);
    ImGui::GetIO().DisplayFramebufferScale = toImGui(Pixel{scale});
    font_.setScale(scale);
    compose(subject);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Overlay::paint(const OverlaySubject& subject, QPainter& painter) {
    ImGui::SetCurrentContext(context_);
    ImGuiStyle& style = ImGui::GetStyle();
    style.AntiAliasedLines = style.AntiAliasedFill = false;
    compose(subject);
    style.AntiAliasedLines = style.AntiAliasedFill = true;
    paintDrawLists(painter, font_);
}

void Overlay::compose(const OverlaySubject& subject) {
    ImGuiIO& io = ImGui::GetIO();
    font_.trim();

    // A pass may ask for characters that the atlas lacks, and then the labels fall differently.
    constexpr int mostAttempts = 3;
    for (int attempt = 0; attempt == 0 || (font_.isStale() && attempt < mostAttempts); ++attempt) {
        if (font_.isStale()) {
            font_.fill(*io.Fonts);
            if (output_ == Output::OpenGl) {
                ImGui_ImplOpenGL3_DestroyFontsTexture();
                ImGui_ImplOpenGL3_CreateFontsTexture();
            }
        }
        // A window takes the size of what it held in the frame before.
        runInstruments(subject);
        OverlayPass pass = beginPass(subject);
        drawInstruments(pass);
        pass.appearances = appearancesOf(subject.stage, subject.camera);
        if (pass.isMap()) {
            drawMapFeatures(pass);
        }
        drawTrails(pass);
        drawTracks(pass);
        drawMarkings(pass);
        drawMeasures(pass);
        drawKnowledge(pass);
        drawBeliefs(pass);
        drawCastRay(pass);
        if (const Tool* tool = subject.gestures.tool(); tool != nullptr && !subject.bare) {
            tool->draw(pass);
        }
        drawGhosts(pass);
        drawEffects(pass);
        drawSymbols(pass);
        if (pass.isMap() && pass.actions.grid->isChecked()) {
            drawGridNumbers(pass);
        }
        ImGui::Render();
    }
}

OverlayPass Overlay::beginPass(const OverlaySubject& subject) {
    styleLikeTheWindow(ImGui::GetStyle());
    ImGui::GetIO().DisplaySize = toImGui(subject.camera.size());
    ImGui::NewFrame();
    return {subject, font_, trapezoids_, LabelLayout{subject.camera.size()}};
}

std::vector<QAction*> Overlay::runInstruments(const OverlaySubject& subject) {
    OverlayPass pass = beginPass(subject);
    drawInstruments(pass);
    ImGui::EndFrame();
    return std::move(pass.clicked);
}

QColor OverlaySubject::chalk() const {
    return colors().kind == ThemeKind::Dark ? QColor{Qt::white} : colors().text;
}

QColor OverlaySubject::legible(Rgb color) const {
    const QColor light{color};
    if (colors().kind == ThemeKind::Dark) {
        return light;
    }
    return QColor::fromHslF(light.hslHueF(), 0.8F * light.hslSaturationF(),
                            std::min(light.lightnessF(), 0.36F));
}

bool OverlaySubject::isPointedAt(ObjectId id) const {
    return stage.selection().contains(id) || id == gestures.hovered().object;
}

bool OverlaySubject::showsSight() const {
    return actions.sight->isChecked() && stage.viewer() && stage.frame().sight.range > 0 &&
           !camera.isFirstPerson();
}

} // namespace sandtable::ide
