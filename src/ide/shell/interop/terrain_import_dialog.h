#pragma once

#include "ide/shell/interop/exchange_dialog.h"

namespace sandtable::ide {

/// Makes a scene of elevation and map data.
class TerrainImportDialog : public ExchangeDialog {
    Q_OBJECT

public:
    TerrainImportDialog(Session& session, std::vector<Path> files, QWidget* parent);

private:
    [[nodiscard]] Path usualTarget(const Path& subject) const override;
    [[nodiscard]] QString browse(const Path& target) override;
    void start(const Path& subject, const Path& target) override;
    /// An empty field gives nothing. False, having concluded, if it holds something else.
    bool readPair(const QLineEdit& field, std::optional<Vec2>& pair);

    std::vector<Path> files_;
    QLineEdit* center_;
    QLineEdit* size_;
    QLineEdit* buildingHeight_;
    QLineEdit* credit_;
    QLineEdit* pixelSize_ = nullptr; ///< This and the next are null unless a file is an image.
    QLineEdit* blackAndWhite_ = nullptr;
};

} // namespace sandtable::ide
