#include "viewer/hierarchy/hierarchy_model.h"

#include "engine/scene/attributes/node.h"
#include "engine/scene/hierarchy/paths.h"
#include "viewer/qt_text.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <set>

namespace orrery {

struct HierarchyModel::Row {
    Row* parent = nullptr;
    int position = 0;
    Path steps; // What it adds to its parent's path: one node, or in the camera and light sections a whole path.
    bool isPopulated = false;
    Rows children;

    bool isSection() const { return parent && steps.empty(); }
    void renumber(std::size_t from) {
        for (std::size_t i = from; i < children.size(); ++i)
            children[i]->position = static_cast<int>(i);
    }
};

namespace {

constexpr std::array sectionTitles{"Scene", "Cameras", "Lights"};

} // namespace

HierarchyModel::HierarchyModel(Workspace& workspace) : workspace_(workspace) {
    rebuild();
    connect(&workspace, &Workspace::sceneChanged, this, &HierarchyModel::follow);
    connect(&workspace, &Workspace::sceneReplaced, this, &HierarchyModel::rebuild);
    connect(&workspace, &Workspace::componentsChanged, this, [this] { update(true, {}); });
}

HierarchyModel::~HierarchyModel() = default;

void HierarchyModel::setFilter(const QString& text) {
    if (std::exchange(filter_, text) != text)
        rebuild();
}

bool HierarchyModel::matchesFilter(const Node& node) const {
    return !filter_.isEmpty() && toQt(node.name).contains(filter_, Qt::CaseInsensitive);
}

Path HierarchyModel::firstMatch() const {
    for (int section = 0; section < rowCount({}); ++section)
        for (QModelIndex row = index(0, 0, index(section, 0, {})); row.isValid(); row = index(0, 0, row))
            if (const Node* node = nodeOf(row); node && matchesFilter(*node))
                return pathOf(row);
    return {};
}

Path HierarchyModel::pathOf(const QModelIndex& index) {
    Path path;
    for (const auto* row = static_cast<const Row*>(index.internalPointer()); row; row = row->parent)
        path.insert(path.end(), row->steps.rbegin(), row->steps.rend());
    std::ranges::reverse(path);
    return path;
}

const Node* HierarchyModel::nodeOf(const QModelIndex& index) const {
    const Row& row = rowAt(index);
    return row.steps.empty() ? nullptr : scene_.find(row.steps.back());
}

QModelIndex HierarchyModel::indexOf(const Path& path) const {
    for (const auto& section : top_->children) {
        Row* row = section.get();
        for (auto rest = std::span(path); row && !rest.empty();) {
            const Rows& rows = childrenOf(*row);
            const auto next = std::ranges::find_if(rows, [&](const auto& child) {
                return child->steps.size() <= rest.size() &&
                       std::ranges::equal(child->steps, rest.first(child->steps.size()));
            });
            row = next == rows.end() ? nullptr : next->get();
            rest = rest.subspan(row ? row->steps.size() : 0);
        }
        if (row)
            return indexOf(*row);
    }
    return {};
}

QItemSelection HierarchyModel::rowsOf(const Selection& selection, qsizetype mostRuns) const {
    // Finding one row scans its siblings, so for many it is quicker to ask each sibling once.
    constexpr std::size_t mostFoundSingly = 8;
    QItemSelection runs;
    if (selection.paths().size() <= mostFoundSingly) {
        for (const Path& path : selection.paths())
            if (const QModelIndex row = indexOf(path); row.isValid())
                runs.select(row, row);
        return runs;
    }
    std::set<Path> parents;
    for (const Path& path : selection.paths()) {
        const auto [parent, isNew] = parents.emplace(path.begin(), path.end() - 1);
        if (isNew && parent->empty())
            for (const auto& section : top_->children)
                addSelectedRuns(*section, selection, runs);
        else if (const QModelIndex row = isNew ? indexOf(*parent) : QModelIndex(); row.isValid())
            addSelectedRuns(rowAt(row), selection, runs);
        if (runs.size() >= mostRuns) {
            runs.resize(mostRuns);
            break;
        }
    }
    return runs;
}

void HierarchyModel::addSelectedRuns(Row& parent, const Selection& selection, QItemSelection& runs) const {
    Path path = pathOf(indexOf(parent));
    path.emplace_back();
    const auto isSelected = [&](const auto& child) {
        path.back() = child->steps.back();
        return child->steps.size() == 1 && selection.contains(path);
    };
    const Rows& rows = childrenOf(parent);
    for (auto first = std::ranges::find_if(rows, isSelected); first != rows.end();) {
        const auto end = std::find_if_not(first, rows.end(), isSelected);
        runs.select(indexOf(**first), indexOf(**(end - 1)));
        first = std::find_if(end, rows.end(), isSelected);
    }
}

QModelIndex HierarchyModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? indexOf(*childrenOf(rowAt(parent))[static_cast<std::size_t>(row)])
                                         : QModelIndex();
}

