#pragma once

#include <QObject>

#include <functional>
#include <optional>
#include <vector>

namespace orrery {

/// Finds the next miss for one pair of commands, among all that make queries.
class MissSearch : public QObject {
    Q_OBJECT
public:
    struct Miss {
        double time = 0;
        std::function<void()> show; // Goes there, and gives the reason.
    };
    /// How much the user seems to mean a source. Only those with the highest claim are searched.
    enum class Claim : std::uint8_t { None, Present, InPanel, Selected };
    struct Source {
        std::function<Claim()> claim;
        std::function<std::optional<Miss>(bool forwards)> find;
    };

    void add(Source source) { sources_.push_back(std::move(source)); }
    bool hasQueries() const { return highestClaim() != Claim::None; }
    bool isOfSelection() const { return highestClaim() == Claim::Selected; }
    /// Where the nearest run of misses starts after the playhead, or before it.
    std::optional<Miss> nearest(bool forwards) const;

private:
    Claim highestClaim() const;

    std::vector<Source> sources_;
};

} // namespace orrery
