#pragma once

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

/// Widgets that mark where their text is cut off, for panels that may be narrower than it.
namespace sandtable::ide {

class ElidingComboBox : public QComboBox {
protected:
    void initStyleOption(QStyleOptionComboBox* option) const override;
};

/// It elides a single line of plain text that cannot be selected, and leaves all else to QLabel.
class ElidingLabel : public QLabel {
public:
    using QLabel::QLabel;

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// In pixels, beside its icon.
int roomForText(const QPushButton& button, const QStyleOptionButton& option);

class ElidingButton : public QPushButton {
protected:
    void initStyleOption(QStyleOptionButton* option) const override;
};

} // namespace sandtable::ide
