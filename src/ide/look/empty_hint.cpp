#include "ide/look/empty_hint.h"

#include "ide/look/icons.h"
#include "ide/look/text.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace sandtable::ide {
namespace {

/// In a lower panel the words need all the room.
constexpr int leastHeightWithPicture = 150;

class HintPicture : public QWidget {
public:
    explicit HintPicture(std::string_view iconName) : iconName_(iconName) {
        setFixedHeight(2 * iconSize + spacing::small);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintIcon(painter, iconName_, QRect(0, 0, width() / 2 * 2, 2 * iconSize),
                  theme().disabledText);
    }

private:
    std::string iconName_;
};

} // namespace

EmptyHint::EmptyHint(std::string_view iconName, const QString& title, const QString& advice,
                     QWidget* parent)
    : QWidget(parent),
      picture_(new HintPicture(iconName)),
      title_(plainLabel({})),
      advice_(plainLabel({}, "muted")),
      button_(new QToolButton) {
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->setContentsMargins(spacing::wide, spacing::small, spacing::wide, spacing::small);
    column->setSpacing(spacing::small);
    column->addStretch();
    column->addWidget(picture_);
    for (QLabel* label : {title_, advice_}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
        column->addWidget(label);
    }
    column->addSpacing(spacing::small);
    column->addWidget(button_, 0, Qt::AlignHCenter);
    column->addStretch();
    button_->setProperty("role", "primary");
    button_->hide();
    setText(title, advice);
}

void EmptyHint::setText(const QString& title, const QString& advice) {
    title_->setText(title);
    title_->setVisible(!title.isEmpty());
    advice_->setText(advice);
    setAccessibleName(title);
    setAccessibleDescription(advice);
}

void EmptyHint::offer(QAction* action) {
    button_->setDefaultAction(action);
    button_->setToolButtonStyle(Qt::ToolButtonTextOnly);
    button_->show();
}

void EmptyHint::cover(QWidget* covered) {
    setParent(covered);
    setGeometry(covered->rect());
    covered->installEventFilter(this);
}

bool EmptyHint::eventFilter(QObject* watched, QEvent* event) {
    if (watched == parentWidget() && event->type() == QEvent::Resize) {
        setGeometry(parentWidget()->rect());
    }
    return false;
}

void EmptyHint::resizeEvent(QResizeEvent* /*event*/) {
    picture_->setVisible(height() >= leastHeightWithPicture);
}

} // namespace sandtable::ide
