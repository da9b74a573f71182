#pragma once

#include "engine/analysis/path_names.h"
#include "engine/capture/growth.h"
#include "engine/playback/playback.h"
#include "engine/scene/attributes/settings.h"
#include "viewer/analysis/renumbering.h"
#include "viewer/analysis/scan_runner.h"

#include <QAbstractTableModel>

#include <deque>
#include <utility>
#include <vector>

namespace orrery {

/// What a ScanTable has whatever its rows are, since a template can have no signals.
class ScanTableBase : public QAbstractTableModel {
    Q_OBJECT
public:
    struct Heading {
        const char* title;
        bool isNumber = false;
    };

    explicit ScanTableBase(std::vector<Heading> headings) : headings_(std::move(headings)) {}

    /// Later rows are dimmed.
    void setTime(double time) { time_ = time; }

    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(headings_.size());
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
            return {};
        const Heading& heading = headings_[static_cast<std::size_t>(section)];
        if (role == Qt::TextAlignmentRole)
            return int(Qt::AlignVCenter | (heading.isNumber ? Qt::AlignRight : Qt::AlignLeft));
        return role == Qt::DisplayRole ? heading.title : QVariant();
    }

signals:
    /// After each piece of work, whether it has added rows or not.
    void progressed();

protected:
    double time() const { return time_; }

private:
    std::vector<Heading> headings_;
    double time_ = 0;
};

/// What a scan finds in a playback, in order of time. Rows are added as they are recorded.
template <class Scan, class Filter, class Row>
class ScanTable : public ScanTableBase {
public:
    using ScanTableBase::ScanTableBase;

    /// If a capture has only grown since the last call, the rows stay until all the new ones are known.
    void list(const std::shared_ptr<const Playback>& playback, Filter filter) {
        const bool hasGrown = playback_ && grownSince(playback_->scene(), playback->scene());
        if (hasGrown)
            renumberAll(rows_, *playback_, *playback);
        else
            clear();
        playback_ = playback;
        names_ = std::make_unique<PathNames>(playback->occurrences());
        const double duration = playback->scene().settings().get(attr::duration);
        const auto scan = std::make_shared<Scan>(playback, duration, std::move(filter));
        const auto show = [this, hasGrown, scanned = playback](std::vector<Row> found) {
            renumberAll(found, *scanned, *playback_);
            append(std::span(found).subspan(hasGrown ? keepStartOf(found) : 0));
        };
        hasGrown ? runner_.follow(scan, show) : runner_.start(scan, show);
        emit progressed();
    }

    void clear() {
        runner_.stop();
        beginResetModel();
        rows_.clear();
        names_.reset();
        playback_.reset();
        endResetModel();
    }

    bool isListing() const { return runner_.isRunning(); }
    const Row& rowAt(int row) const { return rows_[static_cast<std::size_t>(row)]; }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid())
            return {};
        return role == Qt::TextAlignmentRole ? headerData(index.column(), Qt::Horizontal, role)
                                             : cell(rowAt(index.row()), index.column(), role);
    }

protected:
    virtual QVariant cell(const Row& row, int column, int role) const = 0;
    virtual void renumber(Row& row, Renumbering& numbers) const = 0;

    const std::deque<Row>& rows() const { return rows_; }
    /// These two are for while there are rows.
    const Playback& playback() const { return *playback_; }
    PathNames& names() const { return *names_; }

private:
    void renumberAll(auto& rows, const Playback& from, const Playback& to) const {
        if (Renumbering numbers(from, to); numbers.isNeeded())
            for (Row& row : rows)
                renumber(row, numbers);
    }

    /// Removes the rows from the first time at which the whole list differs, and gives how many are left.
    std::size_t keepStartOf(const std::vector<Row>& whole) {
        auto differing = std::ranges::mismatch(rows_, whole, {}, &Row::time, &Row::time).in2;
        if (differing != whole.end())
            differing = std::ranges::lower_bound(whole.begin(), differing, differing->time, {}, &Row::time);
        const auto kept = static_cast<int>(differing - whole.begin());
        if (kept < rowCount()) {
            beginRemoveRows({}, kept, rowCount() - 1);
            rows_.erase(rows_.begin() + kept, rows_.end());
            endRemoveRows();
        }
        return rows_.size();
    }

    void append(std::span<const Row> found) {
        if (!found.empty()) {
            beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(found.size()) - 1);
            rows_.insert(rows_.end(), found.begin(), found.end());
            endInsertRows();
        }
        emit progressed();
    }

    std::shared_ptr<const Playback> playback_;
    std::unique_ptr<PathNames> names_;
    std::deque<Row> rows_;
    ScanRunner runner_;
};

} // namespace orrery
