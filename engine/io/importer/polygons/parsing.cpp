#include "engine/io/importer/polygons/parsing.h"

#include "engine/io/files.h"

#include <algorithm>

namespace orrery::polygons {

Status parseFile(ModelDraft& draft, const QString& path, const std::function<void(std::string_view)>& parse,
                 bool (*isBinary)(std::string_view)) {
    const auto bytes = readFile(path);
    ORRERY_TRY(bytes);
    const auto text = isBinary && isBinary(viewOf(*bytes)) ? bytes : toText(*bytes);
    try {
        parse(viewOf(text ? *text : *bytes));
    } catch (const Malformed& fault) {
        return text ? fail("{}", fault.what()) : fail(text.error());
    }
    if (!text)
        draft.warn(fmt::format("names in \"{}\" may be garbled: {}", QFileInfo(path).fileName().toStdString(),
                               text.error().message));
    return {};
}

Result<Model> parseModel(ModelDraft& draft, const std::function<Model(std::string_view)>& parse,
                         bool (*isBinary)(std::string_view)) {
    Model model;
    ORRERY_TRY(
        parseFile(draft, draft.file().filePath(), [&](std::string_view bytes) { model = parse(bytes); }, isBinary));
    for (Group& group : model.groups)
        std::erase_if(group.patches, [](const Patch& patch) { return patch.corners.empty(); });
    if (std::ranges::all_of(model.groups, [](const Group& group) { return group.patches.empty(); }))
        return fail("it holds no faces, lines or points");
    return model;
}

void reportReading(ModelDraft& draft, double share) {
    draft.report(0.3 * share, "Reading the file");
}

} // namespace orrery::polygons
