#include "engine/io/importer/assimp/dialects/collada_morphs.h"
#include "engine/io/importer/assimp/dialects/dialects.h"
#include "engine/io/importer/assimp/dialects/takes.h"
#include "engine/timeline/evaluate.h"

#include <QXmlStreamReader>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

namespace orrery::assimp {
namespace {

struct NodeNote {
    QString name;
    bool isJoint = false;
    QString camera;
};

/// Only that of an orthographic camera has a size.
struct Lens {
    float halfWidth = 0;
    float halfHeight = 0;
    float aspect = 0;
};

struct ClipNote {
    std::string name;
    double start = 0;
    double end = 0;
    QStringList animations;
};

struct Notes {
    std::map<std::string, NodeNote> nodes; // By ID, which is what Assimp calls them.
    std::map<QString, Lens> lenses;
    std::vector<ClipNote> clips;
    std::map<QString, std::set<std::string>> movedNodes; // By the ID of an animation.
};

Notes readNotes(const QByteArray& text) {
    Notes notes;
    std::string node;
    QString camera;
    QStringList openAnimations;
    for (QXmlStreamReader xml(text); !xml.atEnd();) {
        if (xml.readNext() == QXmlStreamReader::EndElement && xml.name() == u"animation")
            openAnimations.removeLast();
        if (!xml.isStartElement())
            continue;
        const auto attribute = [&](const char* name) { return xml.attributes().value(name).toString(); };
        if (xml.name() == u"node") {
            node = (attribute("id").isEmpty() ? attribute("sid") : attribute("id")).toStdString();
            notes.nodes[node] = {attribute("name"), attribute("type") == "JOINT"};
        } else if (xml.name() == u"instance_camera") {
            notes.nodes[node].camera = attribute("url").mid(1);
        } else if (xml.name() == u"camera") {
            camera = attribute("id");
        } else if (xml.name() == u"xmag") {
            notes.lenses[camera].halfWidth = xml.readElementText().toFloat();
        } else if (xml.name() == u"ymag") {
            notes.lenses[camera].halfHeight = xml.readElementText().toFloat();
        } else if (xml.name() == u"aspect_ratio") {
            notes.lenses[camera].aspect = xml.readElementText().toFloat();
        } else if (xml.name() == u"animation_clip") {
            const QString name = attribute("name").isEmpty() ? attribute("id") : attribute("name");
            notes.clips.push_back({name.toStdString(), attribute("start").toDouble(), attribute("end").toDouble()});
        } else if (xml.name() == u"instance_animation" && !notes.clips.empty()) {
            notes.clips.back().animations.append(attribute("url").mid(1));
        } else if (xml.name() == u"animation") {
            openAnimations.append(attribute("id"));
        } else if (xml.name() == u"channel") {
            for (const QString& animation : openAnimations)
                notes.movedNodes[animation].insert(attribute("target").section('/', 0, 0).toStdString());
        }
    }
    return notes;
}

void applyLens(aiCamera& camera, const Lens& lens) {
    camera.mOrthographicWidth = lens.halfHeight > 0 ? lens.halfHeight : lens.halfWidth;
    camera.mAspect = lens.halfHeight > 0 ? 1 : lens.aspect;
}

/// Takes the tracks over, unless both vary the same one.
bool absorb(Motion& motion, const Motion& other) {
    constexpr std::array tracks{&Motion::position, &Motion::rotation, &Motion::scale};
    if (std::ranges::any_of(tracks, [&](auto track) { return varies(motion.*track) && varies(other.*track); }))
        return false;
    for (const auto track : tracks)
        if ((motion.*track).keys.empty() || varies(other.*track))
            motion.*track = other.*track;
    return true;
}

/// The number of the clip that the take is a piece of. Assimp starts its name with the clip's, or gives it none.
std::optional<std::size_t> clipOf(const Take& take, const Notes& notes, std::span<const Take> gathered) {
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < notes.clips.size(); ++index) {
        const ClipNote& clip = notes.clips[index];
        const auto awaits = [&](const auto& motion) {
            const auto moves = [&](const QString& id) {
                return notes.movedNodes.contains(id) && notes.movedNodes.at(id).contains(motion.first);
            };
            return !gathered[index].motions.contains(motion.first) && std::ranges::any_of(clip.animations, moves);
        };
        if (take.name.empty() && std::ranges::all_of(take.motions, awaits))
            return index;
        if ((take.name + '_').starts_with(clip.name + '_') && (!best || clip.name > notes.clips[*best].name))
            best = index;
    }
    return best;
}

void cutOut(Track& track, const ClipNote& clip) {
    if (track.keys.empty() || !(clip.end > clip.start))
        return;
    const Key first{clip.start, evaluate(track, clip.start)};
    const Key last{clip.end, evaluate(track, clip.end)};
    std::erase_if(track.keys.edit(), [&](const Key& key) { return key.time < clip.start || key.time > clip.end; });
    track.put(first);
    track.put(last);
    for (Key& key : track.keys.edit())
        key.time -= clip.start;
}

/// Assimp makes a take for each node or attribute. They belong to the file's clips, or to one if it has none.
void regroupTakes(std::vector<Take>& takes, const Notes& notes) {
    std::vector<Take> gathered(std::max<std::size_t>(notes.clips.size(), 1));
    for (Take& take : takes) {
        if (const auto index = notes.clips.empty() ? 0 : clipOf(take, notes, gathered)) {
            Take& whole = gathered[*index];
            std::erase_if(take.motions,
                          [&](const auto& each) { return absorb(whole.motions[each.first], each.second); });
            whole.weights.merge(take.weights);
        }
    }
    for (std::size_t index = 0; index < notes.clips.size(); ++index) {
        gathered[index].name = notes.clips[index].name;
        for (auto& [key, motion] : gathered[index].motions)
            for (Track* track : {&motion.position, &motion.rotation, &motion.scale})
                cutOut(*track, notes.clips[index]);
        for (auto& [key, tracks] : gathered[index].weights)
            for (auto& [target, track] : tracks)
                cutOut(track, notes.clips[index]);
    }
    takes.insert(takes.begin(), gathered.begin(), gathered.end());
}

} // namespace

void correctCollada(Tree& tree, const Source& source) {
    const QByteArray text = source.contents(".dae");
    attachMorphs(tree, source, text);
    const Notes notes = readNotes(text);
    for (Item& item : std::span(tree.items).subspan(2)) {
        const auto found = notes.nodes.find(item.key);
        if (found == notes.nodes.end())
            continue;
        const NodeNote& note = found->second;
        if (!note.name.isEmpty())
            item.name = note.name.toStdString();
        item.isBone = item.isBone || note.isJoint;
        if (const auto lens = notes.lenses.find(note.camera); item.camera && lens != notes.lenses.end())
            applyLens(*item.camera, lens->second);
    }
    regroupTakes(tree.takes, notes);
}

} // namespace orrery::assimp
