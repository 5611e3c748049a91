#include "ide/look/eliding.h"

#include <QStyleOption>
#include <QStylePainter>

namespace sandtable::ide {

void ElidingComboBox::initStyleOption(QStyleOptionComboBox* option) const {
    QComboBox::initStyleOption(option);
    const QRect field =
        style()->subControlRect(QStyle::CC_ComboBox, option, QStyle::SC_ComboBoxEditField, this);
    option->currentText =
        fontMetrics().elidedText(option->currentText, Qt::ElideRight, field.width());
}

void ElidingLabel::paintEvent(QPaintEvent* event) {
    const bool isPlainLine = !text().isEmpty() && !text().contains('\n') && !wordWrap() &&
                             buddy() == nullptr &&
                             !textInteractionFlags().testFlag(Qt::TextSelectableByMouse);
    if (!isPlainLine || sizeHint().width() <= width()) {
        QLabel::paintEvent(event);
        return;
    }
    QStylePainter painter(this);
    drawFrame(&painter);
    const QRect room = contentsRect().adjusted(margin() + std::max(indent(), 0), 0, -margin(), 0);
    painter.drawItemText(room, static_cast<int>(alignment()), palette(), isEnabled(),
                         fontMetrics().elidedText(text(), Qt::ElideRight, room.width()),
                         foregroundRole());
}

int roomForText(const QPushButton& button, const QStyleOptionButton& option) {
    constexpr int afterIcon = 4; // As Qt lays a button out.
    return button.style()->subElementRect(QStyle::SE_PushButtonContents, &option, &button).width() -
           (option.icon.isNull() ? 0 : option.iconSize.width() + afterIcon);
}

void ElidingButton::initStyleOption(QStyleOptionButton* option) const {
    QPushButton::initStyleOption(option);
    const int room = roomForText(*this, *option);
    if (fontMetrics().size(Qt::TextShowMnemonic, option->text).width() > room) {
        option->text =
            fontMetrics().elidedText(option->text, Qt::ElideRight, room, Qt::TextShowMnemonic);
    }
}

} // namespace sandtable::ide
