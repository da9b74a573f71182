#pragma once

#include "engine/io/importer/robots/xml.h"

namespace orrery::robots {

/// Collects what a file says and its scene does not, for one warning.
class LeftOut {
public:
    /// The attributes that are read, between spaces, by the tag of each element that is. `*` stands for the element and
    /// all that it holds.
    using Subset = std::map<std::string_view, std::string>;

    void add(std::string what);
    /// Every element and attribute at and below `top` that is not in the subset.
    void addUnread(const Element& top, const Subset& subset);
    void tell(ModelDraft& draft) const;

private:
    std::set<std::string> things_;
    std::map<std::string, std::set<std::string>> attributes_; // By tag.
};

} // namespace orrery::robots
