#include "engine/trajectory/trajectory_files.h"

#include "engine/io/files/files.h"
#include "engine/trajectory/trajectory_reader.h"

#include <QFileInfo>

namespace orrery {

bool isTrajectoryFile(const QString& path) {
    return path.endsWith(".csv", Qt::CaseInsensitive) || path.endsWith(".tsv", Qt::CaseInsensitive);
}

Error refusalOfTrajectory(const QString& path, const Error& cause) {
    return {fmt::format("cannot import {}: {}", QFileInfo(path).fileName().toStdString(), cause.message)};
}

Result<Trajectory> readTrajectory(const QString& path, std::span<const Mechanism> mechanisms,
                                  const Mechanism* preferred, const Progress& progress) {
    const auto refusal = std::bind_front(refusalOfTrajectory, path);
    if (QFileInfo(path).size() > mostTrajectoryBytes)
        return fail(refusal(Error{fmt::format("it is larger than {} MiB", mostTrajectoryBytes >> 20)}));
    const auto bytes = readFile(path);
    ORRERY_TRY(bytes);
    if (bytes->startsWith("PK\3\4") || bytes->startsWith("\xD0\xCF\x11\xE0"))
        return fail(refusal(Error{"it is a workbook; save its sheet as CSV"}));
    return toText(*bytes)
        .and_then(
            [&](const QByteArray& text) { return parseTrajectory(viewOf(text), mechanisms, preferred, progress); })
        .map_error(refusal);
}

Result<Scene> importTrajectory(const QString& path, std::span<const Mechanism> mechanisms, const Mechanism* preferred,
                               const StatedAngles& angles, Warnings& warnings, const Progress& progress) {
    const auto trajectory = readTrajectory(path, mechanisms, preferred, progress);
    ORRERY_TRY(trajectory);
    const UnitGuess guess = angles.unit ? UnitGuess{*angles.unit} : guessAngleUnit(*trajectory);
    const std::string remedy = fmt::format("give {}, or head the columns as in \"elbow (rad)\"", angles.howToState);
    if (guess.certainty == UnitGuess::Certainty::Open)
        return fail(refusalOfTrajectory(
            path, {fmt::format("{}, so they could be degrees or radians; {}", guess.describe(), remedy)}));
    Warnings own;
    if (guess.certainty == UnitGuess::Certainty::Likely)
        own.push_back(fmt::format("{}, so they count as degrees; to be sure, {}", guess.describe(), remedy));
    auto scene = applyTrajectory(mechanisms, *trajectory, guess.unit, own);
    for (const std::string& warning : own)
        warnings.push_back(fmt::format("{}: {}", QFileInfo(path).fileName().toStdString(), warning));
    return scene.map_error(std::bind_front(refusalOfTrajectory, path));
}

} // namespace orrery
