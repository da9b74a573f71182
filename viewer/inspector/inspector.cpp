#include "viewer/inspector/inspector.h"

#include "engine/authoring/material_edits.h"
#include "engine/authoring/structure.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/recorded.h"
#include "engine/scene/sources.h"
#include "viewer/action_buttons.h"
#include "viewer/icons.h"
#include "viewer/inspector/clip_list.h"
#include "viewer/inspector/form_line.h"
#include "viewer/inspector/joint_readout.h"
#include "viewer/inspector/row_relevance.h"
#include "viewer/inspector/row_states.h"
#include "viewer/inspector/script_section.h"
#include "viewer/inspector/source_section.h"
#include "viewer/inspector/typed_text.h"
#include "viewer/qt_text.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <QTimer>

#include <ranges>
#include <set>

namespace orrery {
namespace {

/// Enough to tell whether values differ without slowing a scrub. Edits reach the whole selection.
constexpr std::size_t mostNodesCompared = 500;

constexpr std::string_view clipsTitle = "Clips";
constexpr std::string_view jointReadoutTitle = "At the playhead";
constexpr std::string_view jointStartTitle = "Start offset";

std::string_view titleOf(Inspector::Subject subject, const AttributeInfo& attribute) {
    if (subject == Inspector::Subject::Material) {
        if (attribute.section == attr::texture.section)
            return "Material maps";
        return attribute.section == attr::friction.section ? "Material physics" : "Material";
    }
    if (&attribute == &attr::jointStartOffset || &attribute == &attr::jointStartRotation)
        return jointStartTitle;
    return subject == Inspector::Subject::Settings && attribute.section == "Node" ? "Other" : attribute.section;
}

bool belongsToNodes(const AttributeInfo& attribute) {
    for (std::size_t type = 0; type < nodeTypeNames.size(); ++type)
        if (attribute.owners.contains(static_cast<NodeType>(type)))
            return true;
    return false;
}

/// The rows that matter to any of them.
Readings readingsOf(std::span<const Material* const> materials) {
    Readings readings;
    for (const Material* material : materials)
        for (Reading& reading : relevantRows(attributesOf(*material, Owner::Material), *material))
            if (!readings.find(*reading.attribute))
                readings.push_back(std::move(reading));
    return readings;
}

QToolButton* foldingButton(const QString& title, QWidget& body) {
    QToolButton* button = iconButton("drop_down", "Fold or unfold");
    button->setText(title);
    button->setProperty("tone", "heading");
    button->setIconSize({11, 11});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QObject::connect(button, &QToolButton::clicked, &body, [button, &body] {
        body.setVisible(body.isHidden());
        button->setIcon(icon(body.isHidden() ? "step_forward" : "drop_down"));
    });
    return button;
}

QWidget* subheading(const QString& text) {
    QLabel* label = plainLabel(text, "heading");
    label->setContentsMargins(17, 5, 0, 1);
    return label;
}

QWidget* legend() {
    auto* box = new QFrame;
    box->setObjectName("legend");
    auto* row = new QHBoxLayout(box);
    row->setContentsMargins(8, 3, 8, 3);
    for (const auto& [text, tone] :
         {std::pair("default", "dim"), {"• authored", ""}, {"• keyed", "keyed"}, {"• simulated", "simulated"}})
        row->addWidget(plainLabel(text, tone), 0, Qt::AlignCenter);
    return box;
}

} // namespace

Inspector::Inspector(Workspace& workspace)
    : workspace_(workspace), header_(new InspectorHeader(workspace)), scroller_(new QScrollArea),
      column_(new QVBoxLayout), clips_(new ClipList(workspace)), source_(new SourceSection(workspace)),
      joint_(new JointReadout(workspace)), materialName_(new QLineEdit) {
    addSections();
    column_->setContentsMargins(0, 0, 0, 0);
    column_->setSpacing(0);
    column_->addStretch();

    auto* form = new QWidget;
    form->setLayout(column_);
    scroller_->setWidget(form);
    scroller_->setWidgetResizable(true);
    scroller_->setFocusPolicy(Qt::NoFocus);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller_->setMinimumWidth(290);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(header_);
    layout->addWidget(scroller_, 1);
    layout->addWidget(legend());

    connect(&workspace, &Workspace::momentChanged, this, &Inspector::refresh);
    connect(&workspace.selection(), &Selection::changed, this, [this] {
        if (auto* typing = qobject_cast<QLineEdit*>(focusWidget()))
            typing->setModified(false); // It was meant for what was selected.
        for (AttributeRow* row : rows_ | std::views::values)
            row->showRefusal({});
        refresh();
    });
}

Inspector::~Inspector() {
    if (QWidget* focused = QApplication::focusWidget(); isAncestorOf(focused))
        focused->blockSignals(true); // It would report its text as it loses focus.
}

void Inspector::Section::toggleFold() const {
    static_cast<QToolButton*>(heading->itemAt(0)->widget())->click();
}

void Inspector::addSectionAction(Subject subject, std::string_view title, QAction* action) {
    section(subject, title).heading->addWidget(actionLink(*action));
}

void Inspector::reveal(QWidget& part) {
    for (const Section& home : sections_)
        if (home.body->isAncestorOf(&part) && home.body->isHidden())
            home.toggleFold();
    // Once the sections that have just appeared are laid out.
    QTimer::singleShot(0, &part, [this, &part] { scroller_->ensureWidgetVisible(&part); });
}

void Inspector::addSections() {
    const auto place = [this](Subject subject, std::string_view title, QWidget* widget) {
        section(subject, title).body->layout()->addWidget(widget);
    };
    const auto addRowsOf = [this](Subject subject, Owner owner) {
        for (const AttributeInfo* attribute : attributeTable())
            if (attribute->owners.contains(owner) && !isOfSource(*attribute))
                addRow(subject, *attribute);
    };
    section(Subject::Nodes, attr::clipPlays.section);
    section(Subject::Nodes, attr::position.section);
    place(Subject::Nodes, jointReadoutTitle, joint_);
    place(Subject::Nodes, clipsTitle, clips_);
    place(Subject::Nodes, attr::sourceFile.section, source_);
    for (const AttributeInfo* attribute : attributeTable()) {
        if (attribute == &attr::spawn) { // The material comes before the section that is least used.
            place(Subject::Material, "Material", materialNameRow());
            addRowsOf(Subject::Material, Owner::Material);
        }
        if (attribute == &attr::jointStartOffset) // Those that few joints need come last, and folded.
            for (const std::string_view title :
                 {attr::jointAlongX.section, attr::jointServo.section, attr::jointArmature.section, jointStartTitle})
                section(Subject::Nodes, title);
        if (attribute == &attr::scriptParameters) {
            auto* script = new ScriptSection(workspace_);
            place(Subject::Nodes, attribute->section, script);
            connect(script, &ScriptSection::edited, this,
                    [this, attribute](const FieldEdit& edit) { emit edited(Subject::Nodes, attribute, edit); });
        }
        if (belongsToNodes(*attribute) && attribute->section != attr::scriptSource.section && !isOfSource(*attribute))
            addRow(Subject::Nodes, *attribute);
    }
    addRowsOf(Subject::Settings, Owner::Settings);
    for (const std::string_view title : {attr::jointArmature.section, jointStartTitle})
        section(Subject::Nodes, title).toggleFold();
}

/// Besides rows of the attribute table.
bool Inspector::hasOwnContent(const Section& part) const {
    const Path path = workspace_.selection().current();
    if (part.title == attr::scriptSource.section)
        return !path.empty() && workspace_.scene().node(path.back()).hasScript();
    return (part.title == clipsTitle && !clips_->isEmpty()) ||
           (part.title == jointReadoutTitle && !joint_->isEmpty()) ||
           (part.title == attr::sourceFile.section && !source_->isEmpty());
}

void Inspector::showEvent(QShowEvent* /*event*/) {
    refresh();
}

Inspector::Section& Inspector::section(Subject subject, std::string_view title) {
    for (Section& known : sections_)
        if (known.subject == subject && known.title == title)
            return known;
    auto* box = new QFrame;
    box->setObjectName("section");
    auto* heading = new QHBoxLayout;
    auto* body = new QWidget;
    heading->addWidget(foldingButton(toQt(title), *body));
    heading->addStretch();
    auto* rows = new QVBoxLayout(body);
    rows->setContentsMargins(0, 0, 0, 4);
    rows->setSpacing(2);
    auto* parts = new QVBoxLayout(box);
    parts->setContentsMargins(4, 2, 4, 2);
    parts->setSpacing(2);
    parts->addLayout(heading);
    parts->addWidget(body);
    column_->addWidget(box);
    return sections_.emplace_back(Section{subject, title, box, heading, body});
}

void Inspector::addRow(Subject subject, const AttributeInfo& attribute) {
    auto* row = rows_[{subject, attribute.row}] = new AttributeRow(attribute, workspace_);
    Section& home = section(subject, titleOf(subject, attribute));
    if (&attribute == &attr::permittivity)
        home.body->layout()->addWidget(subheading("For outside solvers"));
    home.rows.push_back(row);
    home.body->layout()->addWidget(row);
    row->hide();
    connect(row, &AttributeRow::layersRequested, this, &Inspector::layersRequested);
    connect(row, &AttributeRow::edited, this, [this, subject, &attribute](const FieldEdit& edit) {
        emit edited(subject, &attribute, edit);
        refresh(); // A refused edit leaves the old value to show.
    });
    connect(row, &AttributeRow::resetRequested, this,
            [this, subject, &attribute] { emit resetRequested(subject, &attribute); });
    connect(row, &AttributeRow::keyToggled, this, [this, &attribute] { emit keyToggled(&attribute); });
}

QWidget* Inspector::materialNameRow() {
    materialName_->setObjectName("materialName");
    materialName_->setToolTip("Changes here reach every mob that uses this material.");
    onTyped(*materialName_, *this, [this](const QString& name) {
        emit materialRenamed(name);
        refresh();
    });
    return formLine("Name", {materialName_});
}

void Inspector::refresh() {
    if (!isVisible())
        return;
    const Scene scene = workspace_.scene(); // Hiding a field can end its typing, and so edit the workspace's.
    const std::span<const Path> paths = workspace_.selection().paths();
    const std::span<const Path> compared = paths.last(std::min(paths.size(), mostNodesCompared));
    std::vector<const Node*> nodes;
    for (const Path& path : compared | std::views::reverse)
        nodes.push_back(&scene.node(path.back()));
    std::vector<const Material*> materials;
    for (const MaterialId id : materialsOf(scene, compared))
        materials.push_back(scene.materials().find(id));
    std::array<Readings, 3> readings{Readings(), readingsOf(materials), Readings()};
    readings[static_cast<std::size_t>(nodes.empty() ? Subject::Settings : Subject::Nodes)] = currentReadings();
    const auto stateOf = [&](Subject subject, const Reading& reading) {
        if (subject == Subject::Settings)
            return RowState{{reading.value}, reading.source};
        return subject == Subject::Nodes ? nodeRowState(workspace_, reading, nodes)
                                         : materialRowState(*reading.attribute, materials);
    };

    std::set<Recorded> kinds;
    for (const Node* node : nodes)
        kinds.insert(recordedAs(scene, node->id));
    const auto showsRecorded = [&](Subject subject, const AttributeInfo& attribute) {
        return subject == Subject::Nodes &&
               std::ranges::any_of(kinds, [&](Recorded kind) { return isRecorded(kind, attribute); });
    };

    clips_->refresh();
    source_->refresh();
    joint_->refresh();
    showMaterialName(materials);
    bool builtAny = false;
    for (const Section& part : sections_) {
        bool hasRows = hasOwnContent(part);
        for (AttributeRow* row : part.rows) {
            const Reading* reading = readings[static_cast<std::size_t>(part.subject)].find(row->attribute());
            builtAny |= reading && !row->isBuilt();
            if (reading) {
                const bool isFixed = showsRecorded(part.subject, row->attribute());
                row->display(isFixed ? recordedRowState(workspace_, *reading, nodes) : stateOf(part.subject, *reading));
                row->setEnabled(!isFixed);
            }
            row->setVisible(reading != nullptr);
            hasRows |= reading != nullptr;
        }
        part.box->setVisible(hasRows);
    }
    if (builtAny)
        orderTabs();
}

void Inspector::showMaterialName(std::span<const Material* const> materials) {
    const bool isOne = materials.size() == 1;
    materialName_->setReadOnly(!isOne);
    materialName_->setPlaceholderText(isOne ? QString() : QString("%1 materials").arg(materials.size()));
    showUnlessTyping(*materialName_, isOne ? toQt(materials.front()->name) : QString());
}

/// Qt would go by the order in which the rows were built.
void Inspector::orderTabs() {
    QWidget* previous = nullptr;
    for (const Section& part : sections_) {
        for (QWidget* control : part.body->findChildren<QWidget*>()) {
            if ((control->focusPolicy() & Qt::TabFocus) == 0 || control->window() != window())
                continue;
            if (previous)
                setTabOrder(previous, control);
            previous = control;
        }
    }
}

Readings Inspector::currentReadings() const {
    const Path path = workspace_.selection().current();
    Readings readings =
        attributesAt(workspace_.stage().lock(), path, workspace_.playhead().time()).value_or(Readings());
    const Scene& scene = workspace_.scene();
    if (occursElsewhere(scene, path) && attr::onlyPath.owners.contains(scene.node(path.back()).owner()) &&
        !readings.find(attr::onlyPath))
        readings.push_back({&attr::onlyPath, attr::onlyPath.fallback});
    if (!path.empty())
        dropUnrecordedRows(readings, scene, path.back());
    return path.empty() ? readings : relevantRows(std::move(readings), scene.node(path.back()));
}

} // namespace orrery
