#include "engine/script/authoring/name_index.h"

#include "engine/scene/hierarchy/path_step.h"
#include "engine/scene/hierarchy/paths.h"

namespace orrery::lua {

std::string NameIndex::format(const Path& path) {
    std::string text;
    std::optional<NodeId> parent;
    for (const NodeId id : path) {
        text += '/' + stepFor(hierarchy_.nameOf(id), familyOf(parent).ordinals.at(id));
        parent = id;
    }
    return text;
}

Path NameIndex::find(std::string_view text) {
    Path path;
    for (text.remove_prefix(1); !text.empty();) {
        const auto step = takeStep(text);
        if (!step)
            return {};
        const Family& family = familyOf(nodeAt(path));
        const auto named = family.byName.find(step->name);
        if (named == family.byName.end() || step->ordinal < 1 || step->ordinal > named->second.size())
            return {};
        path.push_back(named->second[step->ordinal - 1]);
    }
    return path;
}

const NameIndex::Family& NameIndex::familyOf(std::optional<NodeId> parent) {
    Family& family = families_[parent];
    for (const NodeId child : hierarchy_.childrenOf(parent).subspan(family.ordinals.size())) {
        std::vector<NodeId>& namesakes = family.byName[hierarchy_.nameOf(child)];
        namesakes.push_back(child);
        family.ordinals.emplace(child, namesakes.size());
    }
    return family;
}

} // namespace orrery::lua
