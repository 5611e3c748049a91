#pragma once

#include "ide/shell/sharing/output_dialog.h"
#include "ide/state/background.h"
#include "interop/dis/network.h"
#include "interop/progress.h"
#include "interop/written_files.h"
#include "terrain/georeference.h"

namespace sandtable::ide {

/// An import or an export that runs in the background, and then says what it made.
class ExchangeDialog : public OutputDialog {
    Q_OBJECT

protected:
    /// It runs on another thread.
    using Job = std::function<std::optional<WrittenFiles>(const ProgressReport&, Diagnostics&)>;

    ExchangeDialog(Session& session, const Words& words, QWidget* parent);

    /// For slow work that must come before a question to the user. It leads to `run` or `conclude`.
    void prepare(Background::Work work);
    void run(Job job);
    virtual void ended(const std::optional<WrittenFiles>& /*result*/) {}
    /// A document or recording opens in the IDE.
    void openResult(const Path& result) override;

    /// The user's project, or else a new one of that name in their home.
    [[nodiscard]] Path projectFor(const Path& source) const;
    [[nodiscard]] QString browseForFile(const Path& target, const QString& filter);
    [[nodiscard]] QString browseForFolder(const Path& target);
    /// If the user would keep the file that is there, it concludes.
    bool mayWrite(const Path& file);

    /// As the one thing to choose from.
    void offerFiles(std::span<const Path> files);
    QLineEdit* addField(const char* name, const QString& label, const QString& placeholder);
    /// An empty field gives no place. False, having concluded, if it holds something else.
    bool readPlace(const QLineEdit& field, std::optional<LatLon>& place);
    QLineEdit* addAddressField();
    /// Nothing, having concluded, if it holds no address.
    std::optional<dis::Address> readAddress(const QLineEdit& field);

private:
    Background worker_;
};

} // namespace sandtable::ide
