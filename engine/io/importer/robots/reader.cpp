#include "engine/io/importer/robots/reader.h"
#include "engine/io/import_formats.h"
#include "engine/io/importer/robots/mjcf/mjcf.h"
#include "engine/io/importer/robots/robot_nodes.h"
#include "engine/io/importer/robots/urdf.h"

namespace orrery {
namespace {

bool isRobotTag(std::string_view tag) {
    return tag == "robot" || tag == "mujoco";
}

tl::unexpected<Error> notARobot(const std::string& tag) {
    if (tag.empty())
        return fail("it is not XML");
    if (tag == "mujocoinclude")
        return fail("it is only a part of an MJCF model; open the file that includes it");
    return fail("it is neither MJCF nor URDF: its root element is <{}>, and not <mujoco> or <robot>", cleanName(tag));
}

} // namespace

bool isRobot(const QFileInfo& file) {
    const ImportFormat* format = importFormatOf(file.fileName());
    return format && format->reader == FormatReader::Robot;
}

Status readRobot(ModelDraft& draft, const ModelReader& readMeshes) {
    using namespace robots;
    const QString path = draft.file().filePath();
    if (draft.file().suffix().toLower() == "xml")
        if (const std::string tag = rootTagOf(path); !isRobotTag(tag))
            return readMeshes(draft) ? Status() : notARobot(tag);
    try {
        draft.report(0, "Reading the file");
        XmlFiles files(draft);
        Element& root = files.read(path);
        if (!isRobotTag(root.tag))
            return notARobot(root.tag);
        Resources resources(draft, readMeshes);
        LeftOut leftOut;
        const Robot robot =
            root.tag == "robot" ? readUrdf(root, resources, leftOut) : mjcf::readMjcf(root, files, resources, leftOut);
        if (robot.links.empty())
            return fail("it has no bodies or geoms; if it is part of a model, open the file that includes it");
        addRobot(draft, robot);
        leftOut.tell(draft);
    } catch (const Refusal& refusal) {
        return fail("{}", refusal.what());
    }
    return {};
}

} // namespace orrery
