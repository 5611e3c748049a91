#pragma once

#include "ide/panels/form_row.h"

#include <QLineEdit>
#include <optional>

class QCompleter;
class QStringListModel;

namespace sandtable::ide {

/// A line of text with its unit beside it, which completes values, and names inside expressions.
/// The down arrow lists the values.
class FieldEdit : public QLineEdit {
    Q_OBJECT

public:
    explicit FieldEdit(QWidget* parent = nullptr);

    /// Takes all of the row but its text.
    void configure(const FormRow& row);

Q_SIGNALS:
    /// By Enter, by choosing a value, by saving, or by leaving the field.
    void entered();
    void abandoned();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void listValues();
    void suggestForTyped();
    void offer(const QStringList& candidates, const QString& typed);
    void take(const QString& suggestion);
    [[nodiscard]] bool isOffering() const;

    std::function<Suggestions()> suggest_;
    std::optional<Suggestions> suggestions_; ///< Asked for once while the field has the focus.
    QCompleter* completer_ = nullptr;
    QStringListModel* offered_ = nullptr;
    QAction* list_ = nullptr;
    QString unit_;
    std::optional<int> wordStart_; ///< Of the name being completed. Nothing for the whole text.
};

} // namespace sandtable::ide
