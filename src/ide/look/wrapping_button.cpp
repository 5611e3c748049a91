#include "ide/look/wrapping_button.h"

#include "ide/look/eliding.h"

#include <QStyleOption>

namespace sandtable::ide {

WrappingButton::WrappingButton() {
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

int WrappingButton::heightForWidth(int width) const {
    const int more = static_cast<int>(linesAt(width).size()) - 1;
    return sizeHint().height() + more * fontMetrics().lineSpacing();
}

void WrappingButton::initStyleOption(QStyleOptionButton* option) const {
    QPushButton::initStyleOption(option);
    option->text = linesAt(width()).join('\n');
}

QStringList WrappingButton::linesAt(int width) const {
    const auto widthOf = [this](const QString& words) {
        return fontMetrics().size(Qt::TextShowMnemonic, words).width();
    };
    QStyleOptionButton plain;
    QPushButton::initStyleOption(&plain);
    plain.rect.setWidth(width);
    const int room = roomForText(*this, plain);
    QStringList lines;
    for (const QString& word : text().split(' ')) {
        if (!lines.empty() && widthOf(lines.back() + ' ' + word) <= room) {
            lines.back() += ' ' + word;
        } else {
            lines.append(
                widthOf(word) <= room
                    ? word
                    : fontMetrics().elidedText(word, Qt::ElideMiddle, room, Qt::TextShowMnemonic));
        }
    }
    return lines;
}

} // namespace sandtable::ide
