#pragma once

#include "core/diagnostic.h"
#include "ide/panels/form_row.h"

#include <QTimer>
#include <QWidget>

class QBoxLayout;

namespace sandtable::ide {

class EmptyHint;
class RowWidget;
class Session;

/// A panel that describes itself as a page of rows whenever the session changes. It brings its
/// widgets up to that page without disturbing the field that is being typed in.
class FormPanel : public QWidget {
    Q_OBJECT

public:
    ~FormPanel() override;

protected:
    /// The hint shows while the page has no rows.
    FormPanel(Session& session, EmptyHint* hint, QWidget* parent);

    [[nodiscard]] Session& session() const { return session_; }

    void refresh();
    void refreshSoon();
    void focusRow(const std::string& key);
    /// Scrolls to the row that has it, if any does.
    void showProblem(const Diagnostic& problem);

    void focusInEvent(QFocusEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    virtual FormPage page() = 0;
    /// Whether the page can differ from one frame to the next.
    [[nodiscard]] virtual bool showsFrames() const = 0;

    void arrange(FormRows rows);
    void discard(RowWidget* row);
    void scrollTo(RowWidget* row);

    Session& session_;
    EmptyHint* hint_;
    QBoxLayout* column_;
    QTimer timer_;
    std::string subject_;
    std::vector<RowWidget*> rows_;
};

} // namespace sandtable::ide
