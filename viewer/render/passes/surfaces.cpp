#include "viewer/render/passes/surfaces.h"

#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/optics.h"
#include "viewer/render/passes/plain.h"

#include <algorithm>
#include <array>

namespace orrery {
namespace {

/// Only a smoother surface shows the shapes of the studio that it mirrors.
constexpr double glossyBelow = 0.6;

enum Feature : std::uint8_t {
    Normals,
    VertexColors,
    Glossy,
    Sheen,
    Bordered,
    Cutout,
    Blended,
    Crevices,
    Unlit,
    XRay,
    RoundPoints,
};

constexpr std::array<std::string_view, RoundPoints + 1> macroNames{"NORMALS",  "VERTEX_COLORS", "GLOSSY",  "SHEEN",
                                                                   "BORDERED", "CUTOUT",        "BLENDED", "CREVICES",
                                                                   "UNLIT",    "X_RAY",         "POINTS"};
constexpr std::array<std::string_view, 3> toneMappingFunctions{"neutral", "filmic", "clipped"};

constexpr std::uint32_t bit(unsigned feature, bool isPresent = true) {
    return isPresent ? 1U << feature : 0;
}

/// Those that do not depend on the layer.
std::uint32_t featuresOf(const Kind& kind, bool isXRay) {
    const Finish& finish = *kind.finish;
    const bool isUnlit = (finish.unlit && !isXRay) || kind.mesh().triangles.empty();
    const std::uint32_t colors = bit(VertexColors, kind.hasVertexColors());
    if (isUnlit)
        return colors | bit(Unlit);
    const std::uint32_t features = colors | bit(Normals, !kind.mesh().normals.empty()) |
                                   bit(Bordered, kind.shape->type == ShapeType::Box && !kind.has(Map::Color));
    if (isXRay)
        return features | bit(XRay);
    return features | bit(Sheen, finish.sheen != Vec3f(0)) |
           bit(Glossy, finish.roughness < glossyBelow || kind.has(Map::MetallicRoughness));
}

/// As lights.glsl reads it. A spot fades with the cosine of the angle, between its soft edge and its rim.
Vec4f aimOf(const Light& lamp) {
    if (lamp.type != LightType::Spot)
        return {0, 0, 0, 1};
    const double rim = std::cos(lamp.halfAngle);
    const double fade = std::max(std::cos(lamp.halfAngle * (1 - lamp.softness)) - rim, 1e-3 * (1 - rim));
    return Vec4(lamp.direction, -rim) / fade;
}

template <class Describe>
std::vector<Vec4f> column(const std::vector<Light>& lights, const Describe& describe) {
    std::vector<Vec4f> values;
    for (const Light& light : lights)
        values.push_back(describe(light));
    return values;
}

/// While it lasts, triangles are clipped beyond the image instead of at its edges. Seen from millimetres away, a
/// triangle of kilometres is clipped so imprecisely that it would leave a gap there.
class Overscan {
public:
    explicit Overscan(const glm::ivec2& size) : size_(size) {
        glm::ivec2 most;
        glGetIntegerv(GL_MAX_VIEWPORT_DIMS, &most.x);
        margin_ = min(size / 8, (most - size) / 2);
        glViewport(-margin_.x, -margin_.y, size.x + 2 * margin_.x, size.y + 2 * margin_.y);
    }
    Overscan(const Overscan&) = delete;
    Overscan& operator=(const Overscan&) = delete;
    ~Overscan() { glViewport(0, 0, size_.x, size_.y); }

