#include "engine/io/importer/assimp/dialects/collada_morphs.h"

#include "engine/io/importer/assimp/conversions.h"
#include "engine/scene/attributes/deformation.h"

#include <QHash>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <assimp/CreateAnimMesh.h>

#include <algorithm>
#include <map>
#include <utility>

namespace orrery::assimp {
namespace {

constexpr const char* shelfId = "$morph-targets";

struct Controller {
    QString id;
    QString base; // The ID of a geometry.
    bool isRelative = false;
};

struct Morphs {
    explicit Morphs(const QByteArray& text);

    /// The words in the array of an input of a controller or a sampler.
    QStringList input(const QString& owner, const char* semantic) const {
        return arrays.value(inputs.value(owner + ' ' + semantic)).simplified().split(' ', Qt::SkipEmptyParts);
    }

    /// The number of the target whose weight a channel sets, as in "weights(2)".
    std::optional<unsigned> targetOf(const QString& channel, const Controller& controller) const {
        static const QRegularExpression element(R"(([^/(]+)\((\d+)\)$)");
        const auto match = element.match(channel);
        const bool isWeight = match.hasMatch() && match.captured(1) == inputs.value(controller.id + " MORPH_WEIGHT");
        return isWeight ? std::optional(match.captured(2).toUInt()) : std::nullopt;
    }

    std::vector<Controller> controllers;
    QHash<QString, QString> arrays;
    QHash<QString, QString> inputs;
    QHash<QString, QString> geometryNames;
    std::map<QString, QString> samplers; // By what their channel sets.
};

Morphs::Morphs(const QByteArray& text) {
    if (!text.contains("<morph"))
        return;
    QString owner;
    QString source;
    for (QXmlStreamReader xml(text); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        const auto attribute = [&](const char* name) { return xml.attributes().value(name).toString(); };
        if (xml.name() == u"geometry") {
            geometryNames[attribute("id")] = attribute("name");
            xml.skipCurrentElement();
        } else if (xml.name() == u"controller" || xml.name() == u"sampler") {
            owner = attribute("id");
        } else if (xml.name() == u"morph") {
            controllers.push_back({owner, attribute("source").mid(1), attribute("method") == "RELATIVE"});
        } else if (xml.name() == u"source") {
            source = attribute("id");
        } else if (xml.name().endsWith(u"_array")) {
            arrays[source] = xml.readElementText();
        } else if (xml.name() == u"input") {
            inputs[owner + ' ' + attribute("semantic")] = attribute("source").mid(1);
        } else if (xml.name() == u"channel") {
            samplers[attribute("target")] = attribute("source").mid(1);
        }
    }
}

/// One for each of the geometry's materials.
std::vector<aiMesh*> meshesOf(const aiScene& model, const QString& geometry) {
    std::vector<aiMesh*> meshes;
    for (aiMesh* mesh : listOf(model.mMeshes, model.mNumMeshes))
        if (geometry == mesh->mName.C_Str())
            meshes.push_back(mesh);
    return meshes;
}

void addTargets(const aiScene& model, const Morphs& morphs, const Controller& controller) {
    const QStringList targets = morphs.input(controller.id, "MORPH_TARGET");
    const QStringList weights = morphs.input(controller.id, "MORPH_WEIGHT");
    std::size_t part = 0;
    for (aiMesh* base : meshesOf(model, controller.base)) {
        if (base->mAnimMeshes || targets.isEmpty())
            return;
        base->mMethod = controller.isRelative ? aiMorphingMethod_MORPH_RELATIVE : aiMorphingMethod_MORPH_NORMALIZED;
        base->mAnimMeshes = new aiAnimMesh*[static_cast<std::size_t>(targets.size())]; // The mesh owns them.
        for (const QString& target : targets) {
            const std::vector<aiMesh*> shapes = meshesOf(model, target);
            aiAnimMesh* shape =
                shapes.empty() ? new aiAnimMesh : Assimp::aiCreateAnimMesh(shapes[part % shapes.size()]);
            shape->mName = morphs.geometryNames.value(target).toStdString();
            shape->mWeight = weights.value(base->mNumAnimMeshes).toFloat();
            base->mAnimMeshes[base->mNumAnimMeshes++] = shape;
        }
        ++part;
    }
}

std::map<unsigned, Track> weightTracks(const Morphs& morphs, const Controller& controller) {
    std::map<unsigned, Track> tracks;
    for (const auto& [channel, sampler] : morphs.samplers) {
        const auto target = morphs.targetOf(channel, controller);
        if (!target)
            continue;
        const QStringList times = morphs.input(sampler, "INPUT");
        const QStringList weights = morphs.input(sampler, "OUTPUT");
        for (qsizetype key = 0; key < std::min(times.size(), weights.size()); ++key) {
            Track& track = tracks.try_emplace(*target, Track{&attr::morphWeight}).first->second;
            track.put({times[key].toDouble(), weights[key].toDouble()});
        }
    }
    return tracks;
}

} // namespace

void detachMorphs(QByteArray& xml) {
    const Morphs morphs(xml);
    if (morphs.controllers.empty())
        return;
    const auto redirect = [&](const QString& from, const QString& to) {
        for (const QChar quote : {u'"', u'\''})
            xml.replace((quote + from + quote).toUtf8(), (quote + to + quote).toUtf8());
    };
    QString shelf = QString("<node id='%1'>").arg(shelfId);
    for (const Controller& controller : morphs.controllers) {
        redirect('#' + controller.id, '#' + controller.base);
        for (const auto& [channel, sampler] : morphs.samplers)
            if (morphs.targetOf(channel, controller))
                redirect(channel, "$/$");
        for (const QString& target : morphs.input(controller.id, "MORPH_TARGET"))
            shelf += QString("<instance_geometry url='#%1'/>").arg(target);
    }
    xml.replace("</visual_scene>", shelf.toUtf8() + "</node></visual_scene>");
    for (qsizetype morph = xml.indexOf("</morph>"); morph >= 0; morph = xml.indexOf("</morph>")) {
        const qsizetype start = xml.lastIndexOf("<controller", morph);
        const qsizetype end = xml.indexOf("</controller>", morph);
        if (start < 0 || end < 0)
            return;
        xml.remove(start, xml.indexOf('>', end) + 1 - start);
    }
}

void attachMorphs(Tree& tree, const Source& source, const QByteArray& xml) {
    if (Item* shelf = tree.find(shelfId)) {
        shelf->meshes.clear();
        shelf->isHelper = true;
    }
    const Morphs morphs(xml);
    Take take;
    for (const Controller& controller : morphs.controllers) {
        addTargets(source.model, morphs, controller);
        const auto isBase = [&](unsigned mesh) { return controller.base == source.model.mMeshes[mesh]->mName.C_Str(); };
        for (const Item& item : tree.items)
            if (std::ranges::any_of(item.meshes, isBase))
                take.weights[item.key] = weightTracks(morphs, controller);
    }
    tree.takes.push_back(std::move(take));
}

} // namespace orrery::assimp
