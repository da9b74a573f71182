#pragma once

#include "engine/physics/dynamics/engine.h"

namespace orrery::builtin {

std::unique_ptr<rigid::Broadphase> makeBroadphase();
/// About each pair's own origin and in its own unit.
rigid::Separation separatePieces(const rigid::Piece& a, const rigid::Piece& b, const rigid::Search& search);
std::unique_ptr<rigid::RowSolver> makeRowSolver();

} // namespace orrery::builtin
