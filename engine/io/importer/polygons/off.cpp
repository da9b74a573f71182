#include "engine/io/importer/polygons/parsing.h"
#include "engine/io/importer/polygons/readers.h"

#include <QRegularExpression>

#include <utility>

namespace orrery::polygons {
namespace {

class OffReader {
public:
    OffReader(ModelDraft& draft, std::string_view text) : draft_(draft), words_(text) {}

    Model read() {
        const auto [vertices, faces] = readHeader();
        for (std::int64_t vertex = 0; vertex < vertices; ++vertex) {
            startLine("vertices", vertex, vertices);
            readVertex();
        }
        scaleIfBytes(model_.colors);
        Patch patch = model_.points(0, faces == 0 ? countOf(model_.positions) : 0);
        for (std::int64_t face = 0; face < faces; ++face) {
            startLine("faces", face, faces);
            readFace(patch);
        }
        if (words_.nextLine())
            words_.refuse("there is more than the header counts");
        scaleIfBytes(faceColors_);
        model_.colors.insert(model_.colors.end(), faceColors_.begin(), faceColors_.end());
        model_.groups.emplace_back().patches.push_back(std::move(patch));
        return std::move(model_);
    }

private:
    /// The counts of vertices and faces. The keyword may be missing, and some files have no space after it.
    std::pair<std::int64_t, std::int64_t> readHeader() {
        static const QRegularExpression keyword(R"(^(ST)?(C)?(N)?(4)?(n)?(?i)OFF(\d*)$)");
        words_.nextLine();
        const auto match = keyword.match(QString::fromUtf8(words_.peek()));
        if (match.hasMatch())
            words_.word();
        hasUvs_ = match.hasCaptured(1);
        hasColors_ = match.hasCaptured(2);
        hasNormals_ = match.hasCaptured(3);
        hasWeights_ = match.hasCaptured(4);
        if (match.hasCaptured(5))
            dimensions_ = nextCount();
        if (dimensions_ > 3)
            words_.refuse("it has {} dimensions", dimensions_);
        return {match.captured(6).isEmpty() ? nextCount() : match.captured(6).toLongLong(), nextCount()};
    }

    std::int64_t nextCount() {
        if (!words_.hasMore())
            words_.nextLine();
        return words_.count();
    }

    void startLine(std::string_view entries, std::int64_t index, std::int64_t count) {
        if (!words_.nextLine())
            words_.refuse("the file ends after {} of its {} {}", index, count, entries);
        reportReading(draft_, words_.shareRead());
    }

    void readVertex() {
        Vec3& position = model_.positions.emplace_back(0);
        for (int axis = 0; axis < dimensions_; ++axis)
            position[axis] = words_.number();
        if (hasWeights_)
            position /= words_.number();
        if (hasNormals_)
            model_.normals.emplace_back(words_.vectorOrNan());
        readRest();
        if (hasUvs_) {
            if (rest_.size() < 2)
                words_.expected("texture coordinates", "");
            model_.uvs.emplace_back(rest_.end()[-2], rest_.back());
            rest_.resize(rest_.size() - 2);
        }
        if (hasColors_)
            model_.colors.push_back(colorInRest().value_or(Vec4f(1)));
    }

    void readFace(Patch& patch) {
        corners_.clear();
        for (std::int64_t left = words_.count(); left > 0; --left) {
            const std::int64_t index = words_.count();
            if (std::cmp_greater_equal(index, model_.positions.size()))
                words_.refuse("there is no vertex {}; the file has {}, which count from 0", index,
                              model_.positions.size());
            corners_.push_back(model_.vertex(static_cast<std::uint32_t>(index)));
        }
        readRest();
        if (const auto color = colorInRest()) {
            for (Corner& corner : corners_)
                corner.color = countOf(model_.colors) + countOf(faceColors_);
            faceColors_.push_back(*color);
        }
        if (!corners_.empty())
            patch.addFace(corners_);
    }

    void readRest() {
        rest_.clear();
        while (words_.hasMore())
            rest_.push_back(words_.number());
    }

    /// One number alone counts in a palette, which the file does not hold.
    std::optional<Vec4f> colorInRest() const {
        if (rest_.size() < 3)
            return std::nullopt;
        return Vec4f(rest_[0], rest_[1], rest_[2], rest_.size() > 3 ? rest_[3] : 1);
    }

    ModelDraft& draft_;
    Words words_;
    Model model_;
    bool hasUvs_ = false;
    bool hasColors_ = false;
    bool hasNormals_ = false;
    bool hasWeights_ = false;
    std::int64_t dimensions_ = 3;
    std::vector<Vec4f> faceColors_;
    std::vector<Corner> corners_;
    std::vector<double> rest_; // The numbers at the end of a line.
};

} // namespace

Result<Model> readOff(ModelDraft& draft) {
    return parseModel(draft, [&](std::string_view text) { return OffReader(draft, text).read(); });
}

} // namespace orrery::polygons
