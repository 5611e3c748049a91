#pragma once

#include "ide/panels/form_panel.h"
#include "ide/panels/setting.h"

#include <QDialog>

class QLabel;

namespace sandtable::ide {

/// Puts a window over the left of its parent, where it leaves the scene in view.
void placeBesideScene(QWidget& window);

/// A form whose rows come from a function.
class FormSheet : public FormPanel {
    Q_OBJECT

public:
    FormSheet(Session& session, std::function<FormRows()> rows);

    using FormPanel::focusRow;
    using FormPanel::refresh;
    using FormPanel::refreshSoon;

private:
    FormPage page() override { return {{}, rows_()}; }
    [[nodiscard]] bool showsFrames() const override { return false; }

    std::function<FormRows()> rows_;
};

struct FormRequest {
    QString title;
    QString acceptText;
    Json answers; ///< Those that it opens with.
    std::function<FormRows(const Setting& answers)> rows;
    /// Acts on the answers, and returns why not or else nothing.
    std::function<QString(const Json& answers)> accept;
    std::string firstRow{}; ///< The key of the row that has the focus. Empty for the button.
};

/// Asks a few questions before an edit of the open scene. The scene can be looked at and picked
/// from meanwhile, and the dialog closes if another is opened.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    /// Opens one that deletes itself, in place of any that is open.
    static void ask(Session& session, FormRequest request);

    ~FormDialog() override;

    void accept() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    FormDialog(Session& session, FormRequest request, QWidget* parent);

    FormRows rowsNow();
    void fitRows();

    FormRequest request_;
    Json shown_; ///< The answers that the rows were last made for.
    FormSheet* sheet_;
    QLabel* refusal_;
};

} // namespace sandtable::ide
