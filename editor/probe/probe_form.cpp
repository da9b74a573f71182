#include "editor/probe/probe_form.h"

#include "engine/scene/attributes/probe.h"
#include "engine/scene/attributes/transform.h"
#include "viewer/layer_widgets.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"

#include <QComboBox>
#include <QGridLayout>

namespace orrery {
namespace {

using Form = QueryTraits::Form;
using Motion = QueryTraits::Motion;

/// A part of the query, edited with the control of the attribute that it resembles.
struct Parameter {
    const char* label;
    const AttributeInfo* like;
    const char* tip; // Null for the attribute's help.
    bool (*isRead)(const QueryTraits&);
    Value (*get)(const ProbeQuery&);
    void (*set)(ProbeQuery&, const Value&);
};

bool always(const QueryTraits& /*traits*/) {
    return true;
}

template <Motion Wanted>
bool moves(const QueryTraits& traits) {
    return traits.motion == Wanted;
}

template <Form... Wanted>
bool hasForm(const QueryTraits& traits) {
    return ((traits.form == Wanted) || ...);
}

template <auto Member>
Value get(const ProbeQuery& asked) {
    return asked.query.*Member;
}

template <auto Member>
void set(ProbeQuery& asked, const Value& value) {
    asked.query.*Member = valueAs<std::remove_reference_t<decltype(asked.query.*Member)>>(value);
}

void setOrigin(ProbeQuery& asked, const Value& value) {
    Query& query = asked.query;
    query.origin = valueAs<Vec3>(value);
    if (moves<Motion::Line>(traitsOf(query.kind)))
        aimAt(query, query.end);
    else
        aimAlong(query, query.direction, query.maxDistance);
}

const std::array<Parameter, 10> parameters{{
    {"Query", &attr::probeKind, "The kind of query", always,
     [](const ProbeQuery& asked) { return toValue(asked.query.kind); }, set<&Query::kind>},
    {"Origin", &attr::position, "Where it starts, in scene space (m)", always, get<&Query::origin>, setOrigin},
    {"End", &attr::position, "Where the line ends, in scene space (m)", moves<Motion::Line>, get<&Query::end>,
     [](ProbeQuery& asked, const Value& value) { aimAt(asked.query, valueAs<Vec3>(value)); }},
    {"Direction", &attr::probeDirection, "In scene space, of any length", moves<Motion::Direction>,
     get<&Query::direction>,
     [](ProbeQuery& asked, const Value& value) {
         aimAlong(asked.query, valueAs<Vec3>(value), asked.query.maxDistance);
     }},
    {"Reach", &attr::probeReach, "The maximum distance", moves<Motion::Direction>, get<&Query::maxDistance>,
     [](ProbeQuery& asked, const Value& value) {
         aimAlong(asked.query, asked.query.direction, valueAs<double>(value));
     }},
    {"Radius", &attr::probeRadius, nullptr, hasForm<Form::Sphere, Form::Capsule>, get<&Query::radius>,
     set<&Query::radius>},
    {"Half height", &attr::probeHalfHeight, nullptr, hasForm<Form::Capsule>, get<&Query::halfHeight>,
     set<&Query::halfHeight>},
    {"Half extents", &attr::probeHalfExtents, nullptr, hasForm<Form::Box>, get<&Query::halfExtents>,
     set<&Query::halfExtents>},
    {"Rotation", &attr::rotation, "Of the shape, in degrees about the scene's X, then Y, then Z axis",
     hasForm<Form::Capsule, Form::Box>, get<&Query::rotation>, set<&Query::rotation>},
    {"Turns along", &attr::probeTurns, nullptr, always, [](const ProbeQuery& asked) { return Value(asked.turns); },
     [](ProbeQuery& asked, const Value& value) { asked.turns = valueAs<bool>(value); }},
}};

} // namespace

ProbeForm::ProbeForm(Probe& probe)
    : probe_(probe), grid_(new QGridLayout(this)), mask_(new LayerMaskButton(probe.workspace())), world_(new QComboBox),
      refusal_(plainLabel({}, "error")) {
    grid_->setContentsMargins(8, 2, 8, 8);
    grid_->setVerticalSpacing(3);
    grid_->setColumnMinimumWidth(0, 74);
    grid_->setColumnStretch(1, 1);
    for (const Parameter& parameter : parameters) {
        Field* field = Field::create(*parameter.like, probe.workspace());
        const QString tip = parameter.tip ? parameter.tip : toQt(parameter.like->help);
        rows_.push_back({addRow(parameter.label, tip, field), field});
        connect(field, &Field::refused, this, &ProbeForm::showRefusal);
        connect(field, &Field::edited, this, [this, &parameter](const FieldEdit& edit) {
            const Value shown = parameter.get(probe_.asked());
            const auto checked = edit.change ? parameter.like->validate(edit.change(shown)) : shown;
            showRefusal(checked ? QString() : toSentence(checked.error().message));
            const auto change = [&](ProbeQuery& asked) { parameter.set(asked, edit.change(parameter.get(asked))); };
            if (checked)
                probe_.edit({QString("Set ") + parameter.label, change, edit.phase});
        });
    }

    addRow("Mask", "The layers that it can hit", mask_);
    connect(mask_, &LayerMaskButton::maskChosen, this, [this](quint32 bits) {
        probe_.edit({"Set Mask", [bits](ProbeQuery& asked) { asked.query.layers = {bits}; }});
    });
    world_->setFocusPolicy(Qt::TabFocus);
    world_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    addRow("World", "Where it looks. A pinned probe looks in every world or in its own", world_);
    connect(world_, &QComboBox::activated, this, [this](int index) {
        const std::size_t world = world_->itemData(index).toULongLong();
        probe_.edit({"Set World", [world](ProbeQuery& asked) { asked.world = world; }});
    });

    refusal_->setObjectName("refusal");
    refusal_->setWordWrap(true);
    grid_->addWidget(refusal_, grid_->rowCount(), 0, 1, 2);
    showRefusal({});
    connect(&probe, &Probe::chosen, this, [this] { showRefusal({}); });
}

void ProbeForm::refresh() {
    const ProbeQuery asked = probe_.asked();
    const bool isAttached = probe_.pinned() != noIndex && probe_.carrier() != noIndex;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const Parameter& parameter = parameters[index];
        const bool isShown =
            parameter.isRead(traitsOf(asked.query.kind)) && (parameter.like != &attr::probeTurns || isAttached);
        const Value value = parameter.get(asked);
        rows_[index].field->display({&value, 1}, probe_.workspace().scene());
        rows_[index].field->setVisible(isShown);
        rows_[index].label->setVisible(isShown);
    }
    mask_->setMask(asked.query.layers);
    listWorlds(asked.world);
}

