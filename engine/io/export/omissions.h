#pragma once

#include "engine/scene/hierarchy/occurrences.h"

#include <functional>
#include <set>

namespace orrery::exporting {

/// What a file cannot hold, as one warning for each cause that names the first few culprits.
class Omissions {
public:
    explicit Omissions(const Occurrences& occurrences) : occurrences_(occurrences) {}

    void note(std::string_view cause, std::size_t occurrence);
    void note(std::string_view cause, const Material& material);
    /// Of the scene as a whole.
    void noteOfScene(std::string_view cause);
    Warnings warnings() const;

private:
    struct Entry {
        std::string cause;
        std::set<const void*> culprits;
        std::vector<std::string> names;
    };

    void note(std::string_view cause, const void* culprit, const std::function<std::string()>& name);

    const Occurrences& occurrences_;
    std::vector<Entry> entries_;
};

} // namespace orrery::exporting
