#include "viewer/inspector/source_section.h"

#include "engine/core/text.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/attributes/transform.h"
#include "engine/timeline/surfaces.h"
#include "viewer/inspector/form_line.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"
#include "viewer/workspace.h"

#include <QBoxLayout>

#include <utility>

namespace orrery {

QString describeModelSize(const Workspace& workspace, const Path& top) {
    const Tableau tableau = workspace.playback()->timeline->at(std::nullopt);
    const std::size_t first = workspace.occurrences().find(top);
    Bounds bounds = visibleExtent(tableau, first).bounds;
    if (bounds.isEmpty()) // A bare skeleton.
        for (std::size_t index = first; index < workspace.occurrences()[first].end; ++index)
            bounds.add(tableau.placements[index].pose.position);
    const bool isSmall = largest(bounds.size()) < 0.1;
    const Vec3 size = bounds.size() * (isSmall ? 1000.0 : 1.0);
    const int decimals = largest(size) < 10 ? 2 : largest(size) < 100 ? 1 : 0;
    return toQt(fmt::format("{} × {} × {} {}", formatNumber(size.x, decimals), formatNumber(size.y, decimals),
                            formatNumber(size.z, decimals), isSmall ? "mm" : "m"));
}

SourceSection::SourceSection(Workspace& workspace)
    : workspace_(workspace), file_(new ElidedLabel("dim")), unit_(new SteadyComboBox), up_(new SteadyComboBox),
      size_(plainLabel({}, "dim")) {
    setObjectName("source");
    unit_->setObjectName("unit");
    unit_->setToolTip("The length of one of the file's units. Changing it imports the model again.");
    up_->setObjectName("up");
    up_->setToolTip("The file's axis that points up. Changing it imports the model again.");
    up_->addItems({"automatic", "X", "Y", "Z"});
    size_->setObjectName("size");
    size_->setToolTip("Width, height and depth, at rest");
    size_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QToolButton* other = linkButton("Change…", "Import it again from another file");
    other->setObjectName("change");

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    for (QWidget* line : {formLine("File", {file_, other}), formLine("Unit", {unit_}), formLine("Up", {up_}),
                          formLine("Size", {size_})})
        column->addWidget(line);

    connect(other, &QToolButton::clicked, this, [this] { emit otherFileRequested(Path(top_)); });
    for (QComboBox* box : {unit_, up_})
        connect(box, &QComboBox::activated, this, &SourceSection::takeChoice);
}

void SourceSection::refresh() {
    const Scene& scene = workspace_.scene();
    top_ = workspace_.selection().current();
    // Its fields import one model, so they would mislead about a selection of several.
    if (workspace_.selection().paths().size() != 1 || !scene.node(top_.back()).attributes.isSet(attr::sourceFile)) {
        top_.clear();
        shown_ = {};
        return;
    }
    const Node& top = scene.node(top_.back());
    const ModelSource source = ModelSource::of(top);
    const decltype(shown_) now(top_, source, top.get(attr::scale), top.get(attr::rotation), scene.versions().topology);
    if (std::exchange(shown_, now) == now)
        return;
    file_->setFullText(source.file);
    showUnit(source);
    up_->setCurrentIndex(static_cast<int>(source.up));
    size_->setText(describeModelSize(workspace_, top_));
}

void SourceSection::dropChoice() {
    shown_ = {};
    refresh();
}

void SourceSection::showUnit(const ModelSource& source) {
    unit_->clear();
    unit_->addItem("automatic", 0.0);
    for (const auto& [name, metres] : {std::pair("millimetres", 0.001),
                                       {"centimetres", 0.01},
                                       {"inches", 0.0254},
                                       {"feet", 0.3048},
                                       {"metres", 1.0},
                                       {"kilometres", 1000.0}})
        unit_->addItem(name, metres);
    if (unit_->findData(source.unit) < 0)
        unit_->addItem(toQt(formatNumber(source.unit, 9)) + " m", source.unit);
    unit_->setCurrentIndex(unit_->findData(source.unit));
}

void SourceSection::takeChoice() {
    const ModelSource known = std::get<ModelSource>(shown_);
    emit importRequested(Path(top_),
                         {known.file, unit_->currentData().toDouble(), static_cast<UpAxis>(up_->currentIndex())});
}

} // namespace orrery
