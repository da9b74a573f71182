#include "engine/io/importer/polygons/mtl.h"
#include "engine/io/importer/polygons/parsing.h"
#include "engine/io/importer/polygons/readers.h"

#include <algorithm>
#include <utility>

namespace orrery::polygons {
namespace {

/// Statements that change nothing that a scene holds. Normals come from the file or from the angles between faces.
const std::set<std::string_view> idleKeywords{"",       "s",        "mg",       "lod",        "bevel",    "usemap",
                                              "maplib", "c_interp", "d_interp", "shadow_obj", "trace_obj"};
const std::set<std::string_view> freeFormKeywords{"vp",    "cstype", "deg",  "bmat",  "step", "curv",
                                                  "curv2", "surf",   "parm", "trim",  "hole", "scrv",
                                                  "sp",    "end",    "con",  "ctech", "stech"};

/// A face may come before its vertices, so the highest index into a list is checked at the end.
struct Demand {
    std::string_view entry;
    std::int64_t highest = 0;
    std::size_t line = 0;

    std::string describe(std::size_t count) const {
        return fmt::format("line {}: there is no {} {}; the file has {}", line, entry, highest, count);
    }
};

/// Among the comments at the top. Blender's colours are linear.
std::string generatorIn(std::string_view text) {
    Words words(text);
    words.nextLine();
    const std::string_view comments = text.substr(0, words.bytesRead());
    const std::string_view first = comments.substr(0, comments.find('\n'));
    return comments.find("# Blender") != std::string_view::npos ? "Blender" : std::string(first);
}

class ObjReader {
public:
    ObjReader(ModelDraft& draft, std::string_view text) : draft_(draft), words_(text), libraries_(draft) {
        model_.generator = generatorIn(text);
    }

    Model read() {
        while (words_.nextLine()) {
            readStatement(words_.statement());
            reportReading(draft_, words_.shareRead());
        }
        if (std::cmp_greater(positions_.highest, model_.positions.size()))
            throw Malformed(positions_.describe(model_.positions.size()));
        check(uvs_, model_.uvs.size(), &Corner::uv);
        check(normals_, model_.normals.size(), &Corner::normal);
        addColors();
        if (std::ranges::all_of(model_.groups, [](const Group& group) { return group.patches.empty(); }))
            addCloud();
        addLooks();
        return std::move(model_);
    }

private:
    void readStatement(const std::string& keyword) {
        if (keyword == "v")
            readVertex();
        else if (keyword == "vt")
            model_.uvs.push_back({words_.numberOrNan(), words_.hasMore() ? words_.numberOrNan() : 0});
        else if (keyword == "vn")
            model_.normals.emplace_back(words_.vectorOrNan());
        else if (keyword == "f" || keyword == "fo" || keyword == "l" || keyword == "p")
            readElement(keyword.front());
        else if (keyword == "o")
            enterObject(std::string(words_.name()));
        else if (keyword == "g")
            enterGroup(std::string(words_.name()));
        else if (keyword == "usemtl")
            look_ = lookIndices_.try_emplace(std::string(words_.name()), lookIndices_.size()).first->second;
        else if (keyword == "mtllib")
            libraries_.add(words_.name());
        else if (freeFormKeywords.contains(keyword))
            draft_.warn("its free-form curves and surfaces are left out; export them as polygons");
        else if (!idleKeywords.contains(keyword) && unknown_.insert(keyword).second)
            draft_.warn(
                fmt::format("line {}: the statement \"{:.40}\" is unknown, and is left out", words_.line(), keyword));
    }

    /// A fourth number alone is a weight, which only curves use.
    void readVertex() {
        model_.positions.push_back(words_.vector());
        Vec4f extra(1);
        int count = 0;
        for (; count < 4 && words_.hasMore(); ++count)
            extra[count] = static_cast<float>(words_.number());
        words_.expectEnd();
        if (count == 2)
            words_.refuse("a vertex has five numbers; it needs three, or six with a colour");
        if (count >= 3) {
            model_.colors.resize(model_.positions.size(), Vec4f(1));
            model_.colors.back() = extra;
        }
    }

    void readElement(char kind) {
        corners_.clear();
        while (words_.hasMore())
            corners_.push_back(cornerIn(words_.word()));
        // Some exporters write an edge as a face of two corners.
        if (corners_.size() < (kind == 'p' ? 1U : 2U))
            words_.expected("a vertex's number", "");
        if (model_.groups.empty())
            addGroup("");
        std::vector<Patch>& patches = model_.groups[group_].patches;
        if (patches.empty() || patches.back().look != look_)
            patches.push_back({.look = look_});
        const std::size_t size = kind == 'f' ? corners_.size() : kind == 'l' ? 2 : 1;
        for (std::size_t first = 0; first + size <= corners_.size(); ++first)
            patches.back().addFace(std::span(corners_).subspan(first, size));
    }

