#include "engine/io/importer/robots/mjcf/includes.h"
#include <QDir>

namespace orrery::robots::mjcf {
namespace {

/// From the main file's folder, or else from that of the file that names it.
QString includedPath(const Element& include, ModelDraft& draft) {
    const QString name = QString::fromStdString(include.required("file")).replace('\\', '/');
    for (const QDir& folder : {draft.file().dir(), QFileInfo(include.file).dir()}) {
        if (QString path = folder.filePath(name); QFileInfo(path).isFile()) {
            if (const Status admitted = draft.admitFile(path); !admitted)
                include.refuse("cannot be read: {}", admitted.error().message);
            return path;
        }
    }
    include.refuse("names \"{}\", which was not found", cleanName(name.toStdString()));
}

/// `open` holds the files that led to the element.
void splice(Element& element, XmlFiles& files, QStringList& open) {
    std::vector<Element*> children;
    for (Element* child : element.children) {
        if (child->tag != "include") {
            splice(*child, files, open);
            children.push_back(child);
            continue;
        }
        const QString path = includedPath(*child, files.draft());
        if (open.contains(realPathOf(path)))
            child->refuse("makes \"{}\" include itself", QFileInfo(path).fileName().toStdString());
        Element& included = files.read(path, child);
        included.parent = element.parent;
        open.push_back(realPathOf(path));
        splice(included, files, open);
        open.pop_back();
        for (Element* part : included.children)
            children.emplace_back(part)->parent = &element;
    }
    element.children = std::move(children);
}

} // namespace

void spliceIncludes(Element& root, XmlFiles& files) {
    QStringList open{realPathOf(root.file)};
    splice(root, files, open);
}

} // namespace orrery::robots::mjcf
