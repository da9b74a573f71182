#include "tests/support/counting_backend.h"

namespace orrery::test {
namespace {

class CountingWorld final : public World {
public:
    CountingWorld(CountingBackend& counts, const WorldSettings& settings)
        : counts_(counts), real_(Backends::discover().lastResort.create(settings)) {
        ++counts_.built;
        ++counts_.alive;
    }
    ~CountingWorld() override { --counts_.alive; }

    void addBody(std::size_t body, const BodyProperties& properties, std::shared_ptr<const Collider> collider,
                 const BodyState& start) override {
        real_->addBody(body, properties, std::move(collider), start);
    }
    void removeBody(std::size_t body) override { real_->removeBody(body); }
    void moveKinematic(std::size_t body, const Pose& target) override { real_->moveKinematic(body, target); }
    void setGravity(const Vec3& gravity) override { real_->setGravity(gravity); }
    BodyState stateOf(std::size_t body) const override { return real_->stateOf(body); }

    void step() override {
        if (counts_.beforeStep)
            counts_.beforeStep();
        real_->step();
        ++counts_.steps;
    }

private:
    CountingBackend& counts_;
    std::unique_ptr<World> real_;
};

} // namespace

WorldFactory CountingBackend::factory() {
    return [this](const WorldSettings& settings) { return std::make_unique<CountingWorld>(*this, settings); };
}

} // namespace orrery::test
