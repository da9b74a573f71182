#include "engine/io/importer/robots/mjcf/compiler.h"
#include "engine/io/importer/robots/robot.h"
#include <QDir>

namespace orrery::robots::mjcf {
namespace {

Vec3 directionOf(const Element& element, const Vec3& vector, std::string_view name) {
    if (!(length(vector) > 1e-14))
        element.refuse("has {}=\"{}\", which gives no direction", name, element.text(name));
    return normalize(vector);
}

} // namespace

Compiler::Compiler(const Element& root)
    : settings_(root.all("compiler")), isInDegrees_(settings_.choice("angle", {"degree", "radian"}) == "degree"),
      sequence_(settings_.text("eulerseq", "xyz")), mainFile_(root.file) {
    if (sequence_.size() != 3 || sequence_.find_first_not_of("xyzXYZ") != std::string::npos)
        settings_.sourceOf({"eulerseq"})->refuse("needs three of the letters xyzXYZ as its eulerseq");
    if (settings_.choice("coordinate", {"local", "global"}) == "global")
        settings_.sourceOf({"coordinate"})
            ->refuse("asks for global coordinates, which MuJoCo has dropped too; save it again from MuJoCo 2.3.3 or older");
}

Quat Compiler::rotationOf(const Element& element) const {
    if (const auto numbers = element.numbers("axisangle", 4, 4); !numbers.empty())
        return rotationAbout(directionOf(element, {numbers[0], numbers[1], numbers[2]}, "axisangle"), degreesOf(numbers[3]));
    if (const auto numbers = element.numbers("xyaxes", 6, 6); !numbers.empty()) {
        const Vec3 x = directionOf(element, {numbers[0], numbers[1], numbers[2]}, "xyaxes");
        const Vec3 z = directionOf(element, cross(x, Vec3(numbers[3], numbers[4], numbers[5])), "xyaxes");
        return quat_cast(Mat3(x, cross(z, x), z));
    }
    if (element.find("zaxis"))
        return turnFromZ(directionOf(element, element.vector("zaxis"), "zaxis"));
    Quat rotation = quatOf(element, "quat");
    const std::vector<double> angles = element.numbers("euler", 3, 3);
    for (std::size_t step = 0; step < angles.size(); ++step) {
        const bool isCarried = sequence_[step] >= 'x'; // Capitals are fixed axes.
        const Quat turn = rotationAbout(unitAxis(sequence_[step] - (isCarried ? 'x' : 'X')), degreesOf(angles[step]));
        rotation = isCarried ? rotation * turn : turn * rotation;
    }
    return rotation;
}

Pose Compiler::poseOf(const Entry& entry) const {
    const Element* source = entry.sourceOf({"quat", "axisangle", "xyaxes", "zaxis", "euler"});
    return {entry.vector("pos"), source ? rotationOf(*source) : noRotation};
}

std::optional<Range> Compiler::rangeOf(const Entry& entry, std::string_view range, std::string_view limited) const {
    const auto [least, most] = entry.numbers<2>(range);
    if (entry.choice(limited, {"auto", "true", "false"}) == "false" || (least == 0 && most == 0))
        return std::nullopt;
    if (entry.text(limited) != "true" && settings_.text("autolimits") == "false")
        return std::nullopt;
    if (least > most)
        entry.own().refuse("has a {} that runs from more to less", range);
    return Range{least, most};
}

std::string Compiler::pathOf(const Element& asset, std::string_view folderSetting) const {
    QString name = QString::fromStdString(asset.text("file")).replace('\\', '/');
    if (name.contains("://"))
        return name.toStdString();
    if (settings_.flag("strippath"))
        name = QFileInfo(name).fileName();
    const QString folder = QString::fromStdString(settings_.text(folderSetting, settings_.text("assetdir")));
    const QString path = folder.isEmpty() ? name : QDir(folder).filePath(name);
    if (asset.isIncluded && !QFileInfo(mainFile_).dir().exists(path))
        for (const QString& relative : {name, path})
            if (const QDir beside = QFileInfo(asset.file).dir(); beside.exists(relative))
                return beside.filePath(relative).toStdString();
    return path.toStdString();
}

Quat quatOf(const Element& element, std::string_view name) {
    const std::vector<double> numbers = element.numbers(name, 4, 4);
    const Quat rotation = numbers.empty() ? noRotation : Quat(numbers[0], numbers[1], numbers[2], numbers[3]);
    if (!(length(rotation) > 1e-14))
        element.refuse("has a {} of zeros, which is no rotation", name);
    return normalize(rotation);
}

} // namespace orrery::robots::mjcf
