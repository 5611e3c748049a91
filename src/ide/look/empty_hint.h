#pragma once

#include <QWidget>
#include <string_view>

class QLabel;
class QToolButton;

namespace sandtable::ide {

/// What an empty panel shows: an icon, a title, and what to do next. All of it is plain text.
class EmptyHint : public QWidget {
    Q_OBJECT

public:
    EmptyHint(std::string_view iconName, const QString& title, const QString& advice,
              QWidget* parent = nullptr);

    void setText(const QString& title, const QString& advice);

    /// Adds a button that takes the next step.
    void offer(QAction* action);

    /// Lies over `covered` from now on, following its size. Show it while that is empty.
    void cover(QWidget* covered);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* picture_;
    QLabel* title_;
    QLabel* advice_;
    QToolButton* button_;
};

} // namespace sandtable::ide
