#pragma once

#include "ide/shell/interop/exchange_dialog.h"
#include "interop/btcpp/export.h"

class QCheckBox;

namespace sandtable::ide {

class TreeImportDialog : public ExchangeDialog {
    Q_OBJECT

public:
    TreeImportDialog(Session& session, std::vector<Path> files, QWidget* parent);

private:
    [[nodiscard]] Path usualTarget(const Path& subject) const override;
    [[nodiscard]] QString browse(const Path& target) override { return browseForFolder(target); }
    void start(const Path& subject, const Path& target) override;

    std::vector<Path> files_;
    QCheckBox* replaces_;
};

/// Writes the tree that is on show as BehaviorTree.CPP XML.
class TreeExportDialog : public ExchangeDialog {
    Q_OBJECT

public:
    TreeExportDialog(Session& session, const Path& tree, QWidget* parent);

private:
    [[nodiscard]] Path usualTarget(const Path& subject) const override;
    [[nodiscard]] QString browse(const Path& target) override { return browseForFolder(target); }
    void start(const Path& subject, const Path& target) override;
    /// Asks before it replaces a file with another text.
    void write(const std::vector<btcpp::ExportedFile>& exported, const Diagnostics& problems,
               const Path& target);

    QComboBox* format_;
};

} // namespace sandtable::ide
