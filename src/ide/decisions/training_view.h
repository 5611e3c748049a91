#pragma once

#include "ide/state/background.h"
#include "train/training.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace sandtable::ide {

class OpenDocument;
class PolicyView;
class Session;

/// Runs a training, and shows the policy as it is learned. Nothing changes until the user keeps it.
class TrainingView : public QWidget {
    Q_OBJECT

public:
    /// The plan must last until this is being destroyed.
    TrainingView(Session& session, const OpenDocument& plan, QWidget* parent = nullptr);

    /// Or stops, if it is under way.
    void train();
    /// Puts the policy in its file, as a step that can be undone there.
    void keep();

    [[nodiscard]] const OpenDocument& plan() const { return plan_; }
    [[nodiscard]] bool hasUnkeptPolicy() const { return learned_.has_value(); }

    /// With the unsaved changes of the open documents.
    static TrainingSources sourcesIn(Session& session);

private:
    void showProgress(const Policy& policy, double runs, const Path& file);
    void finish(const std::optional<Policy>& policy, const Path& file,
                const Diagnostics& diagnostics);
    void showButtons();

    Session& session_;
    const OpenDocument& plan_;
    QPushButton* train_;
    QPushButton* keep_;
    QLabel* standing_;
    PolicyView* view_;
    std::optional<Policy> learned_;
    Path policyFile_;
    Background thread_;
};

} // namespace sandtable::ide
