#include "engine/physics/solver/block_matrix.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>

namespace orrery::rigid {
namespace {

double dot6(const Vec6& a, const Vec6& b) {
    return (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5]);
}

/// Leaves the lower triangle, with the inverses of its diagonal.
void factorBlock(Mat6& block) {
    for (std::size_t row = 0; row < 6; ++row) {
        for (std::size_t column = 0; column <= row; ++column) {
            double rest = block[row][column];
            for (std::size_t inner = 0; inner < column; ++inner)
                rest -= block[row][inner] * block[column][inner];
            // Rounding can eat a pivot whole.
            block[row][column] = column < row ? rest * block[column][column]
                                              : 1 / std::sqrt(std::max(rest, 1e-15 * std::abs(block[row][row])));
        }
    }
}

void substituteForwards(const Mat6& lower, Vec6& values) {
    for (std::size_t row = 0; row < 6; ++row) {
        double rest = values[row];
        for (std::size_t column = 0; column < row; ++column)
            rest -= lower[row][column] * values[column];
        values[row] = rest * lower[row][row];
    }
}

void substituteBackwards(const Mat6& lower, Vec6& values) {
    for (std::size_t row = 6; row-- > 0;) {
        values[row] *= lower[row][row];
        for (std::size_t column = 0; column < row; ++column)
            values[column] -= lower[row][column] * values[row];
    }
}

/// Less `left` times the transpose of `right`.
void subtractProduct(Mat6& target, const Mat6& left, const Mat6& right) {
    for (std::size_t row = 0; row < 6; ++row)
        for (std::size_t column = 0; column < 6; ++column)
            target[row][column] -= dot6(left[row], right[column]);
}

} // namespace

/// The node with the fewest neighbours goes first, and links them all.
bool BlockMatrix::arrange(std::size_t size, std::span<const Link> links, std::size_t mostCost) {
    neighbours_.resize(std::max(neighbours_.size(), size));
    for (std::vector<Index>& list : std::span(neighbours_).first(size))
        list.clear();
    for (const auto& [a, b] : links) {
        neighbours_[a].push_back(b);
        neighbours_[b].push_back(a);
    }
    queue_.clear();
    const auto enqueue = [&](Index node) {
        queue_.emplace_back(neighbours_[node].size(), node);
        std::ranges::push_heap(queue_, std::greater());
    };
    for (Index node = 0; node < size; ++node) {
        std::vector<Index>& list = neighbours_[node];
        std::ranges::sort(list);
        list.erase(std::ranges::unique(list).begin(), list.end());
        enqueue(node);
    }

    places_.assign(size, nobody);
    nodes_.clear();
    cost_ = 0;
    while (nodes_.size() < size) {
        std::ranges::pop_heap(queue_, std::greater());
        const auto [degree, node] = queue_.back();
        queue_.pop_back();
        if (places_[node] != nobody || degree != neighbours_[node].size())
            continue;
        if ((cost_ += (degree + 1) * (degree + 2) / 2) > mostCost)
            return false;
        places_[node] = static_cast<Index>(nodes_.size());
        nodes_.push_back(node);
        for (const Index other : neighbours_[node]) {
            merged_.clear();
            std::ranges::set_union(neighbours_[other], neighbours_[node], std::back_inserter(merged_));
            std::erase_if(merged_, [&, gone = node](Index each) { return each == gone || each == other; });
            neighbours_[other].swap(merged_);
            enqueue(other);
        }
    }

    starts_.assign(1, 0);
    rows_.clear();
    for (const Index node : nodes_) {
        for (const Index other : neighbours_[node])
            rows_.push_back(places_[other]);
        std::sort(rows_.begin() + starts_.back(), rows_.end());
        starts_.push_back(static_cast<Index>(rows_.size()));
    }
    return true;
}

void BlockMatrix::clear() {
    diagonals_.assign(nodes_.size(), {});
    blocks_.assign(rows_.size(), {});
}

Mat6& BlockMatrix::between(Index later, Index earlier) {
    const Index column = places_[earlier];
    const auto row =
        std::lower_bound(rows_.begin() + starts_[column], rows_.begin() + starts_[column + 1], places_[later]);
    return blocks_[static_cast<std::size_t>(row - rows_.begin())];
}

void BlockMatrix::factor() {
    for (std::size_t column = 0; column < nodes_.size(); ++column) {
        const Index end = starts_[column + 1];
        factorBlock(diagonals_[column]);
        for (Index entry = starts_[column]; entry < end; ++entry)
            for (Vec6& row : blocks_[entry])
                substituteForwards(diagonals_[column], row);

        for (Index upper = starts_[column]; upper < end; ++upper) {
            subtractProduct(diagonals_[rows_[upper]], blocks_[upper], blocks_[upper]);
            Index target = starts_[rows_[upper]];
            for (Index lower = upper + 1; lower < end; ++lower) {
                while (rows_[target] != rows_[lower])
                    ++target;
                subtractProduct(blocks_[target], blocks_[lower], blocks_[upper]);
            }
        }
    }
}

void BlockMatrix::solve(std::span<Vec6> values) const {
    for (std::size_t column = 0; column < nodes_.size(); ++column) {
        Vec6& own = values[nodes_[column]];
        substituteForwards(diagonals_[column], own);
        for (Index entry = starts_[column]; entry < starts_[column + 1]; ++entry)
            for (std::size_t row = 0; row < 6; ++row)
                values[nodes_[rows_[entry]]][row] -= dot6(blocks_[entry][row], own);
    }
    for (std::size_t column = nodes_.size(); column-- > 0;) {
        Vec6 own = values[nodes_[column]];
        for (Index entry = starts_[column]; entry < starts_[column + 1]; ++entry)
            for (std::size_t row = 0; row < 6; ++row)
                for (std::size_t part = 0; part < 6; ++part)
                    own[part] -= blocks_[entry][row][part] * values[nodes_[rows_[entry]]][row];
        substituteBackwards(diagonals_[column], own);
        values[nodes_[column]] = own;
    }
}

} // namespace orrery::rigid
