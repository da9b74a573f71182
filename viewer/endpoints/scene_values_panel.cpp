#include "viewer/endpoints/scene_values_panel.h"

#include "engine/core/text.h"
#include "engine/scene/structures.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"

#include <QComboBox>
#include <QGridLayout>

namespace orrery {
namespace {

constexpr std::size_t mostTransmittersListed = 500;

struct CounterInfo {
    std::uint64_t Versions::* version;
    const char* name;
    const char* covers;
};

constexpr std::array<CounterInfo, 4> counterTable{{
    {&Versions::topology, "Topology", "the hierarchy, and the faces of shapes"},
    {&Versions::geometry, "Geometry", "transforms, sizes, keys, bodies and endpoints"},
    {&Versions::material, "Material", "colours, lights and the values of materials"},
    {&Versions::assignment, "Assignment", "the hierarchy, which material a structure uses, and its phase screen"},
}};

} // namespace

SceneValuesPanel::SceneValuesPanel(Workspace& workspace, TransmitterChoice& choice, QAction* exportSnapshot)
    : workspace_(workspace), choice_(choice), contents_(plainLabel({}, "dim")), transmitters_(new QComboBox),
      settled_(workspace.scene().versions()), beforeChange_(settled_) {
    contents_->setObjectName("contents");
    contents_->setWordWrap(true);
    contents_->setToolTip("A shared node counts once for each of its paths.");
    transmitters_->setObjectName("transmitter");
    transmitters_->setToolTip("The transmitter whose line of sight is shown. Selecting one chooses it too.");
    transmitters_->setPlaceholderText("no transmitter");
    transmitters_->setFocusPolicy(Qt::TabFocus);
    transmitters_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QToolButton* exportButton = linkButton({}, {});
    exportButton->setDefaultAction(exportSnapshot);
    exportButton->setToolButtonStyle(Qt::ToolButtonTextOnly);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(10, 6, 8, 4);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(1, 1);
    addCounters(*grid);
    const int row = grid->rowCount();
    grid->addWidget(contents_, row, 0, 1, 2);
    grid->addWidget(plainLabel("Sight from"), row + 1, 0);
    grid->addWidget(transmitters_, row + 1, 1);
    grid->addWidget(exportButton, row + 2, 0, 1, 2, Qt::AlignRight);
    grid->setRowStretch(row + 3, 1);

    const auto follow = [this] {
        beforeChange_ = settled_;
        showCounters();
    };
    connect(&workspace, &Workspace::sceneChanged, this, follow);
    connect(&workspace, &Workspace::sceneReplaced, this, [this, follow] {
        settle();
        follow();
    });
    connect(&choice, &TransmitterChoice::changed, this, &SceneValuesPanel::showContents);
    connect(transmitters_, &QComboBox::activated, this,
            [this](int index) { choice_.choose(transmitters_->itemData(index).toULongLong()); });
}

void SceneValuesPanel::settle() {
    settled_ = workspace_.scene().versions();
}

void SceneValuesPanel::showEvent(QShowEvent* /*event*/) {
    showCounters();
    showContents();
}

void SceneValuesPanel::addCounters(QGridLayout& grid) {
    for (int row = 0; const auto& [version, name, covers] : counterTable) {
        const Counter& counter = counters_.emplace_back(Counter{version, plainLabel(name), plainLabel()});
        counter.value->setObjectName(QString(name).toLower());
        for (QLabel* label : {counter.name, counter.value})
            label->setToolTip(plainTip(QString("Advances with %1.\nIt only grows, through undo too.").arg(covers)));
        grid.addWidget(counter.name, row, 0);
        grid.addWidget(counter.value, row++, 1);
    }
}

void SceneValuesPanel::showCounters() {
    if (!isVisible())
        return;
    const Versions now = workspace_.scene().versions();
    for (const auto& [version, name, value] : counters_) {
        const std::uint64_t advance = now.*version - beforeChange_.*version;
        value->setText(QString::number(now.*version) + (advance > 0 ? QString("   +%1").arg(advance) : QString()));
        for (QLabel* label : {name, value})
            setTone(*label, advance > 0 ? "keyed" : "");
    }
}

void SceneValuesPanel::showContents() {
    if (!isVisible())
        return;
    const Occurrences& occurrences = workspace_.occurrences();
    std::size_t structures = 0;
    std::size_t endpoints = 0;
    for (std::size_t index = 0; index < occurrences.size(); ++index) {
        structures += isStructure(*occurrences[index].node);
        endpoints += occurrences[index].node->isEndpoint();
    }
    contents_->setText(toQt(formatCount(structures, "structure", "structures") + "  ·  " +
                            formatCount(endpoints, "endpoint", "endpoints")));

    transmitters_->clear();
    transmitters_->setEnabled(!choice_.transmitters().empty());
    for (std::size_t listed = 0; const std::size_t transmitter : choice_.transmitters()) {
        if (++listed > mostTransmittersListed && transmitter != choice_.current())
            continue;
        transmitters_->addItem(icon("transmitter"), toQt(workspace_.playback()->pathOf(transmitter)).mid(1),
                               qulonglong{transmitter});
        if (transmitter == choice_.current())
            transmitters_->setCurrentIndex(transmitters_->count() - 1);
    }
}

} // namespace orrery
