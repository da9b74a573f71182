#pragma once

#include "viewer/workspace.h"

#include <QAbstractItemModel>
#include <QItemSelection>

#include <unordered_set>

namespace orrery {

/// The workspace's hierarchy under three sections: scene, cameras and lights. A row is a path. Rows are made when a
/// view first asks for them, and an edit changes only the rows that differ.
class HierarchyModel : public QAbstractItemModel {
    Q_OBJECT
public:
    explicit HierarchyModel(Workspace& workspace);
    ~HierarchyModel() override;

    /// Keeps the nodes whose name has this text in any letter case, and their ancestors.
    void setFilter(const QString& text);
    bool matchesFilter(const Node& node) const;
    /// The first row that matches, in the order of the hierarchy; empty if none does.
    Path firstMatch() const;

    /// Empty for a section.
    static Path pathOf(const QModelIndex& index);
    /// Null for a section.
    const Node* nodeOf(const QModelIndex& index) const;
    /// Invalid if the path has no row.
    QModelIndex indexOf(const Path& path) const;
    /// The rows of the selected paths, as at most `mostRuns` runs of neighbours.
    QItemSelection rowsOf(const Selection& selection, qsizetype mostRuns) const;
    QModelIndex sceneSection() const { return index(0, 0, {}); }
    /// True while rows come and go, which also changes a view's selection.
    bool isUpdating() const { return isUpdating_; }

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void renameRequested(const orrery::Path& path, const QString& name);
    /// Rows may have come, gone, moved or been renamed.
    void updated();

private:
    struct Row;
    using Rows = std::vector<std::unique_ptr<Row>>;

    Row& rowAt(const QModelIndex& index) const;
    QModelIndex indexOf(const Row& row) const;
    Rows& childrenOf(Row& row) const;
    std::vector<Path> wantedBelow(const Row& row) const;
    void addSelectedRuns(Row& parent, const Selection& selection, QItemSelection& runs) const;
    void readScene();
    void follow(const SceneDiff& diff);
    void rebuild();
    void update(bool rowsMayDiffer, const std::vector<NodeId>& renamed);
    void removeUnwanted(Row& row, const std::map<Path, int>& wanted);
    void reorder(Row& row, const std::map<Path, int>& wanted);
    void insertMissing(Row& row, std::vector<Path> wanted);

    Workspace& workspace_;
    std::unique_ptr<Row> top_;
    Scene scene_;
    hierarchy::Sections sections_;
    QString filter_;
    std::unordered_set<NodeId> kept_;
    bool isUpdating_ = false;
};

} // namespace orrery
