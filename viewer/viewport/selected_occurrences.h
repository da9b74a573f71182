#pragma once

#include "viewer/render/picture.h"

namespace orrery {

/// Whether an occurrence or one of its ancestors is selected.
class SelectedOccurrences {
public:
    explicit SelectedOccurrences(const Picture& picture);

    bool contains(std::size_t occurrence) const;

private:
    const Occurrences& occurrences_;
    std::vector<std::size_t> tops_;
};

} // namespace orrery
