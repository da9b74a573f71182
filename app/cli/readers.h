#pragma once

#include "engine/physics/query.h"

/// Each reader takes a flag's text, or fails with what the text should have been.
namespace orrery::cli {

Result<std::string> anyText(const std::string& text);
Result<double> readTime(const std::string& text);
Result<std::vector<double>> readTimes(const std::string& text);
Result<double> readDistance(const std::string& text);
Result<Vec3> readVector(const std::string& text);
Result<LayerMask> readMask(const std::string& text);
Result<Vec2> readSize(const std::string& text);
Result<Vec3> readExtents(const std::string& text);
Result<Quat> readRotation(const std::string& text);
Result<QueryKind> readQueryKind(const std::string& text);

/// "raycast, raycast-all, ...".
std::string queryKindNames();

} // namespace orrery::cli
