#include <gtest/gtest.h>

#include <QApplication>
#include <QDir>
#include <QFileInfo>
#include <QTemporaryDir>

namespace {

/// For the tests and the programs that they start. The display's key stays where it is.
void moveHomeTo(const QString& folder) {
    if (qEnvironmentVariableIsEmpty("XAUTHORITY")) {
        qputenv("XAUTHORITY", QDir::home().filePath(".Xauthority").toLocal8Bit());
    }
    qputenv("HOME", folder.toLocal8Bit());
    qunsetenv("XDG_CONFIG_HOME");
    qunsetenv("XDG_DATA_HOME");
}

} // namespace

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const QTemporaryDir home(QDir::temp().filePath("sandtable-home-XXXXXX"));
    if (!home.isValid()) {
        qCritical("cannot make a home folder for the tests");
        return 1;
    }
    moveHomeTo(home.path());
    // Beside the program, so that each test need not compile the shaders again.
    qputenv("XDG_CACHE_HOME", (QFileInfo(QString(*argv)).absolutePath() + "/cache").toLocal8Bit());
    const QApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
