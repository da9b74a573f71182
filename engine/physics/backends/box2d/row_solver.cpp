#include "engine/physics/backends/box2d/box2d_engine.h"

#include <algorithm>

namespace orrery::box2d {
namespace {

using rigid::Block;
using rigid::Index;
using rigid::Problem;

/// Along X and Y, and about Z.
Vec3 inPlane(const Vec3& linear, const Vec3& angular) {
    return {linear.x, linear.y, angular.z};
}

class PlaneRows final : public rigid::RowSolver {
public:
    void loadBodies(const Problem& problem) override {
        velocities_.clear();
        for (const rigid::Mobile& body : problem.bodies)
            velocities_.push_back(inPlane(body.solved.linear, body.solved.angular));
        rows_.resize(std::max(rows_.size(), problem.rows.size()));
    }

    void loadRows(const Problem& problem, std::span<const Index> blocks) override {
        for (const Index number : blocks) {
            const Block& block = problem.blocks[number];
            const rigid::Mobile& a = problem.bodies[block.a];
            const rigid::Mobile& b = problem.bodies[block.b];
            for (Index index = block.first; index < block.first + block.count; ++index) {
                const rigid::Row& row = problem.rows[index];
                const rigid::Response response(row, a, b);
                const double mobility = response.mobility > 0 ? response.mobility + row.softness : 0;
                rows_[index] = {inPlane(row.along * a.inverseMass, response.turnA),
                                inPlane(-row.along * b.inverseMass, response.turnB), mobility,
                                mobility > 0 ? 1 / mobility : 0, mobility > 0 ? row.impulse : 0};
            }
        }
    }

    double sweep(const Problem& problem, std::span<const Index> blocks) override {
        double most = 0;
        for (const Index number : blocks) {
            const Block& block = problem.blocks[number];
            Vec3 a = velocities_[block.a];
            Vec3 b = velocities_[block.b];
            double load = 0;
            for (Index index = block.first; index < block.first + block.count; ++index) {
                const rigid::Row& row = problem.rows[index];
                Solved& solved = rows_[index];
                const bool isFriction = block.pushes > 0 && index >= block.first + block.pushes;
                const double scale = isFriction ? load : 1;
                const double speed = dot(inPlane(row.along, row.aboutA), a) + dot(inPlane(-row.along, row.aboutB), b);
                const double wanted =
                    solved.impulse + (row.speed - speed - row.softness * solved.impulse) * solved.mass;
                const double change = std::clamp(wanted, row.least * scale, row.most * scale) - solved.impulse;
                solved.impulse += change;
                load += isFriction ? 0 : solved.impulse;
                a += solved.moveA * change;
                b += solved.moveB * change;
                most = std::max(most, std::abs(change) * solved.mobility);
            }
            if (block.a != 0)
                velocities_[block.a] = a;
            if (block.b != 0)
                velocities_[block.b] = b;
        }
        return most;
    }

    void storeRows(Problem& problem, std::span<const Index> blocks) const override {
        for (const Index number : blocks) {
            const Block& block = problem.blocks[number];
            for (Index index = block.first; index < block.first + block.count; ++index)
                problem.rows[index].impulse = rows_[index].impulse;
        }
    }

    void storeBodies(Problem& problem) const override {
        for (std::size_t index = 1; index < problem.bodies.size(); ++index)
            problem.bodies[index].solved = {{velocities_[index].x, velocities_[index].y, 0},
                                            {0, 0, velocities_[index].z}};
    }

private:
    struct Solved {
        Vec3 moveA{0};
        Vec3 moveB{0};
        double mobility = 0;
        double mass = 0;
        double impulse = 0;
    };

    std::vector<Vec3> velocities_;
    std::vector<Solved> rows_;
};

} // namespace

std::unique_ptr<rigid::RowSolver> makeRowSolver() {
    return std::make_unique<PlaneRows>();
}

} // namespace orrery::box2d