QModelIndex HierarchyModel::parent(const QModelIndex& child) const {
    return child.isValid() ? indexOf(*rowAt(child).parent) : QModelIndex();
}

int HierarchyModel::rowCount(const QModelIndex& parent) const {
    return static_cast<int>(childrenOf(rowAt(parent)).size());
}

QVariant HierarchyModel::data(const QModelIndex& index, int role) const {
    if (rowAt(index).isSection())
        return role == Qt::DisplayRole ? sectionTitles[static_cast<std::size_t>(index.row())] : QVariant();
    const Node* node = nodeOf(index);
    if (node && (role == Qt::DisplayRole || role == Qt::EditRole))
        return toQt(node->name);
    if (role != Qt::ToolTipRole || !node || !scene_.contains(pathOf(index)))
        return {};
    const Path path = pathOf(index);
    const std::size_t parents = scene_.parentsOf(node->id).size();
    return plainTip(
        toQt(fmt::format("{}\nWorld {}{}", formatPath(scene_, path), worldName(scene_, worldAt(scene_, path)),
                         parents > 1 ? fmt::format("\nShared by {} parents", parents) : "")));
}

Qt::ItemFlags HierarchyModel::flags(const QModelIndex& index) const {
    if (!index.isValid())
        return {};
    return rowAt(index).isSection() ? Qt::ItemIsEnabled : Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable;
}

bool HierarchyModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const Node* node = nodeOf(index);
    if (!node || role != Qt::EditRole)
        return false;
    emit renameRequested(pathOf(index), value.toString());
    return true;
}

HierarchyModel::Row& HierarchyModel::rowAt(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<Row*>(index.internalPointer()) : *top_;
}

QModelIndex HierarchyModel::indexOf(const Row& row) const {
    return row.parent ? createIndex(row.position, 0, &row) : QModelIndex();
}

HierarchyModel::Rows& HierarchyModel::childrenOf(Row& row) const {
    if (!std::exchange(row.isPopulated, true)) {
        for (Path& steps : wantedBelow(row))
            row.children.push_back(std::make_unique<Row>(Row{&row, 0, std::move(steps)}));
        row.renumber(0);
    }
    return row.children;
}

std::vector<Path> HierarchyModel::wantedBelow(const Row& row) const {
    if (!row.parent)
        return std::vector<Path>(sectionTitles.size());
    std::vector<Path> wanted;
    if (row.isSection())
        wanted = *std::array{&sections_.roots, &sections_.cameras,
                             &sections_.lights}[static_cast<std::size_t>(row.position)];
    else if (scene_.find(row.steps.back()))
        for (const NodeId child : hierarchy::children(scene_, row.steps.back(), workspace_.components()))
            wanted.push_back({child});
    if (!filter_.isEmpty())
        std::erase_if(wanted, [&](const Path& steps) { return !kept_.contains(steps.back()); });
    return wanted;
}

void HierarchyModel::readScene() {
    scene_ = workspace_.scene();
    sections_ = hierarchy::sections(workspace_.occurrences(), workspace_.components());
    kept_.clear();
    if (filter_.isEmpty())
        return;
    std::vector<NodeId> pending;
    scene_.nodes().forEach([&](const Node& node) {
        if (matchesFilter(node))
            pending.push_back(node.id);
    });
    kept_.reserve(pending.size());
    while (!pending.empty()) {
        const NodeId id = pending.back();
        pending.pop_back();
        const bool isListed =
            workspace_.components() == hierarchy::Components::Shown || !scene_.node(id).get(attr::component);
        if (isListed && kept_.insert(id).second)
            pending.insert(pending.end(), scene_.parentsOf(id).begin(), scene_.parentsOf(id).end());
    }
}

