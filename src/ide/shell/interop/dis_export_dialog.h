#pragma once

#include "ide/shell/interop/exchange_dialog.h"

class QCheckBox;
class QDoubleSpinBox;
class QSpinBox;

namespace sandtable::ide {

/// Writes or sends the run that is on show, from its start to its end.
class DisExportDialog : public ExchangeDialog {
    Q_OBJECT

public:
    DisExportDialog(Session& session, QWidget* parent);

private:
    [[nodiscard]] Path usualTarget(const Path& subject) const override;
    [[nodiscard]] QString browse(const Path& target) override;
    void start(const Path& subject, const Path& target) override;

    QCheckBox* sends_;
    QLineEdit* address_ = nullptr;
    QDoubleSpinBox* speed_;
    QLineEdit* center_ = nullptr;
    QComboBox* version_;
    QSpinBox* exercise_;
};

} // namespace sandtable::ide
