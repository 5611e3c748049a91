#pragma once

#include "ide/panels/property_sections.h"

#include <QTabWidget>

namespace sandtable::ide {

class Session;

/// The scene's expectations, variants and cues, with more room than the inspector has for them.
/// The main window's keys go on working in it.
class ScriptWindow : public QTabWidget {
    Q_OBJECT

public:
    enum class Part : std::uint8_t { Expectations, Variants, Director };

    ScriptWindow(Session& session, QWidget* parent);
    ~ScriptWindow() override;

    void reveal(Part part);
    /// Asks for a ready-made expectation, and adds it to the scene.
    void addExpectation();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    Session& session_;
    FoldedSections folded_;
};

} // namespace sandtable::ide
