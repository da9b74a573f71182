#pragma once

#include "engine/physics/dynamics/engine.h"

namespace orrery::bullet {

/// Bullet's dynamic tree.
std::unique_ptr<rigid::Broadphase> makeBroadphase();
/// Bullet's test for two boxes, and its GJK and EPA for everything else.
rigid::Separation separate(const rigid::Piece& a, const rigid::Piece& b, const rigid::Search& search);
void overlapBoxes(const rigid::Piece& a, const rigid::Piece& b, double size, rigid::Overlap& overlap);
/// The rows of Bullet's sequential impulse solver.
std::unique_ptr<rigid::RowSolver> makeRowSolver();

} // namespace orrery::bullet
