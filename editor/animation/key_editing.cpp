#include "editor/animation/key_editing.h"

#include "engine/scene/attributes/transform.h"

#include <algorithm>
#include <unordered_set>

namespace orrery {
namespace {

constexpr double duplicateGap = 0.5; // Seconds.

} // namespace

KeyEditing::KeyEditing(Document& document) : document_(document) {
    Workspace& workspace = document.workspace();
    connect(&workspace, &Workspace::sceneChanged, this, &KeyEditing::refresh);
    connect(&workspace.selection(), &Selection::changed, this, &KeyEditing::refresh);
    connect(&workspace, &Workspace::sceneReplaced, this, [this] { select({}); });
}

const std::vector<TrackRow>& KeyEditing::rows() const {
    if (!rows_)
        rows_ = trackRows(document_.workspace().occurrences(), document_.workspace().selectedOccurrences());
    return *rows_;
}

bool KeyEditing::isSelected(const KeyRef& key) const {
    return std::ranges::binary_search(selection_, key, std::less<>());
}

void KeyEditing::select(std::vector<KeyRef> keys) {
    if (!keys.empty()) {
        std::unordered_set<NodeId> shown;
        for (const TrackRow& row : rows())
            shown.insert(row.node);
        std::erase_if(keys,
                      [&](const KeyRef& key) { return !shown.contains(key.node) || !findKey(document_.scene(), key); });
    }
    for (KeyRef& key : keys)
        key.time = findKey(document_.scene(), key)->time;
    std::ranges::sort(keys, std::less<>());
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    if (keys == selection_)
        return;
    selection_ = std::move(keys);
    emit selectionChanged();
}

void KeyEditing::apply(const QString& label, const Result<KeysEdited>& edited) {
    if (document_.apply(label, edited.map([](const KeysEdited& keys) { return keys.scene; })))
        select(edited->selection);
}

void KeyEditing::preview(const Result<KeysEdited>& edited) {
    document_.preview(edited.map([](const KeysEdited& keys) { return keys.scene; }));
    if (edited)
        select(edited->selection);
}

void KeyEditing::insert(const TrackRow& row, double time) {
    std::vector<const AttributeInfo*> attributes;
    for (const Track& track : tracksOf(document_.scene(), row))
        attributes.push_back(track.attribute);
    if (attributes.empty())
        attributes = {&attr::position, &attr::rotation, &attr::scale};
    apply(tr("Add key"), insertKeys(document_.scene(), {&row.node, 1}, attributes, time));
}

void KeyEditing::remove() {
    apply(tr("Delete keys"), removeKeys(document_.scene(), selection_));
}

void KeyEditing::copy() {
    if (!selection_.empty())
        clip_ = copyKeys(document_.scene(), selection_);
}

void KeyEditing::cut() {
    copy();
    apply(tr("Cut keys"), removeKeys(document_.scene(), selection_));
}

void KeyEditing::paste() {
    std::vector<NodeId> targets = document_.selectedNodes();
    // Keys of a descendant go back to it, and not onto the group that was selected to show it.
    const auto isShownSource = [&](const TrackRow& row) {
        return clip_.tracks.contains(row.node) && std::ranges::find(targets, row.node) == targets.end();
    };
    if (std::ranges::any_of(rows(), isShownSource))
        targets.clear();
    const Playhead& playhead = document_.workspace().playhead();
    apply(tr("Paste keys"), pasteKeys(document_.scene(), clip_, playhead.nearestFrame(playhead.time()), targets));
}

void KeyEditing::duplicate() {
    if (selection_.empty())
        return;
    const Playhead& playhead = document_.workspace().playhead();
    const auto [first, last] = std::ranges::minmax(selection_, {}, &KeyRef::time);
    double time = playhead.nearestFrame(playhead.time());
    if (time == playhead.nearestFrame(first.time))
        time = playhead.nearestFrame(last.time + duplicateGap);
    apply(tr("Duplicate keys"), pasteKeys(document_.scene(), copyKeys(document_.scene(), selection_), time));
}

void KeyEditing::setEase(Ease ease) {
    apply(tr("Set ease"), orrery::setEase(document_.scene(), selection_, ease));
}

void KeyEditing::resetTangents() {
    Result<KeysEdited> edited = KeysEdited{document_.scene()};
    for (const KeyRef& ref : selection_)
        if (const Key& key = *findKey(document_.scene(), ref); edited && (key.inTangent || key.outTangent))
            edited = setTangents(edited->scene, ref, std::nullopt, std::nullopt);
    if (edited)
        edited->selection = selection_;
    apply(tr("Automatic tangents"), edited);
}

void KeyEditing::refresh() {
    rows_.reset();
    emit rowsChanged();
    select(selection_);
}

} // namespace orrery
