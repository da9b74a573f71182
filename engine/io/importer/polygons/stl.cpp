#include "engine/io/importer/polygons/parsing.h"
#include "engine/io/importer/polygons/readers.h"

#include <QStringConverter>
#include <QtEndian>

#include <algorithm>
#include <array>

namespace orrery::polygons {
namespace {

constexpr std::size_t titleSize = 80;
constexpr std::size_t headerSize = 84;
constexpr std::size_t facetSize = 50;

std::size_t facetCount(std::string_view bytes) {
    return qFromLittleEndian<quint32>(bytes.data() + titleSize);
}

/// Many binary files also start with "solid", but text has no zero byte where they have their count.
bool isBinary(std::string_view bytes) {
    if (bytes.size() < headerSize)
        return false;
    return bytes.size() == headerSize + facetSize * facetCount(bytes) ||
           (bytes[headerSize - 1] == '\0' && !QStringConverter::encodingForData(bytes));
}

/// Materialise's programs put one for the whole model in the title.
std::optional<Vec4f> colorInTitle(std::string_view bytes) {
    constexpr std::string_view mark = "COLOR=";
    const std::size_t start = bytes.substr(0, titleSize - 4).find(mark);
    if (start == std::string_view::npos)
        return std::nullopt;
    const auto at = [&](std::size_t channel) {
        return static_cast<std::uint8_t>(bytes[start + mark.size() + channel]);
    };
    return Vec4f(at(0), at(1), at(2), at(3)) / 255.0F;
}

Model readBinary(ModelDraft& draft, std::string_view bytes) {
    const std::size_t count = facetCount(bytes);
    const std::size_t present = (bytes.size() - headerSize) / facetSize;
    if (present < count)
        throw Malformed(fmt::format("it is cut short: it has {} of its {} triangles", present, count));
    if (present > count)
        draft.warn(fmt::format("it counts {} triangles, and has room for {}; the rest is left out", count, present));

    const auto overall = colorInTitle(bytes);
    Model model;
    for (std::size_t index = 0; index < count; ++index) {
        const char* facet = bytes.data() + headerSize + facetSize * index;
        std::array<float, 12> numbers{}; // A normal, which only repeats what the corners say, and those.
        qFromLittleEndian<float>(facet, numbers.size(), numbers.data());
        for (std::size_t first = 3; first < numbers.size(); first += 3)
            model.positions.emplace_back(numbers[first], numbers[first + 1], numbers[first + 2]);
        if (const unsigned bits = qFromLittleEndian<quint16>(facet + sizeof numbers); bits >= 0x8000) {
            const Vec3f color = Vec3f(bits >> 10 & 31, bits >> 5 & 31, bits & 31) / 31.0F;
            model.colors.resize(3 * count, overall.value_or(Vec4f(0.6F, 0.6F, 0.6F, 1)));
            std::ranges::fill(std::span(model.colors).subspan(3 * index, 3),
                              overall ? Vec4f(color.b, color.g, color.r, 1) : Vec4f(color, 1));
        }
        reportReading(draft, double(index) / double(count));
    }
    Patch patch = model.points(0, countOf(model.positions));
    patch.faceSizes.assign(count, 3);
    if (overall && model.colors.empty()) {
        patch.look = 0;
        model.looks.push_back({.diffuse = *overall, .specular = *overall});
    }
    model.groups.emplace_back().patches.push_back(std::move(patch));
    return model;
}

class TextReader {
public:
    TextReader(ModelDraft& draft, std::string_view text) : draft_(draft), words_(text) {}

    Model read() {
        while (words_.nextLine()) {
            while (words_.hasMore())
                readStatement();
            reportReading(draft_, words_.shareRead());
        }
        if (!facet_.empty())
            words_.refuse("the file ends in the middle of a facet");
        if (isInSolid_)
            draft_.warn("it ends without \"endsolid\", so it may be cut short");
        return std::move(model_);
    }

private:
    void readStatement() {
        std::string keyword = words_.keyword();
        if (keyword == "end")
            keyword += words_.keyword();
        if (keyword == "solid")
            startSolid();
        else if (model_.groups.empty())
            words_.expected("\"solid\"", keyword);
        else if (keyword == "vertex")
            readVertex();
        else if (keyword == "normal")
            words_.vectorOrNan();
        else if (keyword == "facet" || keyword == "endfacet" || keyword == "endloop")
            endFacet();
        else if (keyword == "endsolid")
            endSolid();
        else if (keyword == "color")
            words_.name();
        else if (keyword != "outer" && keyword != "loop")
            words_.expected("a keyword of STL", keyword);
    }

    /// Its name is one word. Programs put remarks after that.
    void startSolid() {
        const std::string_view title = words_.name();
        model_.groups.push_back({std::string(title.substr(0, title.find_first_of(" \t"))), {Patch()}});
        isInSolid_ = true;
    }

    void endSolid() {
        endFacet();
        words_.name();
        isInSolid_ = false;
    }

    void readVertex() {
        facet_.push_back({countOf(model_.positions)});
        model_.positions.push_back(words_.vector());
    }

    void endFacet() {
        if (facet_.empty())
            return;
        if (facet_.size() < 3)
            words_.refuse("a facet needs three vertices, and this one has {}", facet_.size());
        model_.groups.back().patches.back().addFace(facet_);
        facet_.clear();
    }

    ModelDraft& draft_;
    Words words_;
    Model model_;
    std::vector<Corner> facet_;
    bool isInSolid_ = false;
};

} // namespace

Result<Model> readStl(ModelDraft& draft) {
    const auto parse = [&](std::string_view bytes) {
        return isBinary(bytes) ? readBinary(draft, bytes) : TextReader(draft, bytes).read();
    };
    return parseModel(draft, parse, isBinary);
}

} // namespace orrery::polygons
