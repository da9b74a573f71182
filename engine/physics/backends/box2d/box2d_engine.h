#pragma once

#include "engine/physics/dynamics/engine.h"

namespace orrery::box2d {

/// Box2D's dynamic tree.
std::unique_ptr<rigid::Broadphase> makeBroadphase();
/// Box2D's distance test, about each pair's own origin and in its own unit.
rigid::Separation separate(const rigid::Piece& a, const rigid::Piece& b, const rigid::Search& search);
/// In the plane, and in double precision. Box2D's solver comes only with its world, whose single precision and fixed
/// tolerances hold neither small bodies nor distant ones.
std::unique_ptr<rigid::RowSolver> makeRowSolver();

} // namespace orrery::box2d
