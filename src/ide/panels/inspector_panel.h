#pragma once

#include "ide/panels/form_panel.h"
#include "ide/panels/property_sections.h"

namespace sandtable::ide {

/// The selected node, objects or prefab, or with nothing selected the tree's and the scene's own
/// settings.
class InspectorPanel : public FormPanel {
    Q_OBJECT

public:
    explicit InspectorPanel(Session& session, QWidget* parent = nullptr);

private:
    FormPage page() override;
    [[nodiscard]] bool showsFrames() const override;

    FoldedSections folded_{"Sight"};
};

} // namespace sandtable::ide
