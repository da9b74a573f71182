#include "engine/physics/backends/builtin/boundary.h"
#include "engine/physics/backends/builtin/builtin_engine.h"

#include <algorithm>

namespace orrery::builtin {
namespace {

using rigid::Block;
using rigid::Index;
using rigid::Problem;

/// So that feathers and ships are solved with the same precision, everything is a speed, in a unit that suits the
/// problem: a spin is that of the body's rim, and an impulse is what it gives the lighter body of its block.
class FixedRows final : public rigid::RowSolver {
public:
    void loadBodies(const Problem& problem) override {
        double fastest = 1e-30;
        for (const rigid::Mobile& body : problem.bodies)
            for (const rigid::Twist& twist : {body.free, body.solved})
                fastest = std::max(fastest,
                                   orrery::largest(rigid::abs(twist.linear) + rigid::abs(twist.angular) * body.reach));
        for (const Block& block : problem.blocks) {
            const double perMass = 1e-3 / massOf(problem, block);
            for (const rigid::Row& row : problem.rowsOf(block))
                fastest = std::max({fastest, row.most > 0 ? row.speed : 0, row.least < 0 ? -row.speed : 0,
                                    std::abs(row.impulse) * perMass});
        }
        scale_ = std::isfinite(fastest) ? 16 / fastest : 0;

        bodies_.clear();
        for (const rigid::Mobile& body : problem.bodies)
            bodies_.push_back(
                {rounded(body.solved.linear * scale_), rounded(body.solved.angular * (body.reach * scale_))});
        starts_ = bodies_;
        rows_.resize(std::max(rows_.size(), problem.rows.size()));
    }

    void loadRows(const Problem& problem, std::span<const Index> blocks) override {
        for (const Index number : blocks) {
            const Block& block = problem.blocks[number];
            const rigid::Mobile& a = problem.bodies[block.a];
            const rigid::Mobile& b = problem.bodies[block.b];
            const double mass = massOf(problem, block);
            for (Index index = block.first; index < block.first + block.count; ++index) {
                const rigid::Row& row = problem.rows[index];
                const rigid::Response response(row, a, b);
                if (response.mobility == 0) {
                    rows_[index] = {};
                    continue;
                }
                const double mobility = response.mobility + row.softness;
                const bool isFriction = block.pushes > 0 && index >= block.first + block.pushes;
                const double boundScale = isFriction ? 1 : scale_ / mass;
                rows_[index] = {
                    rounded(row.along),
                    rounded(block.a == 0 ? Vec3(0) : row.aboutA / a.reach),
                    rounded(block.b == 0 ? Vec3(0) : row.aboutB / b.reach),
                    {rounded(row.along * a.inverseMass * mass), rounded(response.turnA * (a.reach * mass))},
                    {rounded(row.along * b.inverseMass * -mass), rounded(response.turnB * (b.reach * mass))},
                    rounded(row.speed * scale_),
                    rounded(1 / (mobility * mass)),
                    rounded(row.softness / mobility),
                    rounded(response.mobility * mass),
                    rounded(row.least * boundScale),
                    rounded(row.most * boundScale),
                    rounded(row.impulse * scale_ / mass)};
            }
        }
    }

    double sweep(const Problem& problem, std::span<const Index> blocks) override {
        Number most = 0;
        for (const Index number : blocks) {
            const Block& block = problem.blocks[number];
            Velocity a = bodies_[block.a];
            Velocity b = bodies_[block.b];
            const std::span rows = std::span(rows_).subspan(block.first, block.count);
            const std::size_t unscaled = block.pushes == 0 ? block.count : block.pushes;
            Number load = 0;
            for (Row& row : rows.first(unscaled)) {
                most = std::max(most, solve(row, a, b, row.least, row.most));
                load += row.impulse;
            }
            for (Row& row : rows.subspan(unscaled))
                if (const Number limit = narrowed(Wide{row.most} * load); limit > 0 || row.impulse != 0)
                    most = std::max(most, solve(row, a, b, -limit, limit));
            if (block.a != 0)
                bodies_[block.a] = a;
            if (block.b != 0)
                bodies_[block.b] = b;
        }
        return scale_ > 0 ? widened(most) / scale_ : 0;
    }

