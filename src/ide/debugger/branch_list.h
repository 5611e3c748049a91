#pragma once

#include "sim/branches.h"

#include <QTreeWidget>

namespace sandtable::ide {

class Session;

/// The run's branches, each above the commands that set it apart. A click on a branch switches to
/// it, and one on a command goes there.
class BranchList : public QTreeWidget {
    Q_OBJECT

public:
    explicit BranchList(Session& session);
    ~BranchList() override;

    /// Does nothing unless the branches or their commands have changed.
    void showFrame();

    // Of the current branch.
    void rename();
    void drop();

private:
    void addBranch(const BranchView& branch);
    void goTo(const QTreeWidgetItem* item);
    void takeName(const QTreeWidgetItem* item);

    Session& session_;
    std::vector<BranchView> listed_;
    std::size_t current_ = 0;
};

} // namespace sandtable::ide
