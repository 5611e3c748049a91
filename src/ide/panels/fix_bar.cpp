#include "ide/panels/fix_bar.h"

#include "ide/look/eliding.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/look/wrapping_button.h"

namespace sandtable::ide {
namespace {

/// A column has room for more lines, and a row has not.
QPushButton* newFixButton(QBoxLayout::Direction direction) {
    if (direction == QBoxLayout::TopToBottom) {
        return new WrappingButton;
    }
    return new ElidingButton;
}

} // namespace

FixBar::FixBar(QBoxLayout::Direction direction, QWidget* parent)
    : QWidget(parent), layout_(new QBoxLayout(direction, this)) {
    layout_->setContentsMargins({});
    layout_->setSpacing(spacing::tiny);
    hide();
}

/// Buttons are reused, since a form may be refreshed between a press and its release.
void FixBar::offer(std::vector<RowButton> fixes) {
    fixes_ = std::move(fixes);
    for (auto index = static_cast<std::size_t>(layout_->count()); index < fixes_.size(); ++index) {
        QPushButton* button = newFixButton(layout_->direction());
        button->setProperty("role", "fix");
        button->setFocusPolicy(Qt::NoFocus);
        button->setCursor(Qt::PointingHandCursor);
        connect(button, &QPushButton::clicked, this, [this, index] { press(index); });
        layout_->addWidget(button);
    }
    for (int place = 0; place < layout_->count(); ++place) {
        auto* button = static_cast<QPushButton*>(layout_->itemAt(place)->widget());
        const auto index = static_cast<std::size_t>(place);
        button->setVisible(index < fixes_.size());
        if (index < fixes_.size()) {
            const RowButton& fix = fixes_[index];
            button->setIcon(icon(fix.icon, &Theme::accent));
            button->setText(withoutMnemonics(fix.name));
            button->setAccessibleName(fix.name);
            button->setToolTip(plainTooltip(fix.name));
        }
    }
    setVisible(!fixes_.empty());
}

bool FixBar::pressFirst() {
    if (fixes_.empty()) {
        return false;
    }
    press(0);
    return true;
}

void FixBar::press(std::size_t index) {
    const auto fix = fixes_.at(index).press; // The problem goes, and its fixes with it.
    emit pressed();
    fix();
}

} // namespace sandtable::ide
