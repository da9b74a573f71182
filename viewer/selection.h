#pragma once

#include "engine/core/ids.h"

#include <QObject>

#include <functional>
#include <utility>

namespace orrery {

/// The paths that every panel shows as selected, in the order that they were chosen.
class Selection : public QObject {
    Q_OBJECT
public:
    explicit Selection(std::function<bool(const Path&)> exists) : exists_(std::move(exists)) {}

    const std::vector<Path>& paths() const { return paths_; }
    bool isEmpty() const { return paths_.empty(); }
    bool contains(const Path& path) const;
    /// The last one chosen, or the empty path.
    Path current() const { return paths_.empty() ? Path() : paths_.back(); }

    /// Drops repeats, empty paths and those that have gone, as one in a menu or a notice may have. False for no change.
    bool set(std::vector<Path> paths);
    void toggle(const Path& path);

signals:
    void changed();

private:
    std::function<bool(const Path&)> exists_;
    std::vector<Path> paths_;
    std::vector<std::pair<std::uint64_t, std::size_t>> byHash_; // Sorted, with each path's place in `paths_`.
};

} // namespace orrery
