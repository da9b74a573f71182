#include "engine/io/importer/robots/xacro.h"

#include <QRegularExpression>

#include <algorithm>

namespace orrery::robots {
namespace {

bool isXacroTag(const Element& element) {
    return element.tag.starts_with("xacro:");
}

/// Other programs' sections are not read, so what is left in them does no harm.
bool isRead(const Element& element) {
    const Element* section = &element;
    while (section->parent && section->parent->parent)
        section = section->parent;
    return section->tag == "link" || section->tag == "joint" || section->tag == "material";
}

bool hasExpression(const Element& element) {
    return isRead(element) && std::ranges::any_of(element.attributes, [](const auto& attribute) {
               return std::ranges::any_of(std::array{"${", "$(arg ", "$(env ", "$(eval "}, [&](const char* mark) {
                   return attribute.second.find(mark) != std::string::npos;
               });
           });
}

/// The environment is not asked, so that a file gives the same scene everywhere.
void takeDefaults(Element& element) {
    static const QRegularExpression optional(R"(\$\(optenv\s+[^\s)]+\s*([^)]*)\))");
    for (auto& [name, value] : element.attributes)
        if (value.find("$(optenv") != std::string::npos)
            value = QString::fromStdString(value).replace(optional, "\\1").toStdString();
    for (Element* child : element.children)
        takeDefaults(*child);
}

} // namespace

void settleXacro(Element& root) {
    takeDefaults(root);
    const QFileInfo file(root.file);
    // Finished files often keep a stray tag, which ROS ignores.
    const bool isFinished = file.suffix().toLower() != "xacro" && root.child("link");
    const Element* unexpanded = findElement(
        root, [&](const Element& each) { return hasExpression(each) || (!isFinished && isXacroTag(each)); });
    if (unexpanded)
        unexpanded->refuse(
            "needs xacro, so the file must be expanded first: run `xacro {} > {}.expanded.urdf`, and open that. "
            "xacro comes with ROS, or with `pip install xacro`",
            file.fileName().toStdString(), file.baseName().toStdString());
}

} // namespace orrery::robots
