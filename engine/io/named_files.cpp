#include "engine/io/named_files.h"

#include "engine/io/files/file_access.h"
#include "engine/scene/scene_builder.h"

#include <QDir>

namespace orrery {
namespace {

using Attributes = std::span<const Attribute<std::string>* const>;

template <class Visit>
void forEachName(const Scene& scene, Attributes attributes, const Visit& visit) {
    scene.nodes().forEach([&](const Node& node) {
        for (const Attribute<std::string>* attribute : attributes)
            if (node.attributes.isSet(*attribute))
                visit(node, *attribute, QString::fromStdString(node.get(*attribute)));
    });
}

template <class Change>
Scene renamed(const Scene& scene, Attributes attributes, const Change& change) {
    std::optional<SceneBuilder> draft;
    std::map<QString, QString> changed;
    forEachName(scene, attributes, [&](const Node& node, const AttributeInfo& attribute, const QString& name) {
        const auto [entry, isNew] = changed.try_emplace(name);
        if (isNew)
            entry->second = change(name);
        if (entry->second != name)
            (draft ? *draft : draft.emplace(scene)).edit(node.id).set(attribute, entry->second.toStdString());
    });
    return draft ? draft->freeze(scene.versions()).value_or(scene) : scene;
}

} // namespace

Scene withRelativeFiles(const Scene& scene, const QString& folder) {
    const QDir home(realPathOf(folder));
    return renamed(scene, namingAttributes, [&](const QString& name) {
        const QFileInfo file(name);
        const QString path = QDir(realPathOf(file.path())).filePath(file.fileName());
        const bool isNear = file.isAbsolute() && path.section('/', 1, 1) == home.path().section('/', 1, 1);
        return isNear ? home.relativeFilePath(path) : name;
    });
}

QString absoluteFile(const QString& name, const QString& folder) {
    return folder.isEmpty() ? name : QDir::cleanPath(QDir(realPathOf(folder)).filePath(name));
}

Scene withAbsoluteFiles(const Scene& scene, const QString& folder, Attributes attributes) {
    return renamed(scene, attributes, [&](const QString& name) { return absoluteFile(name, folder); });
}

QStringList filesNamedBy(const Scene& scene) {
    QStringList files;
    forEachName(scene, namingAttributes,
                [&](const Node& /*node*/, const AttributeInfo& /*attribute*/, const QString& name) { files << name; });
    files.removeDuplicates();
    return files;
}

} // namespace orrery
