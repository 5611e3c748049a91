#include "ide/look/eliding.h"

#include <QStyleOption>

namespace sandtable::ide {

void ElidingComboBox::initStyleOption(QStyleOptionComboBox* option) const {
    QComboBox::initStyleOption(option);
    const QRect field =
        style()->subControlRect(QStyle::CC_ComboBox, option, QStyle::SC_ComboBoxEditField, this);
    option->currentText =
        fontMetrics().elidedText(option->currentText, Qt::ElideRight, field.width());
}

void ElidingButton::initStyleOption(QStyleOptionButton* option) const {
    constexpr int afterIcon = 4; // As Qt lays a button out.
    QPushButton::initStyleOption(option);
    const int room = style()->subElementRect(QStyle::SE_PushButtonContents, option, this).width() -
                     (option->icon.isNull() ? 0 : option->iconSize.width() + afterIcon);
    if (fontMetrics().size(Qt::TextShowMnemonic, option->text).width() > room) {
        option->text =
            fontMetrics().elidedText(option->text, Qt::ElideRight, room, Qt::TextShowMnemonic);
    }
}

} // namespace sandtable::ide
