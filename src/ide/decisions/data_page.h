#pragma once

#include "core/diagnostic.h"
#include "ide/state/background.h"
#include "model/data_file.h"

#include <QWidget>

class QLabel;

namespace sandtable::ide {

class LuaEditor;
class MembershipPlot;
class OpenDocument;
class PolicyView;
class Session;

/// Edits one open data file as text, under a picture of what it says: the terms of fuzzy rules, a
/// policy, or a training as it runs.
class DataPage : public QWidget {
    Q_OBJECT

public:
    /// The document must outlive it.
    DataPage(Session& session, OpenDocument& document, QWidget* parent = nullptr);
    ~DataPage() override;

    void showProblem(const Diagnostic& problem);
    /// What the file is for, in a sentence, and its page of the manual.
    [[nodiscard]] QString purpose() const;
    [[nodiscard]] const char* manualPage() const;

private:
    QWidget* makePicture();
    void showContent();
    void plotTerms(const std::string& text);
    void check();

    Session& session_;
    OpenDocument& document_;
    DataKind kind_;
    LuaEditor* editor_;
    QLabel* problemLine_;
    QWidget* terms_ = nullptr;
    std::vector<MembershipPlot*> plots_;
    PolicyView* policy_ = nullptr;
    Background checker_;
};

} // namespace sandtable::ide
