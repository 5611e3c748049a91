#include "ide/shell/new_scene_dialog.h"

#include "ide/look/text.h"
#include "model/project.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace sandtable::ide {
namespace {

Scene bareGround() {
    Json terrain;
    terrain.set("size", Json::Array{150, 150});
    Scene scene{.name = toStdString(QDialog::tr("Bare ground"))};
    scene.settings.set("description", toStdString(QDialog::tr("Flat and empty, 150 m square.")));
    scene.settings.set("duration", 600);
    scene.settings.set("terrain", terrain);
    return scene;
}

/// Bare ground first. A template that cannot be read is not offered.
std::vector<Scene> sceneTemplates() {
    std::vector<Scene> scenes{bareGround()};
    const QDir folder(toQString(bundledFolder() / "scenes"));
    for (const QString& name : folder.entryList({"blank_*.scene.json"}, QDir::Files, QDir::Name)) {
        Diagnostics ignored;
        const std::string text = readTextFile(toPath(folder.filePath(name)), ignored).value_or("");
        const std::optional<Document> document = parseDocument(text, {}, ignored);
        if (document && std::holds_alternative<Scene>(*document)) {
            scenes.push_back(std::get<Scene>(*document));
        }
    }
    return scenes;
}

} // namespace

std::optional<NewScene> askForNewScene(QWidget* parent) {
    const std::vector<Scene> templates = sceneTemplates();
    QDialog dialog(parent);
    dialog.setWindowTitle(QDialog::tr("New Scene"));
    auto* name = new QLineEdit;
    auto* choice = new QComboBox;
    auto* description = new QLabel;
    description->setTextFormat(Qt::PlainText);
    description->setWordWrap(true);
    description->setAlignment(Qt::AlignTop);
    description->setMinimumHeight(3 * description->fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* create = buttons->addButton(QDialog::tr("Create"), QDialogButtonBox::AcceptRole);
    create->setDefault(true);
    create->setEnabled(false);

    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(new QLabel(QDialog::tr("Name of the file, in the project's scenes folder:")));
    layout->addWidget(name);
    layout->addWidget(new QLabel(QDialog::tr("Start from:")));
    layout->addWidget(choice);
    layout->addWidget(description);
    layout->addWidget(buttons);

    const auto chosen = [&]() -> const Scene& {
        return templates[static_cast<std::size_t>(choice->currentIndex())];
    };
    QObject::connect(choice, &QComboBox::currentIndexChanged, &dialog, [&] {
        description->setText(toQString(chosen().settings["description"].string()));
    });
    QObject::connect(name, &QLineEdit::textChanged, &dialog,
                     [&](const QString& text) { create->setEnabled(!text.trimmed().isEmpty()); });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    for (const Scene& scene : templates) {
        choice->addItem(toQString(scene.name));
    }
    if (dialog.exec() != QDialog::Accepted || name->text().trimmed().isEmpty()) {
        return std::nullopt;
    }
    // What a template says and expects of itself would not stay true of the user's scene.
    Scene content = chosen();
    content.name.clear();
    content.settings.erase("description");
    content.settings.erase("expect");
    return NewScene{name->text().trimmed(), std::move(content)};
}

} // namespace sandtable::ide