void HierarchyModel::follow(const SceneDiff& diff) {
    bool rowsMayDiffer = diff.impact.topology;
    std::vector<NodeId> renamed;
    for (const NodeId id : diff.changed) {
        const Node& before = scene_.node(id);
        const Node& now = workspace_.scene().node(id);
        rowsMayDiffer |= before.get(attr::component) != now.get(attr::component);
        if (before.name != now.name)
            renamed.push_back(id);
    }
    if (rowsMayDiffer || !renamed.empty())
        update(rowsMayDiffer || !filter_.isEmpty(), renamed);
    else
        scene_ = workspace_.scene();
}

void HierarchyModel::rebuild() {
    {
        const QScopedValueRollback updating(isUpdating_, true);
        beginResetModel();
        readScene();
        top_ = std::make_unique<Row>();
        childrenOf(*top_);
        endResetModel();
    }
    emit updated();
}

void HierarchyModel::update(bool rowsMayDiffer, const std::vector<NodeId>& renamed) {
    isUpdating_ = true;
    if (rowsMayDiffer)
        readScene();
    else
        scene_ = workspace_.scene();
    const std::unordered_set<NodeId> redrawn(renamed.begin(), renamed.end());
    for (std::vector<Row*> pending{top_.get()}; !pending.empty();) {
        Row& row = *pending.back();
        pending.pop_back();
        if (rowsMayDiffer && row.parent) {
            std::vector<Path> wanted = wantedBelow(row);
            if (!std::ranges::equal(wanted, row.children, {}, {}, &Row::steps)) {
                std::map<Path, int> positions;
                for (const Path& steps : wanted)
                    positions.emplace(steps, positions.size());
                removeUnwanted(row, positions);
                reorder(row, positions);
                insertMissing(row, std::move(wanted));
            }
        }
        const auto isRedrawn = [&](const auto& child) {
            return !child->isSection() && redrawn.contains(child->steps.back());
        };
        if (std::ranges::any_of(row.children, isRedrawn))
            emit dataChanged(indexOf(*row.children.front()), indexOf(*row.children.back()));
        for (const auto& child : row.children)
            if (child->isPopulated)
                pending.push_back(child.get());
    }
    isUpdating_ = false;
    emit updated();
}

void HierarchyModel::removeUnwanted(Row& row, const std::map<Path, int>& wanted) {
    const auto isWanted = [&](int position) {
        return wanted.contains(row.children[static_cast<std::size_t>(position)]->steps);
    };
    for (int last = static_cast<int>(row.children.size()) - 1; last >= 0; --last) {
        if (isWanted(last))
            continue;
        int first = last;
        while (first > 0 && !isWanted(first - 1))
            --first;
        beginRemoveRows(indexOf(row), first, last);
        row.children.erase(row.children.begin() + first, row.children.begin() + last + 1);
        row.renumber(static_cast<std::size_t>(first));
        endRemoveRows();
        last = first;
    }
}

void HierarchyModel::reorder(Row& row, const std::map<Path, int>& wanted) {
    const auto place = [&](const auto& child) { return wanted.at(child->steps); };
    if (std::ranges::is_sorted(row.children, {}, place))
        return;
    emit layoutAboutToBeChanged();
    std::ranges::sort(row.children, {}, place);
    row.renumber(0);
    for (const QModelIndex& held : persistentIndexList())
        changePersistentIndex(held, indexOf(rowAt(held)));
    emit layoutChanged();
}

void HierarchyModel::insertMissing(Row& row, std::vector<Path> wanted) {
    for (std::size_t first = 0; first < wanted.size(); ++first) {
        Rows added;
        for (std::size_t next = first;
             next < wanted.size() && (first == row.children.size() || wanted[next] != row.children[first]->steps);
             ++next)
            added.push_back(std::make_unique<Row>(Row{&row, 0, std::move(wanted[next])}));
        if (added.empty())
            continue;
        beginInsertRows(indexOf(row), static_cast<int>(first), static_cast<int>(first + added.size() - 1));
        row.children.insert(row.children.begin() + std::ptrdiff_t(first), std::move_iterator(added.begin()),
                            std::move_iterator(added.end()));
        row.renumber(first);
        endInsertRows();
        first += added.size();
    }
}

} // namespace orrery
