#pragma once

#include <QPushButton>

namespace sandtable::ide {

/// Takes the width that it is given, and as many lines as its words then need.
class WrappingButton : public QPushButton {
public:
    WrappingButton();

    [[nodiscard]] int heightForWidth(int width) const override;

protected:
    void initStyleOption(QStyleOptionButton* option) const override;

private:
    [[nodiscard]] QStringList linesAt(int width) const;
};

} // namespace sandtable::ide
