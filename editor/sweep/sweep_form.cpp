#include "editor/sweep/sweep_form.h"

#include "engine/sweep/offers.h"
#include "viewer/qt_text.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollArea>
#include <QTabBar>

namespace orrery {
namespace {

/// More rows scroll, and leave the room to the results.
constexpr int tallestRows = 200;

QString menuText(const std::string& text) {
    return toQt(text).replace('&', "&&");
}

/// With a button whose menu is filled as it opens.
QBoxLayout* listHeading(const QString& title, const QString& tip, const std::function<void(QMenu&)>& fill) {
    QToolButton* add = linkButton("Add", tip);
    add->setObjectName("add " + title.toLower());
    auto* menu = new QMenu(add);
    add->setMenu(menu);
    add->setPopupMode(QToolButton::InstantPopup);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu->clear();
        fill(*menu);
    });
    auto* line = new QHBoxLayout;
    line->addWidget(plainLabel(title, "heading"), 1);
    line->addWidget(add);
    return line;
}

/// Without those that are being removed.
template <class Row>
std::vector<Row*> rowsIn(const QBoxLayout& list) {
    std::vector<Row*> rows;
    for (int index = 0; index < list.count(); ++index)
        if (QWidget* row = list.itemAt(index)->widget(); !row->isHidden())
            rows.push_back(static_cast<Row*>(row));
    return rows;
}

Result<RandomTrials> typedRandomTrials(const NumberEdit& count, const NumberEdit& seed) {
    const auto trials = count.wholeNumber(1, std::numeric_limits<int>::max());
    const auto start = seed.wholeNumber(0, std::numeric_limits<int>::max());
    if (!trials)
        return fail("the number of trials must be a whole number of at least 1");
    if (!start)
        return fail("the seed must be a whole number from 0 to {}", std::numeric_limits<int>::max());
    return RandomTrials{static_cast<std::size_t>(*trials), static_cast<std::uint64_t>(*start)};
}

Result<Goal> typedGoal(const NumberEdit& target, const NumberEdit& tolerance) {
    const auto number = typedNumber(target);
    ORRERY_TRY(number);
    if (tolerance.text().trimmed().isEmpty())
        return Goal{*number};
    return typedNumber(tolerance).map([&](double distance) { return Goal{*number, std::abs(distance)}; });
}

} // namespace

SweepForm::SweepForm(Workspace& workspace)
    : workspace_(workspace), modes_(new QTabBar), scroller_(new QScrollArea), variations_(new QVBoxLayout),
      measures_(new QVBoxLayout),
      time_(newNumberField("sweep time", "The time", "When to measure, in seconds. The scene's end if empty", "s")),
      count_(newNumberField("trials", "The number of trials", "How many trials to run")),
      seed_(newNumberField("seed", "The seed", "The same seed gives the same trials")),
      target_(newNumberField("target", "The target", "What the first measure should be")),
      tolerance_(
          newNumberField("tolerance", "The tolerance", "How near is near enough. 0.01% of the target if empty")) {
    modes_->setObjectName("pages");
    modes_->setFocusPolicy(Qt::NoFocus);
    modes_->setDrawBase(false);
    modes_->setTabToolTip(modes_->addTab("Grid"), "Try every combination of the values");
    modes_->setTabToolTip(modes_->addTab("Random"), "Try values at random");
    modes_->setTabToolTip(modes_->addTab("Goal Seek"), "Find the value at which the first measure hits a target");
    time_->setPlaceholderText("end");
    count_->setText("100");
    seed_->setText("1");
    tolerance_->setPlaceholderText("0.01%");
    scroller_->setWidget(newRows());
    scroller_->setWidgetResizable(true);
    scroller_->setFocusPolicy(Qt::NoFocus);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller_->setFixedHeight(scroller_->widget()->sizeHint().height());
    scroller_->widget()->installEventFilter(this);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 8, 0);
    column->setSpacing(5);
    column->addWidget(modes_);
    column->addWidget(scroller_);
    column->addLayout(newSettings());
    connect(modes_, &QTabBar::currentChanged, this, &SweepForm::showMode);
    showMode();
}

