#include "engine/io/importer/polygons/parsing.h"

#include "engine/io/files/files.h"
#include "engine/io/importer/model_text.h"

#include <algorithm>

namespace orrery::polygons {

Status parseFile(ModelDraft& draft, const QString& path, const std::function<void(std::string_view)>& parse,
                 bool (*isBinary)(std::string_view)) {
    const auto bytes = readFile(path);
    ORRERY_TRY(bytes);
    try {
        parse(viewOf(isBinary && isBinary(viewOf(*bytes)) ? *bytes : decodeModelText(draft, path, *bytes)));
    } catch (const Malformed& fault) {
        return fail("{}", fault.what());
    }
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