    void storeRows(Problem& problem, std::span<const Index> blocks) const override {
        for (const Index number : blocks) {
            const Block& block = problem.blocks[number];
            const double unit = massOf(problem, block) / scale_;
            for (Index index = block.first; index < block.first + block.count; ++index)
                problem.rows[index].impulse = widened(rows_[index].impulse) * unit;
        }
    }

    /// Only the change is rounded, so a velocity that no row touches stays as it was.
    void storeBodies(Problem& problem) const override {
        for (std::size_t index = 1; index < problem.bodies.size(); ++index) {
            rigid::Mobile& body = problem.bodies[index];
            for (int axis = 0; axis < 3; ++axis) {
                const auto part = static_cast<std::size_t>(axis);
                body.solved.linear[axis] += widened(bodies_[index].linear[part] - starts_[index].linear[part]) / scale_;
                body.solved.angular[axis] +=
                    widened(bodies_[index].rim[part] - starts_[index].rim[part]) / (scale_ * body.reach);
            }
        }
    }

private:
    /// The bits of a fixed-point number. Each is kept within a range in which no sum or product here can overflow,
    /// which spares this loop the checks of `Fixed`.
    using Number = std::int64_t;
    using Triple = std::array<Number, 3>;
    static constexpr Number largestNumber = Number{1} << 58;

    struct Velocity {
        Triple linear{};
        Triple rim{};
    };
    struct Row {
        Triple along{};
        Triple aboutA{};
        Triple aboutB{};
        Velocity moveA;
        Velocity moveB;
        Number speed = 0;
        Number mass = 0;
        Number softness = 0; // As a share of its impulse.
        Number mobility = 0;
        Number least = 0;
        Number most = 0;
        Number impulse = 0;
    };

    static double massOf(const Problem& problem, const Block& block) {
        const auto [light, heavy] = std::minmax(problem.bodies[block.a].mass, problem.bodies[block.b].mass);
        return light > 0 ? light : heavy;
    }
    static Number rounded(double number) {
        return static_cast<Number>(number > -0x1p26 ? std::min(number, 0x1p26) * 0x1p32 : -0x1p58);
    }
    static Triple rounded(const Vec3& v) { return {rounded(v.x), rounded(v.y), rounded(v.z)}; }
    static double widened(Number number) { return static_cast<double>(number) * 0x1p-32; }
    static Number narrowed(Wide product) {
        return static_cast<Number>(std::clamp<Wide>(product >> 32, -largestNumber, largestNumber));
    }
    static Wide product(const Triple& a, const Triple& b) {
        return Wide{a[0]} * b[0] + Wide{a[1]} * b[1] + Wide{a[2]} * b[2];
    }
    /// Only an absurd problem gets as far as wrapping round, and then does so alike everywhere.
    static void addTimes(Triple& sum, const Triple& v, Number factor) {
        for (std::size_t part = 0; part < 3; ++part)
            sum[part] = static_cast<Number>(sum[part] + ((Wide{v[part]} * factor) >> 32));
    }

    /// Returns the change of its speed.
    static Number solve(Row& row, Velocity& a, Velocity& b, Number least, Number most) {
        const Wide speed = product(row.along, a.linear) - product(row.along, b.linear) + product(row.aboutA, a.rim) +
                           product(row.aboutB, b.rim);
        const Number wanted = narrowed(Wide{row.speed - narrowed(speed)} * row.mass - Wide{row.softness} * row.impulse);
        const Number change = std::clamp(row.impulse + wanted, least, most) - row.impulse;
        if (change == 0)
            return 0;
        row.impulse += change;
        addTimes(a.linear, row.moveA.linear, change);
        addTimes(a.rim, row.moveA.rim, change);
        addTimes(b.linear, row.moveB.linear, change);
        addTimes(b.rim, row.moveB.rim, change);
        return narrowed(Wide{std::abs(change)} * row.mobility);
    }

    double scale_ = 1;
    std::vector<Velocity> bodies_;
    std::vector<Velocity> starts_;
    std::vector<Row> rows_;
};

} // namespace

std::unique_ptr<rigid::RowSolver> makeRowSolver() {
    return std::make_unique<FixedRows>();
}

} // namespace orrery::builtin
