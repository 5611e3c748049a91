#include "ide/pilots/player_panel.h"

#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/state/session.h"
#include "sim/history.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace sandtable::ide {
namespace {

/// It leaves the focus in the scene, where Space and Esc go on working.
QPushButton* playButton(const QString& text, const QString& tip, const std::function<void()>& act) {
    auto* button = new QPushButton(text);
    button->setAccessibleName(text);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->setStyleSheet("QPushButton { padding: 3px 0; min-width: 0; }");
    QObject::connect(button, &QPushButton::clicked, button, act);
    return button;
}

QGridLayout* gridIn(QWidget* holder) {
    auto* grid = new QGridLayout(holder);
    grid->setContentsMargins({});
    grid->setSpacing(spacing::small);
    return grid;
}

QLabel* wrappedNote() {
    QLabel* label = plainLabel({}, "muted");
    label->setWordWrap(true);
    return label;
}

} // namespace

PlayerPanel::PlayerPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      player_(session, nullptr),
      toggle_(playButton({}, {}, [this] { toggle(); })),
      save_(playButton(
          tr("Save as Test"),
          tr("Adds a variant to the scene that plays this run again, up to the playhead"),
          [this] { player_.saveAsTest(); })),
      standing_(wrappedNote()),
      unheeded_(wrappedNote()),
      stance_(new QComboBox),
      own_(makeOwnControls()),
      orders_(makeOrders()) {
    toggle_->setObjectName("takeOver");
    save_->setObjectName("savePlayed");
    standing_->setObjectName("playerStanding");
    auto* page = new QWidget;
    auto* grid = gridIn(page);
    grid->setContentsMargins(spacing::medium, spacing::small, spacing::medium, spacing::small);
    grid->addWidget(toggle_, 0, 0);
    grid->addWidget(save_, 0, 1);
    for (QWidget* each : std::initializer_list<QWidget*>{standing_, own_, orders_}) {
        grid->addWidget(each, grid->rowCount(), 0, 1, 2);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    auto* scrolled = new QScrollArea;
    scrolled->setFrameShape(QFrame::NoFrame);
    scrolled->setWidgetResizable(true);
    scrolled->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scrolled->setWidget(page);
    gridIn(this)->addWidget(scrolled);
    connect(&session.playback(), &Playback::frameChanged, this, &PlayerPanel::showFrame);
    connect(&player_, &Player::modeChanged, this, &PlayerPanel::showFrame);
    showFrame();
}

QWidget* PlayerPanel::makeOwnControls() {
    auto* controls = new QWidget;
    QGridLayout* grid = gridIn(controls);
    for (const QString& text : {tr("Walk"), tr("Run"), tr("Look"), tr("Fire")}) {
        const auto mode = static_cast<ClickMode>(modes_.size());
        const int key = static_cast<int>(modes_.size()) + 1;
        QPushButton* button = playButton(text, tr("What a click in the scene does (%1)").arg(key),
                                         [this, mode] { player_.setMode(mode); });
        button->setCheckable(true);
        button->setShortcut(QKeySequence(QString::number(key)));
        button->setStyleSheet(button->styleSheet() +
                              "QPushButton:checked { background: palette(highlight); color: "
                              "palette(highlighted-text); }");
        grid->addWidget(modes_.emplace_back(button), 0, key - 1);
    }
    for (const std::string& name : stanceNames()) {
        stance_->addItem(capitalized(toQString(name)));
    }
    stance_->setAccessibleName(tr("Stance"));
    connect(stance_, &QComboBox::activated, this, [this](int index) {
        player_.order("stance", "SetStance",
                      Json::Object{{"stance", stanceNames()[static_cast<std::size_t>(index)]}});
    });
    QPushButton* halt = playButton(tr("Stop"), tr("Stops moving, looking and firing (5)"),
                                   [this] { player_.halt(); });
    halt->setShortcut(QKeySequence("5"));
    auto* words = new QLineEdit("freeze");
    words->setAccessibleName(tr("Words to shout"));
    words->setMaxLength(200);
    const auto shout = [this, words] {
        player_.order("voice", "Shout",
                      Json::Object{{"words", toStdString(words->text().trimmed())}});
    };
    connect(words, &QLineEdit::returnPressed, this, shout);
    grid->addWidget(stance_, 1, 0, 1, 3);
    grid->addWidget(halt, 1, 3);
    grid->addWidget(words, 2, 0, 1, 3);
    grid->addWidget(
        playButton(tr("Shout"), tr("Everyone within 30 m notices these words as an event"), shout),
        2, 3);
    for (int column = 0; column < 4; ++column) {
        grid->setColumnStretch(column, 1);
    }
    return controls;
}

QWidget* PlayerPanel::makeOrders() {
    struct Given {
        QString text;
        QString tip;
        const char* what;
        int pair = 0;
    };
    const std::array all{
        Given{tr("Box"), tr("Everyone follows, in a box round you"), "box"},
        Given{tr("Line"), tr("Everyone follows, in a line abreast"), "line"},
        Given{tr("Follow"), tr("Those who hold their position come along again"), "follow"},
        Given{tr("Hold All"), tr("Everyone holds his position"), "hold"},
        Given{tr("Hold 1"), tr("The first pair holds its position"), "hold", 1},
        Given{tr("Hold 2"), tr("The second pair holds its position"), "hold", 2},
        Given{tr("Hold Fire"), tr("Nobody fires"), "hold_fire"},
        Given{tr("Fire at Will"), tr("They fire at any enemy"), "fire_at_will"}};
    auto* orders = new QWidget;
    QGridLayout* grid = gridIn(orders);
    grid->addWidget(plainLabel(tr("Orders to your unit"), "heading"), 0, 0, 1, 6);
    for (int place = 0; const Given& given : all) {
        const int width = place < 12 ? 2 : 3;
        grid->addWidget(playButton(given.text, given.tip,
                                   [this, given] { player_.commandUnit(given.what, given.pair); }),
                        1 + place / 6, place % 6, 1, width);
        place += width;
    }
    for (int column = 0; column < 6; ++column) {
        grid->setColumnStretch(column, 1);
    }
    unheeded_->setText(
        tr("No tree here obeys these. Give its members the library's follow_leader."));
    grid->addWidget(unheeded_, 4, 0, 1, 6);
    return orders;
}

void PlayerPanel::toggle() {
    if (!player_.driven().empty()) {
        player_.handBack();
    } else if (!player_.candidate().empty()) {
        player_.takeOver();
    }
}

void PlayerPanel::showFrame() {
    const Frame* frame = session_.frame();
    const std::string driven = player_.driven();
    const std::string candidate = player_.candidate();
    toggle_->setText(driven.empty() ? tr("Take Over") : tr("Hand Back"));
    toggle_->setEnabled(!driven.empty() || !candidate.empty());
    save_->setEnabled(frame != nullptr && frame->history && !frame->commands.empty());
    standing_->setText(
        !driven.empty() ? tr("You are %1.").arg(toQString(driven))
        : candidate.empty()
            ? tr("Select a person or a vehicle to play.")
            : tr("Play %1 yourself, in place of its behaviors.").arg(toQString(candidate)));
    own_->setVisible(!driven.empty());
    orders_->setVisible(!player_.unitLed().empty());
    for (std::size_t index = 0; index < modes_.size(); ++index) {
        modes_[index]->setChecked(player_.mode() == static_cast<ClickMode>(index));
    }
    if (frame != nullptr && !driven.empty()) {
        stance_->setCurrentIndex(
            static_cast<int>(frame->objects[frame->scenario->find(driven).index()].stance));
        unheeded_->setVisible(frame->history && !anyoneObeysOrders(frame->history->setup()));
    }
}

} // namespace sandtable::ide
