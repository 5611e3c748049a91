#pragma once

#include "tasks/catalog.h"

#include <QFrame>

class QLabel;
class QLineEdit;
class QListWidget;

namespace sandtable::ide {

/// A pop-up list of the catalog's node types, by family, that narrows as the user types.
class NodePalette : public QFrame {
    Q_OBJECT

public:
    NodePalette(std::shared_ptr<const Catalog> catalog, QWidget* parent);

    /// `prompt` says where the node will go. `parentsOnly` leaves out the types that are leaves.
    void open(const QString& prompt, bool parentsOnly, QPoint onScreen);

Q_SIGNALS:
    void chosen(const std::string& type);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill();
    void addHeading(const std::string& family);
    void showHelp();
    void step(int rows);
    void accept();
    [[nodiscard]] const NodeType* currentType() const;

    std::shared_ptr<const Catalog> catalog_;
    bool parentsOnly_ = false;
    QLabel* prompt_;
    QLineEdit* search_;
    QListWidget* list_;
    QLabel* help_;
};

} // namespace sandtable::ide
