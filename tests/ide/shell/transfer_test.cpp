#include "ide/shell/exporting/export_dialog.h"
#include "ide/shell/window_driver.h"
#include "ide/state/shown_transfer.h"
#include "support/patrol_project.h"

#include <gmock/gmock.h>

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QToolButton>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

class TransferInWindow : public PatrolProject {
protected:
    [[nodiscard]] bool exportIs(const QString& state) const {
        const auto& button = user.child<QToolButton>("exportState");
        return eventually(
            [&] { return button.isVisible() && button.text().startsWith("Export is " + state); });
    }

    [[nodiscard]] bool resultHas(const std::string& words) const {
        return eventually(
            [&] { return user.label("exportResult").find(words) != std::string::npos; });
    }

    [[nodiscard]] bool inspectorHas(const QString& words) const {
        return eventually([&] {
            return std::ranges::any_of(
                user.child<QWidget>("inspectorDock").findChildren<QLabel*>(),
                [&](const QLabel* label) { return label->text().contains(words); });
        });
    }

    WindowDriver user{session};
};

TEST_F(TransferInWindow, FindingsFollowEditsAndTheirBadgesCanBeSwitchedOff) {
    session.selection().selectNodes({"rest"});
    EXPECT_TRUE(inspectorHas("Became: A constraint and an interrupt goal"));
    edit(treeFile, SetArgument{"rest", "seconds", Json("{unit_variable(self, 'nap', 1)}")});
    EXPECT_TRUE(inspectorHas("Shared knowledge: It reads unit.nap"));

    const QImage marked = user.graph().grab().toImage();
    user.child<QAction>("transferBadges").trigger();
    EXPECT_NE(user.graph().grab().toImage(), marked);
    user.child<QAction>("transferBadges").trigger();
    EXPECT_EQ(user.graph().grab().toImage(), marked);
}

TEST_F(TransferInWindow, AnExportShowsAsStaleUntilItIsMadeAgainWithItsOptions) {
    EXPECT_FALSE(user.child<QToolButton>("exportState").isVisible());
    user.press(Qt::Key_E, Qt::ControlModifier);
    auto& sources = user.child<QComboBox>("exportSource");
    EXPECT_EQ(sources.findText(".task.", Qt::MatchContains), -1) << "a task cannot be exported";
    sources.setCurrentIndex(sources.findText(".scene.json", Qt::MatchEndsWith));
    user.child<QDoubleSpinBox>("exportPoll").setValue(2);
    user.child<QPushButton>("exportButton").click();
    ASSERT_TRUE(resultHas("Wrote"));
    delete &user.child<ExportDialog>();
    ASSERT_TRUE(exportIs("current"));

    edit(treeFile, SetArgument{"rest", "seconds", Json(5)});
    ASSERT_TRUE(exportIs("stale"));
    EXPECT_TRUE(user.child<QToolButton>("exportState").text().endsWith(".scene.json"));
    user.child<QToolButton>("exportState").click();
    EXPECT_TRUE(resultHas("Changed since"));
    EXPECT_THAT(user.child<QComboBox>("exportSource").currentText().toStdString(),
                HasSubstr(".scene.json"));
    EXPECT_EQ(user.child<QDoubleSpinBox>("exportPoll").value(), 2);
    user.child<QPushButton>("exportButton").click();
    EXPECT_TRUE(exportIs("current"));
}

} // namespace
} // namespace sandtable::ide
