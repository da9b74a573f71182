#include "engine/world/scripts/scripting.h"
#include "engine/world/step_clock.h"

#include <utility>

namespace orrery {
namespace {

/// Whose bytes are all that there is to it.
template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, BehaviourFactory> ||
                std::is_same_v<T, Vec3> || std::is_same_v<T, Quat> || std::is_same_v<T, Pose> ||
                std::is_same_v<T, Mat3> || std::is_same_v<T, Range> || std::is_same_v<T, LayerMatrix>;

template <class T>
concept HasFields = requires(const T& value) { value.fields(); };

/// Goes through every field of a def, and knows only how to cut each type off at a time. A field of a type that it
/// does not know fails to compile.
class DefHasher {
public:
    DefHasher(const WorldDef& def, std::int64_t until) : until_(until), time_(def.timeOf(until)) {
        for (const TransformDef& transform : def.transforms) {
            addWithChain(transform);
            chains_.push_back(std::exchange(hasher_, {}).digest());
        }
        add(until_);
        // Late bodies add to the first three, so those count through what uses them.
        std::apply([&](const auto& /*transforms*/, std::size_t /*slotCount*/, const auto& /*reshaped*/,
                       const auto&... rest) { (add(rest), ...); },
                   def.fields());
    }

    Digest digest() const { return hasher_.digest(); }

private:
    void add(const Plain auto& value) { hasher_.add(value); }
    void add(const std::string& text) { hasher_.addText(text); }
    void add(const Value& value) { hashValue(hasher_, value); }
    void add(const Backend& backend) { add(backend.name); }
    void add(const ColliderRecipe& recipe) { hasher_.add(recipe.digest()); }
    void add(const ColliderRecipe::Source& source) { add(ColliderRecipe{.sources = {source}}); }
    void add(const Points& points) { hasher_.add(points.digest()); }
    void add(const Quads& quads) { hasher_.add(quads.digest()); }
    void add(const Existence& life) {
        hasher_.add(life.spawn <= time_ ? life.spawn : infinity, life.despawn <= time_ ? life.despawn : infinity);
    }
    void add(const Lifespan& life) { hasher_.add(life.first, life.end <= until_ ? life.end : neverStep); }

    void add(const HasFields auto& value) {
        std::apply([&](const auto&... fields) { (add(fields), ...); }, value.fields());
    }

    template <class T>
    void add(const std::optional<T>& value) {
        add(value.has_value());
        if (value)
            add(*value);
    }

    template <class T>
    void add(const Keyed<T>& keyed) {
        add(keyed.curve ? T(valueAs<T>(keyed.curve->keys->front().value)) : keyed.value);
        if (keyed.curve)
            hashMotion(hasher_, *keyed.curve->keys, keyed.curve->rules, time_);
        add(noIndex);
    }

    template <class T, std::size_t Count>
    void add(const std::array<T, Count>& items) {
        for (const T& item : items)
            add(item);
    }

    template <class T>
    void add(const std::vector<T>& items) {
        for (const T& item : items)
            addItem(item);
        add(noIndex);
    }

    void add(const std::shared_ptr<const Scripting>& scripting) {
        if (scripting)
            add(*scripting);
    }

    void add(const std::shared_ptr<const StepClock>& clock) {
        if (clock)
            hasher_.add(clock->lastStep(), clock->timeOf(clock->lastStep()));
    }

    void addItem(const auto& item) { add(item); }
    void addItem(const Member& member) { addWithChain(member); }
    void addItem(const SourceDef& source) { addWithChain(source); }
    void addItem(const BoneDef& bone) { addWithChain(bone); }
    void addItem(const BodyDef& body) { addFrom(body.life.first, body); }
    void addItem(const WorldJoint& joint) { addFrom(joint.life.first, joint); }
    void addItem(const PushDef& push) { addFrom(push.step + 1, push); }

    void addFrom(std::int64_t firstStep, const auto& item) {
        if (firstStep <= until_)
            addWithChain(item);
    }

    /// Its first field is the number of a transform, which stands for the motion of that and its ancestors.
    void addWithChain(const auto& item) {
        std::apply(
            [&](std::size_t transform, const auto&... rest) {
                hasher_.add(transform == noIndex ? Digest() : chains_[transform]);
                (add(rest), ...);
            },
            item.fields());
    }

    std::int64_t until_;
    double time_;
    std::vector<Digest> chains_; // By transform.
    Hasher hasher_;
};

} // namespace

Digest WorldDef::digest(std::int64_t untilStep) const {
    return DefHasher(*this, untilStep).digest();
}

} // namespace orrery
