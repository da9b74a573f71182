#include "engine/io/importer/assimp/convention.h"

#include "engine/io/importer/model_draft.h"

#include <QRegularExpression>

#include <algorithm>

namespace orrery::assimp {
namespace {

constexpr double inch = 0.0254;

Convention fbxFrame(const aiScene& model) {
    if (!model.mMetaData)
        return {};
    float centimetres = 1;
    double wideCentimetres = 1;
    model.mMetaData->Get("UnitScaleFactor", centimetres);
    model.mMetaData->Get("UnitScaleFactor", wideCentimetres);
    Mat3 axes(0);
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int axis = row;
        int sign = 1;
        model.mMetaData->Get(name, axis);
        model.mMetaData->Get(name + "Sign", sign);
        axes[std::clamp(axis, 0, 2)][row++] = sign < 0 ? -1 : 1;
    }
    const double metres = widen(centimetres) * wideCentimetres / 100;
    return {metres > 0 && std::isfinite(metres) ? metres : 0.01, determinant(axes) == 0 ? Mat3(1) : axes};
}

/// Of 3MF and AMF, which name it in their first element.
double printingUnit(const Source& source) {
    static const std::map<QString, double> units{{"micron", 1e-6}, {"centimeter", 0.01}, {"meter", 1},
                                                 {"inch", inch},   {"foot", 12 * inch},  {"feet", 12 * inch}};
    static const QRegularExpression attribute(R"(<(?:model|amf)\b[^>]*\sunit\s*=\s*["'](\w+))");
    const QByteArray head = source.contents(source.format == Format::Amf ? ".amf" : ".model", 1 << 14);
    const auto unit = units.find(attribute.match(QString::fromUtf8(head)).captured(1));
    return unit == units.end() ? 0.001 : unit->second;
}

/// If the root does no more than scale evenly and swap axes, which is how Assimp corrects most formats.
Convention takeRootFrame(Tree& tree) {
    Item& root = tree.items[1];
    Mat4& matrix = root.chain.front().rest;
    const double scale = length(matrix[0]);
    Mat3 axes(1);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 column = Vec3(matrix[axis]) / scale;
        axes[axis] = round(column);
        if (!(distance(column, axes[axis]) < 1e-5))
            return {};
    }
    if (!root.name.empty() || matrix[3] != Vec4(0, 0, 0, 1) || std::abs(determinant(axes)) != 1)
        return {};
    matrix = Mat4(1);
    return {widen(float(scale)), axes};
}

} // namespace

Convention extractConvention(Tree& tree, const Source& source) {
    const Mat3 zUp = turnToYUp(2);
    switch (source.format) {
    case Format::Fbx: return fbxFrame(source.model);
    case Format::Amf:
    case Format::ThreeMf: return {printingUnit(source), zUp};
    case Format::Blend:
    case Format::OpenGex: return {1, zUp};
    case Format::Csm: return {0.001, zUp};
    case Format::ThreeDs: {
        // Assimp divides by the master scale, which is the inches in a unit. Programs without units write 1.
        const Convention frame = takeRootFrame(tree);
        return {frame.metresPerUnit == 1 ? 1 : widen(float(inch / frame.metresPerUnit)), frame.toYUp};
    }
    case Format::Other:
    case Format::Bvh:
    case Format::Collada:
    case Format::Gltf:
    case Format::Obj:
    case Format::Stl: break;
    }
    return takeRootFrame(tree);
}

} // namespace orrery::assimp
