#include "ide/look/text.h"
#include "ide/shell/exporting/logs_dialog.h"
#include "support/patrol_project.h"

#include <gmock/gmock.h>

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace sandtable::ide {
namespace {

using WritingLogs = PatrolProject;

TEST_F(WritingLogs, UsesTheVariantAndSeedAndSaysWhyItCannot) {
    session.run().setSettings({5, "far"});
    LogsDialog dialog(session, nullptr);
    const auto write = [&dialog] {
        auto* button = dialog.findChild<QPushButton*>("writeTheLogs");
        button->click();
        EXPECT_TRUE(eventually([button] { return button->isEnabled(); }));
        return toStdString(dialog.findChild<QLabel*>("logsOutcome")->text());
    };
    EXPECT_THAT(write(), testing::StartsWith("Wrote 8 tables"));
    EXPECT_THAT(folder.read("logs/yard/entity_state.csv"),
                testing::HasSubstr("\r\n5,0,0,Ann,blue,Team,0,-20,"));

    dialog.findChild<QLineEdit*>("logsFolder")->setText(toQString(sceneFile));
    EXPECT_THAT(write(), testing::HasSubstr("cannot make a folder"));
}

TEST_F(WritingLogs, FindsATreeThatOnlyAnOverrideNames) {
    folder.write("trees/other.tree.json", folder.read(subtreeFile));
    RunSettings settings;
    settings.overrides = {"Ann.behaviors.0.file=other.tree.json"};
    session.run().setSettings(settings);
    LogsDialog dialog(session, nullptr);
    dialog.show();
    auto* button = dialog.findChild<QPushButton*>("writeTheLogs");
    button->click();
    ASSERT_TRUE(eventually([button] { return button->isEnabled(); }));
    EXPECT_THAT(toStdString(dialog.findChild<QLabel*>("logsOutcome")->text()),
                testing::StartsWith("Wrote"));
}

} // namespace
} // namespace sandtable::ide