QLabel* ProbeForm::addRow(const QString& name, const QString& tip, QWidget* control) {
    QLabel* label = plainLabel(name, "dim");
    label->setToolTip(plainTip(tip));
    control->setObjectName(name);
    const int row = grid_->rowCount();
    grid_->addWidget(label, row, 0);
    grid_->addWidget(control, row, 1);
    return label;
}

void ProbeForm::listWorlds(std::size_t chosen) {
    const Playback& playback = *probe_.workspace().playback();
    const std::size_t pinned = probe_.pinned();
    std::vector<std::pair<QString, qulonglong>> entries{{"All worlds", noIndex}};
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        const bool isOpen = pinned == noIndex || playback.registry.worldAround(pinned, world.id.isFlat) == index;
        if (index == chosen || (isOpen && world.run))
            entries.emplace_back(toQt(playback.nameOf(index)), index);
    }
    // Filling it anew would disturb its list while that is open and the scene plays.
    bool isCurrent = world_->count() == std::ssize(entries);
    for (int row = 0; isCurrent && row < world_->count(); ++row)
        isCurrent = entries[static_cast<std::size_t>(row)] ==
                    std::pair(world_->itemText(row), world_->itemData(row).toULongLong());
    if (!isCurrent) {
        world_->clear();
        for (const auto& [name, index] : entries)
            world_->addItem(name, index);
    }
    world_->setCurrentIndex(world_->findData(qulonglong{chosen}));
}

void ProbeForm::showRefusal(const QString& reason) {
    refusal_->setText(reason);
    refusal_->setVisible(!reason.isEmpty());
}

} // namespace orrery
