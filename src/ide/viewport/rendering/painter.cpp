#include "ide/viewport/rendering/painter.h"

#include "debug/views/tick_profile.h"
#include "ide/viewport/rendering/ground_paint.h"
#include "ide/viewport/rendering/vector_map.h"

#include <QAction>
#include <QElapsedTimer>
#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>

namespace sandtable::ide {
namespace {

QOpenGLExtraFunctions& gl() {
    return *QOpenGLContext::currentContext()->extraFunctions();
}

/// Blending leaves the pixels partly transparent, which garbles a screenshot of the window.
void makeOpaque() {
    gl().glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    gl().glClearColor(0, 0, 0, 1);
    gl().glClear(GL_COLOR_BUFFER_BIT);
    gl().glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

/// Times the parts of one frame, or with nowhere to put the times does nothing.
class DrawClock {
public:
    explicit DrawClock(DrawCosts* costs) : costs_(costs) {
        if (costs_ != nullptr) {
            timer_.start();
        }
    }

    /// Waits for OpenGL, which would otherwise do the work at some later time.
    void lap() {
        if (costs_ == nullptr) {
            return;
        }
        gl().glFinish();
        laps_.at(done_++) = static_cast<double>(timer_.nsecsElapsed()) / 1e9;
        timer_.start();
        if (done_ == laps_.size()) {
            if (std::ssize(*costs_) == TickProfile::mostTicks) {
                costs_->erase(costs_->begin());
            }
            costs_->push_back(laps_);
        }
    }

private:
    DrawCosts* costs_;
    QElapsedTimer timer_;
    DrawCosts::value_type laps_{};
    std::size_t done_ = 0;
};

Scenery sceneryOf(const OverlaySubject& subject) {
    const Stage& stage = subject.stage;
    const ViewActions& actions = subject.actions;
    Scenery scenery{.figures = figuresOf(stage, subject.camera, subject.gestures.placing()),
                    .ruled = actions.grid->isChecked(),
                    .visibility =
                        actions.weather->isChecked() ? stage.scenario().visibility : Visibility{},
                    .darkMap = theme().kind == ThemeKind::Dark};
    paintFloors(scenery.groundPaint, stage);
    if (subject.showsSight()) {
        const bool onPaper = subject.isMap() && !scenery.darkMap;
        paintSight(scenery.groundPaint, stage,
                   onPaper ? tintOf(0xe8c020, 0.17)
                           : tintOf(sightColor, subject.isMap() ? 0.08 : 0.17));
    }
    if (actions.boxes->isChecked()) {
        paintBoxes(scenery.groundPaint, stage);
    }
    return scenery;
}

} // namespace

Painter::Painter() {
    const QByteArray name{reinterpret_cast<const char*>(gl().glGetString(GL_RENDERER))};
    software_ = name.contains("llvmpipe") || name.contains("softpipe") || name.contains("SWR");
}

bool Painter::paint(const OverlaySubject& subject, const Target& target, Quality quality) {
    DrawClock clock(subject.drawCosts);
    const bool rearranged = renderer_.arrange(subject.stage, subject.camera, sceneryOf(subject));
    clock.lap();
    const bool changed = std::exchange(size_, target.size) != target.size || rearranged;
    smoothIsCurrent_ = smoothIsCurrent_ && !changed;
    const bool smooth = !software_ || smoothIsCurrent_ || quality == Quality::Smooth ||
                        (quality == Quality::SmoothIfStill && !changed);
    if (smooth) {
        paintSmooth(target);
    } else {
        renderer_.draw(target.framebuffer, size_.width(), size_.height());
    }
    clock.lap();
    overlay_.draw(subject, target.scale);
    makeOpaque();
    clock.lap();
    return smooth;
}

void Painter::paintMap(const OverlaySubject& subject, QPainter& painter) {
    paintMapSheet(painter, subject.stage, subject.camera, sceneryOf(subject));
    overlay_.paint(subject, painter);
}

void Painter::paintSmooth(const Target& target) {
    const int width = size_.width();
    const int height = size_.height();
    if (!smooth_ || smooth_->size() != size_) {
        QOpenGLFramebufferObjectFormat format;
        format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
        format.setSamples(4);
        smooth_ = std::make_unique<QOpenGLFramebufferObject>(size_, format);
    }
    if (!std::exchange(smoothIsCurrent_, true)) {
        gl().glBindFramebuffer(GL_FRAMEBUFFER, smooth_->handle());
        renderer_.draw(smooth_->handle(), width, height);
    }
    gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, smooth_->handle());
    gl().glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
    gl().glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                           GL_NEAREST);
    gl().glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
}

} // namespace sandtable::ide