    /// Applied to a projection, it keeps everything on its own pixel.
    Mat4 widening() const { return Mat4(diagonal(Vec3(Vec2(size_) / Vec2(size_ + 2 * margin_), 1))); }

private:
    glm::ivec2 size_;
    glm::ivec2 margin_;
};

const Settings& settingsOf(const Picture& picture) {
    return picture.moment->tableau.timeline->scene().settings();
}

} // namespace

SurfacePass::SurfacePass(const Canvas& canvas, const Lighting& lighting, const ShadowPass& shadows,
                         const CrevicePass* crevices)
    : canvas_(canvas), lighting_(lighting), shadows_(shadows), crevices_(crevices) {
    const ToneMapping toneMapping = settingsOf(canvas.picture).get(attr::toneMapping);
    lightMacros_.define("TONE_MAPPING", toneMappingFunctions[static_cast<std::size_t>(toneMapping)]);
    lightMacros_.define("GLOSSY_BELOW", glossyBelow);
    lightMacros_.define("MOST_SUNS", Lighting::mostSuns);
    lightMacros_.define("MOST_LAMPS", Lighting::mostLamps);
    lightMacros_.define("SUNS", lighting.suns.size());
    lightMacros_.defineIf(lighting.lamps.size() > shadows.shadowedLamps(), "LAMPS");
    lightMacros_.defineIf(!canvas.picture.antialiased, "QUICK");
    lightMacros_.defineIf(canvas.picture.antialiased && !canvas.gpu.textures.filtersAnisotropically(),
                          "OWN_ANISOTROPY");
    shadows.define(lightMacros_);
}

void SurfacePass::drawOpaque() {
    draw(Batches::byKind(canvas_.list.opaque, canvas_.list.kinds, canvas_.clipFromEye), Layer::Opaque);
}

void SurfacePass::drawSketches() {
    draw(Batches::byKind(canvas_.list.sketches, canvas_.list.kinds, canvas_.clipFromEye), Layer::Sketches);
}

void SurfacePass::drawTranslucent() {
    draw(Batches::backToFront(canvas_.list.translucent, canvas_.list.kinds, canvas_.clipFromEye,
                              canvas_.picture.view.forward()),
         Layer::Translucent);
}

void SurfacePass::draw(const Batches& batches, Layer layer) {
    GpuMeshes& meshes = canvas_.gpu.meshes;
    const bool isXRay = canvas_.picture.shading == Shading::XRay;
    const Overscan overscan(canvas_.size);
    const Mat4 clipFromEye =
        overscan.widening() * (layer == Layer::Sketches ? canvas_.liftedClipFromEye() : canvas_.clipFromEye);
    meshes.load(batches);
    for (const Batch& batch : batches.calls) {
        const Kind& kind = *batch.kind;
        const Finish& finish = *kind.finish;
        const bool isBlended = layer != Layer::Opaque && kind.hasAlpha(AlphaMode::Blend);
        const auto cutoff = isBlended ? std::nullopt : opaqueCutoffOf(kind);
        const std::uint32_t features =
            featuresOf(kind, isXRay) | bit(Blended, isBlended) | bit(Cutout, cutoff.has_value()) |
            bit(Crevices, crevices_ && layer == Layer::Opaque) | bit(RoundPoints, sizePoints(kind, canvas_.pixelRatio));
        const bool isLit = (features & (bit(Unlit) | bit(XRay))) == 0;
        const MapBinding maps(kind, isLit ? std::span<const Map>(allMaps) : onlyColorMap);
        const Program& program = use(features, maps);
        program.set("clipFromEye", clipFromEye);
        program.set("metallic", finish.metallic);
        program.set("roughness", finish.roughness);
        program.set("reflectance", finish.reflectance);
        program.set("specular", finish.specular);
        program.set("sheen", finish.sheen);
        program.set("sheenRoughness", finish.sheenRoughness);
        program.set("emissive", finish.emissive);
        program.set("cutoff", cutoff.value_or(0));
        program.set("normalScale", finish.normalScale);
        program.set("occlusionStrength", finish.occlusionStrength);
        maps.apply(program, canvas_.gpu.textures);

        const bool hasHoles = isBlended || cutoff;
        if (!isXRay && (finish.singleSided || (kind.isClosed() && !hasHoles))) {
            meshes.draw(batch, Faces::Front);
        } else if (layer == Layer::Translucent && batch.count == 1) {
            // Right for any convex surface. For several instances, it would spoil their order.
            meshes.draw(batch, Faces::Back);
            meshes.draw(batch, Faces::Front);
        } else {
            meshes.draw(batch, Faces::Both);
        }
    }
}

const Program& SurfacePass::use(std::uint32_t features, const MapBinding& maps) {
    const Program*& program = prepared_[{features, maps.variant()}];
    if (program) {
        program->use();
        return *program;
    }
    Macros macros = lightMacros_;
    for (unsigned feature = 0; feature < macroNames.size(); ++feature)
        macros.defineIf((features & bit(feature)) != 0, macroNames[feature]);
    maps.define(macros);
    program = &canvas_.gpu.programs.use("surface.vert", "surface.frag", macros);
    applyLights(*program);
    return *program;
}

void SurfacePass::applyLights(const Program& program) const {
    const View& view = canvas_.picture.view;
    const auto colorOf = [](const Light& light) { return Vec4f(light.color, 0); };
    program.set("parallelView", Vec3f(view.orthographic ? view.forward() : Vec3(0)));
    program.set("exposure", std::exp2(settingsOf(canvas_.picture).get(attr::exposure)));
    program.set("environment", Vec3f(lighting_.environment));
    program.set("sunDirections", column(lighting_.suns, [](const Light& sun) { return Vec4f(-sun.direction, 0); }));
    program.set("sunColors", column(lighting_.suns, colorOf));
    program.set("lampCount", static_cast<int>(lighting_.lamps.size()));
    program.set("shadowedLampCount", static_cast<int>(shadows_.shadowedLamps()));
    program.set("lampPlaces", column(lighting_.lamps, [](const Light& lamp) {
                    return Vec4f(lamp.position, 1 / (lamp.range * lamp.range));
                }));
    program.set("lampAims", column(lighting_.lamps, aimOf));
    program.set("lampColors", column(lighting_.lamps, colorOf));
    shadows_.apply(program);
    if (crevices_)
        crevices_->apply(program);
}

} // namespace orrery
