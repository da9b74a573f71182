#include "engine/io/importer/assimp/dialects.h"
#include "engine/io/importer/assimp/takes.h"

#include <QXmlStreamReader>

#include <algorithm>
#include <set>
#include <utility>

namespace orrery::assimp {
namespace {

struct NodeNote {
    QString name;
    bool isJoint = false;
    QString camera;
};

struct Notes {
    std::map<std::string, NodeNote> nodes; // By ID, which is what Assimp calls them.
    std::set<QString> orthographicCameras;
    bool hasClips = false;
};

Notes readNotes(const QByteArray& text) {
    Notes notes;
    std::string node;
    QString camera;
    for (QXmlStreamReader xml(text); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        const auto attribute = [&](const char* name) { return xml.attributes().value(name).toString(); };
        if (xml.name() == u"node") {
            node = (attribute("id").isEmpty() ? attribute("sid") : attribute("id")).toStdString();
            notes.nodes[node] = {attribute("name"), attribute("type") == "JOINT"};
        } else if (xml.name() == u"instance_camera") {
            notes.nodes[node].camera = attribute("url").mid(1);
        } else if (xml.name() == u"camera") {
            camera = attribute("id");
        } else if (xml.name() == u"orthographic") {
            notes.orthographicCameras.insert(camera);
        } else if (xml.name() == u"animation_clip") {
            notes.hasClips = true;
        }
    }
    return notes;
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

/// A file without clips has one animation, of which Assimp makes one for each node or attribute.
void joinTakes(std::vector<Take>& takes) {
    Take whole;
    for (Take& take : takes) {
        std::erase_if(take.motions,
                      [&](const auto& entry) { return absorb(whole.motions[entry.first], entry.second); });
        whole.weights.merge(take.weights);
    }
    takes.insert(takes.begin(), std::move(whole));
}

} // namespace

void correctCollada(Tree& tree, const Source& source) {
    const Notes notes = readNotes(source.contents(".dae", std::numeric_limits<qint64>::max()));
    for (Item& item : std::span(tree.items).subspan(2)) {
        const auto found = notes.nodes.find(item.key);
        if (found == notes.nodes.end())
            continue;
        const NodeNote& note = found->second;
        if (!note.name.isEmpty())
            item.name = note.name.toStdString();
        item.isBone = item.isBone || note.isJoint;
        if (item.camera && notes.orthographicCameras.contains(note.camera)) // Assimp takes the width for an angle.
            item.camera->mOrthographicWidth = glm::degrees(item.camera->mHorizontalFOV);
    }
    if (!notes.hasClips)
        joinTakes(tree.takes);
}

} // namespace orrery::assimp
