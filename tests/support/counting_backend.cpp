#include "tests/support/counting_backend.h"

namespace orrery::test {
namespace {

std::shared_ptr<const SavedWorld> counted(CountingBackend& counts, std::shared_ptr<const SavedWorld> real);

class CountingWorld final : public World {
public:
    CountingWorld(CountingBackend& counts, std::unique_ptr<World> real) : counts_(counts), real_(std::move(real)) {
        ++counts_.alive;
    }
    ~CountingWorld() override { --counts_.alive; }

    void addBody(std::size_t body, const BodyProperties& properties, std::shared_ptr<const Collider> collider,
                 const BodyState& start) override {
        real_->addBody(body, properties, std::move(collider), start);
    }
    void removeBody(std::size_t body) override { real_->removeBody(body); }
    void moveKinematic(std::size_t body, const Pose& target) override { real_->moveKinematic(body, target); }
    void place(std::size_t body, const Pose& pose) override { real_->place(body, pose); }
    void reshape(std::size_t body, std::shared_ptr<const Collider> collider, double mass) override {
        real_->reshape(body, std::move(collider), mass);
    }
    void applyImpulse(std::size_t body, const Vec3& linear, const Vec3& angular) override {
        real_->applyImpulse(body, linear, angular);
    }
    void setVelocity(std::size_t body, const Vec3& linear, const Vec3& angular) override {
        real_->setVelocity(body, linear, angular);
    }
    void setGravity(const Vec3& gravity) override { real_->setGravity(gravity); }
    void setOwnGravity(std::size_t body, const std::optional<Vec3>& gravity) override {
        real_->setOwnGravity(body, gravity);
    }
    void addJoint(std::size_t joint, const JointDef& properties) override { real_->addJoint(joint, properties); }
    void removeJoint(std::size_t joint) override { real_->removeJoint(joint); }
    void command(std::size_t joint, const JointCommands& commands) override { real_->command(joint, commands); }
    BodyState stateOf(std::size_t body) const override { return real_->stateOf(body); }
    JointState stateOfJoint(std::size_t joint) const override { return real_->stateOfJoint(joint); }
    void listContacts(std::vector<Contact>& contacts) const override { real_->listContacts(contacts); }
    std::shared_ptr<const SavedWorld> save() const override { return counted(counts_, real_->save()); }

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

class CountingSave final : public SavedWorld {
public:
    CountingSave(CountingBackend& counts, std::shared_ptr<const SavedWorld> real)
        : counts_(counts), real_(std::move(real)) {}

    std::unique_ptr<World> restore() const override {
        return std::make_unique<CountingWorld>(counts_, real_->restore());
    }
    std::size_t bytes() const override { return real_->bytes(); }

private:
    CountingBackend& counts_;
    std::shared_ptr<const SavedWorld> real_;
};

std::shared_ptr<const SavedWorld> counted(CountingBackend& counts, std::shared_ptr<const SavedWorld> real) {
    return std::make_shared<CountingSave>(counts, std::move(real));
}

} // namespace

WorldFactory CountingBackend::factory() {
    return [this](const WorldSettings& settings) {
        ++built;
        return std::make_unique<CountingWorld>(*this, Backends::discover().native.front().create(settings));
    };
}

} // namespace orrery::test
