#include "app/cli/commands.h"
#include "app/cli/convert.h"
#include "engine/io/files.h"
#include "engine/io/json.h"
#include "engine/script/authoring/session.h"

#include <QFileInfo>

namespace orrery::cli {

Status run(Stage& stage, const CommonOptions& common, const RunOptions& options) {
    const QString file = QString::fromStdString(options.script);
    const auto source = readText(file);
    if (!source)
        return fail("cannot open {}: {}", options.script, source.error().message);

    // A name that cannot be written is refused before the script runs.
    const auto output = Export::to(QString::fromStdString(options.output.value_or("")));
    if (options.output && !output)
        return fail(output.error());

    const auto print = [&](const std::string& line) {
        fmt::print("{}\n", common.json ? compactText({{"print", QString::fromStdString(line).toStdString()}}) : line);
    };
    ScriptSession session({.print = print}, simulationOptions(common));
    const ScriptSession::Outcome outcome =
        session.run({.source = source->toStdString(),
                     .chunk = QFileInfo(file).fileName().toStdString(),
                     .scene = common.file.empty() ? std::nullopt : std::optional(stage.lock().scene()),
                     .folder = QFileInfo(file).path().toStdString(),
                     .arguments = options.arguments});
    ORRERY_TRY(flushOutput());
    if (const auto& failure = outcome.failure)
        return fail("{}", failure->describe());
    if (!output)
        return {};
    return stage.publish(outcome.scene).and_then([&] { return exportStage(stage, *output); });
}

} // namespace orrery::cli
