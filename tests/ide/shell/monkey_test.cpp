#include "ide/shell/window_driver.h"
#include "ide/state/recordings.h"

#include <QDockWidget>
#include <random>

namespace sandtable::ide {
namespace {

/// Does whatever comes to hand in the real window, and backs out of every dialog and menu.
class Monkey {
public:
    Monkey(Session& session, const WindowDriver& user, std::vector<Path> files, unsigned seed)
        : session_(session), user_(user), files_(std::move(files)), dice_(seed) {
        QObject::connect(&escape_, &QTimer::timeout, [] {
            if (QWidget* popup = QApplication::activePopupWidget()) {
                popup->close();
            } else if (QWidget* dialog = QApplication::activeModalWidget()) {
                dialog->close();
            }
        });
        escape_.start(10);
    }

    void act() {
        switch (below(12)) {
        case 0:
            below(4) == 0 ? static_cast<void>(session_.open(oneOf(files_))) : togglePanel();
            break;
        case 1: session_.playback().seek(below(400)); break;
        case 2: user_.child<QAction>(below(3) == 0 ? "redo" : "undo").trigger(); break;
        case 3: typeInAField(); break;
        case 4: addNode(); break;
        case 5: useMouseOn(*user_.scene().canvas()); break;
        case 6:
        case 7: useMouseOn(user_.graph()); break;
        case 8: pressKeyInGraph(); break;
        default: giveCommand();
        }
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

private:
    int below(auto count) { return static_cast<int>(dice_() % static_cast<unsigned>(count)); }
    auto oneOf(const auto& items) -> std::ranges::range_value_t<decltype(items)> {
        return *std::next(items.begin(), below(items.size()));
    }

    void togglePanel() {
        oneOf(user_.window().findChildren<QDockWidget*>())->toggleViewAction()->trigger();
    }

    void giveCommand() {
        // These leave the program, or take minutes.
        static const QStringList shunned{"",       "quit",        "runTests",
                                         "verify", "trainPolicy", "rerunBranches"};
        QList<QAction*> actions = user_.window().findChildren<QAction*>();
        actions.removeIf([](const QAction* action) {
            return !action->isEnabled() || shunned.contains(action->objectName());
        });
        oneOf(actions)->trigger();
    }

    void useMouseOn(QWidget& widget) {
        if (!widget.isVisible() || widget.rect().isEmpty()) {
            return;
        }
        const auto somewhere = [&] {
            return QPoint{below(widget.width()), below(widget.height())};
        };
        const auto& nodes = user_.graph().diagram().nodes();
        const QPoint from = &widget == &user_.graph() && !nodes.empty() && below(4) > 0
                                ? user_.graph().boxOf(oneOf(nodes).id).center().toPoint()
                                : somewhere();
        const QPoint to = below(2) == 0 ? from : somewhere();
        QTest::mousePress(&widget, Qt::LeftButton, {}, from);
        QTest::mouseMove(&widget, to);
        QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
    }

    void pressKeyInGraph() {
        constexpr std::array keys{Qt::Key_Delete, Qt::Key_Left,   Qt::Key_Right,  Qt::Key_Up,
                                  Qt::Key_Down,   Qt::Key_Escape, Qt::Key_Return, Qt::Key_F2};
        QTest::keyClick(&user_.graph(), oneOf(keys));
    }

    void addNode() {
        constexpr std::array sought{"seq",    "wait", "moveto",  "parallel",
                                    "switch", "cond", "subtree", "retry"};
        QTest::keyClick(&user_.graph(), Qt::Key_Tab);
        if (auto* search = qobject_cast<QLineEdit*>(QApplication::focusWidget())) {
            search->setText(oneOf(sought));
            QTest::keyClick(search, Qt::Key_Return);
        }
    }

    void typeInAField() {
        constexpr std::array texts{"",    "0",       "-1",   "3",        "1e99", "5, 5",
                                   "{x}", "<b>'\"&", "West", "[1, [2]]", "True", "é\\"};
        QList<QLineEdit*> fields = user_.child<QWidget>("inspectorDock").findChildren<QLineEdit*>();
        fields.removeIf([](const QLineEdit* field) {
            return !field->isVisible() || !field->isEnabled() || field->isReadOnly();
        });
        if (!fields.isEmpty()) {
            QLineEdit* field = oneOf(fields);
            field->selectAll();
            field->insert(oneOf(texts));
            QTest::keyClick(field, Qt::Key_Return);
        }
    }

    Session& session_;
    const WindowDriver& user_;
    std::vector<Path> files_;
    std::mt19937 dice_;
    QTimer escape_;
};

/// SANDTABLE_MONKEY_ACTIONS asks for more than the usual few, and SANDTABLE_MONKEY_SEED for others.
TEST(Monkey, NothingCrashesAndEverySavedFileReopens) {
    const int actions = std::max(300, qEnvironmentVariableIntValue("SANDTABLE_MONKEY_ACTIONS"));
    const ScratchFolder folder;
    std::filesystem::copy(bundledFolder() / "tests/release/formats", folder.path(),
                          std::filesystem::copy_options::recursive);
    std::vector<Path> files = documentsUnder(folder.path());
    files.push_back(folder / "post.sandrun");
    Session session;
    const WindowDriver user(session);
    ASSERT_TRUE(session.open(folder / "scenes/post.scene.json"));
    settle(session);
    Monkey monkey(session, user, files,
                  static_cast<unsigned>(qEnvironmentVariableIntValue("SANDTABLE_MONKEY_SEED")));
    int saves = 0;
    for (int done = 1; done <= actions; ++done) {
        monkey.act();
        for (OpenDocument* document : done % 50 == 0 ? session.workspace().modifiedDocuments()
                                                     : std::vector<OpenDocument*>()) {
            Diagnostics diagnostics;
            if (!document->isReadOnly() &&
                session.workspace().save(*document, document->path(), diagnostics)) {
                const auto reopened =
                    parseDocument(readTextFile(document->path(), diagnostics).value_or(""),
                                  document->path(), diagnostics);
                ASSERT_TRUE(reopened) << done << toString(diagnostics);
                ASSERT_EQ(formatDocument(*reopened), formatDocument(document->content())) << done;
                ++saves;
            }
        }
    }
    EXPECT_GT(saves, 0);
    RecordProperty("saves", saves);
}

} // namespace
} // namespace sandtable::ide
