#include "viewer/viewport/selected_occurrences.h"

namespace orrery {

SelectedOccurrences::SelectedOccurrences(const Picture& picture)
    : occurrences_(picture.moment->playback->occurrences()), tops_(picture.outlined) {
    std::ranges::sort(tops_);
}

bool SelectedOccurrences::contains(std::size_t occurrence) const {
    for (; occurrence != noIndex && !tops_.empty(); occurrence = occurrences_[occurrence].parent)
        if (std::ranges::binary_search(tops_, occurrence))
            return true;
    return false;
}

} // namespace orrery
