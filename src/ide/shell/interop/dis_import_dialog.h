#pragma once

#include "ide/shell/interop/exchange_dialog.h"
#include "interop/dis/exercise.h"
#include "interop/dis/type_table.h"

#include <atomic>

class QCheckBox;
class QSpinBox;
class QTableWidget;

namespace sandtable::ide {

/// Makes a recording of a DIS file, or of what it hears. It then lists the types of entity, so that
/// the user can give them other prefabs and record the same exercise again.
class DisImportDialog : public ExchangeDialog {
    Q_OBJECT

public:
    /// With no file it listens.
    DisImportDialog(Session& session, const Path& file, QWidget* parent);

    void reject() override;

private:
    /// What the dialog shares with its job, which may outlive it for a moment.
    struct Shared {
        std::atomic<bool> stopsListening = false;
        std::optional<dis::Exercise> exercise;
        std::vector<std::string> prefabs; ///< That an entity can be shown as.
    };

    [[nodiscard]] Path usualTarget(const Path& subject) const override;
    [[nodiscard]] QString browse(const Path& target) override;
    void start(const Path& subject, const Path& target) override;
    void ended(const std::optional<WrittenFiles>& result) override;
    [[nodiscard]] QString exampleOf(const std::string& type) const;
    [[nodiscard]] dis::TypeTable::Rows changedRows() const;

    Path file_;
    Path written_;
    dis::Hearing hearing_; ///< That the exercise was heard with.
    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
    QLineEdit* address_ = nullptr; ///< This and the next are null unless it listens.
    QPushButton* stop_ = nullptr;
    QLineEdit* center_ = nullptr;
    QSpinBox* exercise_;
    QCheckBox* byStamps_;
    QTableWidget* types_;
};

} // namespace sandtable::ide
