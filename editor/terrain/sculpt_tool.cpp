#include "editor/terrain/sculpt_tool.h"

#include "editor/terrain/brush_cursor.h"
#include "engine/authoring/physics/terrain.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/terrain.h"
#include "engine/timeline/surfaces.h"
#include "viewer/commands/keymap.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"

#include <QKeyEvent>

namespace orrery {
namespace {

constexpr double pixelsBetweenAims = 2;

bool flips(Qt::KeyboardModifiers modifiers) {
    return modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
}

/// Whether it differs enough from the dab before it, and from every earlier one at all.
bool isWorthAdding(const Dab& dab, const std::vector<Dab>& dabs) {
    if (dabs.empty() || dabs.back().solid != dab.solid)
        return true;
    return distance(Vec3(dab.centre), Vec3(dabs.back().centre)) >= dab.radius / 2.0 &&
           std::ranges::none_of(dabs, [&](const Dab& earlier) { return earlier == dab; });
}

} // namespace

SculptTool::SculptTool(Document& document, Viewport& viewport) : document_(document), viewport_(viewport) {
    connect(&brush_, &Brush::changed, this, &SculptTool::repaintNeeded);
    connect(&document.workspace(), &Workspace::sceneChanged, this, &SculptTool::findTerrain);
    viewport.installEventFilter(this);
    findTerrain();
}

QString SculptTool::hint() const {
    const QString smaller = shortcutText("terrain.smaller_brush");
    const QString larger = shortcutText("terrain.larger_brush");
    const QString sizing =
        smaller.isEmpty() || larger.isEmpty() ? "" : smaller + " and " + larger + " size the brush; ";
    return "Drag over terrain to sculpt it. Ctrl or Shift swaps Add and Remove; " + sizing + "Esc cancels.";
}

void SculptTool::hover(const Pointer& pointer) {
    pointer_ = pointer.at;
    brush_.setFlipped(flips(pointer.modifiers));
    emit repaintNeeded();
}

void SculptTool::press(const Pointer& pointer) {
    hover(pointer);
    drag(pointer);
}

void SculptTool::drag(const Pointer& pointer) {
    const Vec2 from = pointer_.value_or(pointer.at);
    hover(pointer);
    if (!sweep_) {
        auto target = targetAt(viewport_.picture(), pointer.at);
        if (!target)
            return;
        document_.beginGesture("Sculpt");
        if (!target->isLocked)
            document_.workspace().selection().set({target->path});
        sweep_ = Sweep{*std::move(target), {}};
    }
    sweepAlong(*sweep_, from, pointer.at);
}

void SculptTool::release(const Pointer& /*pointer*/) {
    if (std::exchange(sweep_, std::nullopt))
        document_.endGesture();
    emit repaintNeeded();
}

void SculptTool::cancel() {
    if (std::exchange(sweep_, std::nullopt))
        document_.cancelGesture();
    emit repaintNeeded();
}

void SculptTool::paint(QPainter& painter, const Picture& picture) {
    if (!pointer_)
        return;
    const auto target = sweep_ ? sweep_->target : targetAt(picture, *pointer_);
    if (!target)
        return;
    if (target->isLocked) {
        const QString text = "Locked";
        drawTag(painter, keptInView(tagBox(text, *pointer_ - Vec2(0, 22)), picture.view), text, theme().keyed);
    } else if (const auto dab = dabAt(*target, picture.view.lineThrough(*pointer_))) {
        paintBrushCursor(painter, picture.view, target->frame, *dab, dab->solid ? theme().accent : theme().error);
    }
}

bool SculptTool::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::KeyPress || type == QEvent::KeyRelease) {
        brush_.setFlipped(flips(static_cast<QKeyEvent*>(event)->modifiers()));
    } else if (type == QEvent::Leave || type == QEvent::MouseButtonPress) {
        // A press that is not for this tool turns the view, and no hover follows until it is over.
        pointer_.reset();
        brush_.setFlipped(false);
        emit repaintNeeded();
    }
    return false;
}

std::optional<SculptTool::Target> SculptTool::targetAt(const Picture& picture, const Vec2& pixel) {
    const Tableau& tableau = picture.moment->tableau;
    const Occurrences& occurrences = tableau.timeline->occurrences();
    for (const SurfaceHit& hit : picture.surfacesAt(pixel)) {
        const Node& node = *occurrences[hit.occurrence].node;
        if (node.type == NodeType::Terrain)
            return Target{occurrences.pathOf(hit.occurrence), tableau.timeline->voxelsOf(hit.occurrence),
                          tableau.placements[hit.occurrence].child({.scale = Vec3(node.get(attr::terrainVoxelSize))}),
                          occurrences.inherits(hit.occurrence, attr::locked)};
    }
    return std::nullopt;
}

std::optional<Dab> SculptTool::dabAt(const Target& target, const Line& sight) const {
    const auto face = firstFace(*target.voxels, target.frame.toLocal(sight));
    if (!face)
        return std::nullopt;
    return Dab{brush_.adds() ? face->empty : face->solid, brush_.radius(), brush_.adds()};
}

void SculptTool::sweepAlong(Sweep& sweep, const Vec2& from, const Vec2& to) {
    const View view = viewport_.view();
    const std::size_t before = sweep.dabs.size();
    const int aims = 1 + static_cast<int>(distance(from, to) / pixelsBetweenAims);
    for (int aim = 1; aim <= aims; ++aim) {
        const auto dab = dabAt(sweep.target, view.lineThrough(mix(from, to, static_cast<double>(aim) / aims)));
        if (dab && isWorthAdding(*dab, sweep.dabs))
            sweep.dabs.push_back(*dab);
    }
    if (sweep.dabs.size() > before)
        document_.preview(sculpt(document_.gestureStart(), sweep.target.path, sweep.dabs));
}

void SculptTool::findTerrain() {
    const Timeline& timeline = *document_.workspace().playback()->timeline;
    hasTerrain_ = std::ranges::any_of(timeline.actors(), [&](std::size_t index) {
        return timeline.occurrences()[index].node->type == NodeType::Terrain;
    });
}

} // namespace orrery
