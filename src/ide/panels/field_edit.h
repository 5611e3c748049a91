#pragma once

#include "ide/panels/completion.h"

#include <QLineEdit>
#include <optional>

namespace sandtable::ide {

class CompletionList;

/// A line of text with its unit beside it, which completes values, and names inside expressions.
/// The down arrow lists the values.
class FieldEdit : public QLineEdit {
    Q_OBJECT

public:
    explicit FieldEdit(QWidget* parent = nullptr);

    /// Takes all of the row but its text.
    void configure(const FormRow& row);

    /// Enter and Escape then accept and reject its dialog, unless its list is open.
    void leaveKeysToDialog() { isInDialog_ = true; }

    /// Of the function whose arguments are being typed. Empty if there is none.
    [[nodiscard]] WordNote openCall() const;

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
    void paintElided();
    [[nodiscard]] QRect roomForText() const;
    [[nodiscard]] bool isCutOff() const;
    [[nodiscard]] bool hasList() const;
    void listValues();
    void suggestForTyped();
    void offer(std::vector<FieldCompletion> completions);
    void take(const FieldCompletion& completion);
    [[nodiscard]] bool isOffering() const;

    std::function<Suggestions()> suggest_;
    std::optional<Suggestions> suggestions_; ///< Asked for once while the field has the focus.
    CompletionList* offered_ = nullptr;
    QAction* list_ = nullptr;
    QString unit_;
    bool isInDialog_ = false;
};

} // namespace sandtable::ide