QWidget* SweepForm::newRows() {
    auto* rows = new QWidget;
    auto* column = new QVBoxLayout(rows);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(3);
    column->addLayout(listHeading("Vary", "An attribute of the selection, of its material or of the scene",
                                  [this](QMenu& menu) { offerVariations(menu); }));
    column->addLayout(variations_);
    column->addLayout(listHeading("Measure", "A reading of the selection, or a Lua expression",
                                  [this](QMenu& menu) { offerMeasures(menu); }));
    column->addLayout(measures_);
    return rows;
}

QBoxLayout* SweepForm::newSettings() {
    auto* line = new QHBoxLayout;
    line->setSpacing(5);
    line->addWidget(plainLabel("At", "dim"));
    line->addWidget(time_, 1);
    const auto add = [&](const QString& text, NumberEdit* field, Mode mode) {
        line->addWidget(partsOfModes_.emplace_back(plainLabel(text, "dim"), mode).first);
        line->addWidget(partsOfModes_.emplace_back(field, mode).first, 1);
    };
    add("Trials", count_, Mode::Random);
    add("Seed", seed_, Mode::Random);
    add("Target", target_, Mode::Goal);
    add("±", tolerance_, Mode::Goal);
    line->addWidget(partsOfModes_.emplace_back(new QWidget, Mode::Grid).first, 3);
    return line;
}

void SweepForm::offerVariations(QMenu& menu) {
    const auto offer = [this](QMenu& within, const QString& text, const Variation& variation) {
        within.addAction(text, this, [this, variation] { addRow(*variations_, new VariationRow(variation)); });
    };
    std::map<std::string, QMenu*> sections;
    for (const auto& [section, label, variation] :
         variationsFor(workspace_.scene(), workspace_.selection().current())) {
        QMenu*& within = sections[section];
        within = within ? within : menu.addMenu(menuText(section));
        offer(*within, menuText(label), variation);
    }
    menu.addSeparator();
    offer(menu, "By Name", {"", Interval{0, 1, 0.1}});
}

void SweepForm::offerMeasures(QMenu& menu) {
    const auto offer = [&](const QString& text, const std::string& measure) {
        menu.addAction(text, this, [this, measure] { addRow(*measures_, new MeasureRow(measure)); });
    };
    for (const auto& [label, measure] : measuresFor(workspace_.scene(), workspace_.selection().current()))
        offer(menuText(label), measure);
    menu.addSeparator();
    offer("By Name", "");
}

void SweepForm::addRow(QBoxLayout& list, QWidget* row) {
    list.addWidget(row);
    row->show();
    showMode();
    row->setFocus();
}

SweepForm::Mode SweepForm::mode() const {
    return static_cast<Mode>(modes_->currentIndex());
}

void SweepForm::setMode(Mode mode) {
    modes_->setCurrentIndex(static_cast<int>(mode));
}

void SweepForm::showMode() {
    for (const auto& [part, itsMode] : partsOfModes_)
        part->setVisible(itsMode == mode());
    for (VariationRow* row : rowsIn<VariationRow>(*variations_))
        row->setStepped(mode() == Mode::Grid);
}

Result<SweepRequest> SweepForm::request() const {
    SweepRequest request{.time = workspace_.playhead().duration()};
    for (const VariationRow* row : rowsIn<VariationRow>(*variations_))
        ORRERY_TRY(row->variation().map([&](const Variation& each) { request.variations.push_back(each); }));
    for (const MeasureRow* row : rowsIn<MeasureRow>(*measures_))
        if (!row->measure().empty())
            request.measures.push_back(row->measure());
    if (!time_->text().trimmed().isEmpty())
        ORRERY_TRY(typedNumber(*time_).map([&](double time) { request.time = time; }));
    if (mode() == Mode::Random)
        ORRERY_TRY(
            typedRandomTrials(*count_, *seed_).map([&](const RandomTrials& random) { request.random = random; }));
    if (mode() == Mode::Goal)
        ORRERY_TRY(typedGoal(*target_, *tolerance_).map([&](const Goal& goal) { request.goal = goal; }));
    return request;
}

void SweepForm::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        emit submitted();
    else
        QWidget::keyPressEvent(event);
}

bool SweepForm::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::LayoutRequest)
        scroller_->setFixedHeight(std::min(scroller_->widget()->sizeHint().height(), tallestRows));
    return false;
}

} // namespace orrery
