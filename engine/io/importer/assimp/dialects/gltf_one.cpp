#include "engine/core/placement.h"
#include "engine/io/importer/assimp/dialects/dialects.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

namespace orrery::assimp {
namespace {

QByteArray jsonOf(const QByteArray& file) {
    constexpr qsizetype headerSize = 20;
    constexpr qsizetype lengthOffset = 12;
    if (!file.startsWith("glTF") || file.size() < headerSize)
        return file;
    return file.mid(headerSize, qFromLittleEndian<quint32>(file.constData() + lengthOffset));
}

Vec4 numbersOr(const QJsonValue& list, Vec4 numbers) {
    for (int index = 0; index < 4; ++index)
        numbers[index] = list[index].toDouble(numbers[index]);
    return numbers;
}

} // namespace

/// Assimp multiplies a node's translation, rotation and scale in the wrong order, and calls it by its ID.
void correctGltfOne(Tree& tree, const Source& source) {
    const QJsonDocument json = QJsonDocument::fromJson(jsonOf(source.contents("")));
    const QJsonObject nodes = json["nodes"].toObject();
    for (Item& item : std::span(tree.items).subspan(1)) {
        const QJsonValue node = nodes.value(QString::fromStdString(item.key));
        if (const QString name = node["name"].toString(); !name.isEmpty())
            item.name = name.toStdString();
        if (!node.isObject() || node["matrix"].isArray())
            continue;
        const Quat rotation = quatFromComponents(numbersOr(node["rotation"], componentsOf(noRotation)));
        const Transform transform{numbersOr(node["translation"], Vec4(0)), normalize(rotation),
                                  numbersOr(node["scale"], Vec4(1))};
        item.chain.front().rest = Placement().child(transform).matrix();
    }
}

} // namespace orrery::assimp
