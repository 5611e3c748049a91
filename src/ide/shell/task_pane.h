#pragma once

#include "ide/state/session.h"

#include <QWidget>
#include <map>

class QLabel;
class QStackedWidget;
class QToolButton;

namespace sandtable::ide {

class DataPage;
class TaskPage;

/// Takes the graph's place while the tab of one of the user's tasks, or of a data file, is in
/// front.
class TaskPane : public QWidget {
    Q_OBJECT

public:
    explicit TaskPane(Session& session, QWidget* parent = nullptr);

    /// For an Edit menu. Their keys work while a script has the focus.
    [[nodiscard]] QList<QAction*> scriptActions() const { return scriptActions_; }
    /// Offers it above each placeholder.
    void addPlaceholderAction(QAction* action);

private:
    /// Of the tab in front. Each is null for one of another kind.
    [[nodiscard]] QWidget* shownPage() const;
    [[nodiscard]] TaskPage* page() const;
    [[nodiscard]] DataPage* dataPage() const;
    void followDocuments();
    void showPage();
    void showStanding();

    Session& session_;
    QLabel* standing_;
    QWidget* bar_;
    QToolButton* placeholderButton_ = nullptr;
    QStackedWidget* stack_;
    std::map<const OpenDocument*, QWidget*> pages_;
    QList<QAction*> scriptActions_;
};

} // namespace sandtable::ide