    Corner cornerIn(std::string_view word) {
        const auto takePart = [&] {
            const std::string_view part = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(part.size() + 1, word.size()));
            return part;
        };
        const std::string_view position = takePart();
        const std::string_view uv = takePart();
        return {indexIn(position, model_.positions.size(), positions_),
                uv.empty() ? absent : indexIn(uv, model_.uvs.size(), uvs_),
                word.empty() ? absent : indexIn(word, model_.normals.size(), normals_)};
    }

    /// They count from 1, or if negative back from the latest.
    std::uint32_t indexIn(std::string_view word, std::size_t count, Demand& demand) {
        const std::int64_t index = words_.integerIn(word);
        if (index == 0 || std::cmp_greater(-index, count))
            words_.refuse("there is no {} {}; they count from 1, and {} come before this line", demand.entry, index,
                          count);
        if (index > demand.highest)
            demand = {demand.entry, index, words_.line()};
        return static_cast<std::uint32_t>(index > 0 ? index - 1 : static_cast<std::int64_t>(count) + index);
    }

    void addGroup(const std::string& name) {
        group_ = model_.groups.size();
        groupsByName_.try_emplace(name, group_);
        firstVertices_.push_back(model_.groups.empty() ? 0 : countOf(model_.positions));
        model_.groups.push_back({.name = name});
    }

    void enterObject(const std::string& name) {
        if (const auto known = groupsByName_.find(name); known != groupsByName_.end())
            group_ = known->second;
        else if (!name.empty())
            addGroup(name);
    }

    void enterGroup(const std::string& name) {
        if (std::exchange(latestGroupName_, name) != name)
            addGroup(name);
    }

    void forEachCorner(const auto& visit) {
        for (Group& group : model_.groups)
            for (Patch& patch : group.patches)
                std::ranges::for_each(patch.corners, visit);
    }

    /// Some exporters leave a whole list out, and still count in it.
    void check(const Demand& demand, std::size_t count, std::uint32_t Corner::* index) {
        if (std::cmp_less_equal(demand.highest, count))
            return;
        if (count > 0)
            throw Malformed(demand.describe(count));
        draft_.warn(demand.describe(count));
        forEachCorner([&](Corner& corner) { corner.*index = absent; });
    }

    void addColors() {
        if (model_.colors.empty())
            return;
        scaleIfBytes(model_.colors);
        model_.colors.resize(model_.positions.size(), Vec4f(1));
        forEachCorner([](Corner& corner) { corner.color = corner.position; });
    }

    void addCloud() {
        if (model_.groups.empty())
            addGroup("");
        firstVertices_.push_back(countOf(model_.positions));
        for (std::size_t group = 0; group < model_.groups.size(); ++group)
            model_.groups[group].patches.push_back(model_.points(firstVertices_[group], firstVertices_[group + 1]));
    }

    void addLooks() {
        model_.looks.resize(lookIndices_.size());
        for (const auto& [name, index] : lookIndices_)
            model_.looks[index] = libraries_.lookNamed(name);
        // A file with one material need not say where it goes.
        if (const auto only = libraries_.onlyLook(); only && model_.looks.empty()) {
            model_.looks.push_back(*only);
            for (Group& group : model_.groups)
                for (Patch& patch : group.patches)
                    patch.look = 0;
        }
    }

    ModelDraft& draft_;
    Words words_;
    MaterialLibraries libraries_;
    Model model_;
    Demand positions_{"vertex"};
    Demand uvs_{"texture coordinate"};
    Demand normals_{"normal"};
    std::vector<Corner> corners_;
    std::size_t group_ = 0;
    std::string latestGroupName_;
    std::map<std::string, std::size_t> groupsByName_;
    std::vector<std::uint32_t> firstVertices_; // Of each group.
    std::uint32_t look_ = absent;
    std::map<std::string, std::uint32_t> lookIndices_;
    std::set<std::string> unknown_;
};

} // namespace

Result<Model> readObj(ModelDraft& draft) {
    return parseModel(draft, [&](std::string_view text) { return ObjReader(draft, text).read(); });
}

} // namespace orrery::polygons
