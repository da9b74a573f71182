#pragma once

#include "engine/capture/fork/forked_world.h"
#include "engine/capture/fork/recorded_keys.h"
#include "engine/capture/nodes/filters.h"

namespace orrery::captured {

/// A body that exists at the time of a fork, or comes later.
class ForkedBody {
public:
    ForkedBody(const ForkedWorld& world, const Body& body, Node& node);

    const Body& body() const { return body_; }
    Node& node() const { return node_; }
    /// In the cast.
    std::size_t number() const { return static_cast<std::size_t>(&body_ - world_.footage().cast->bodies.data()); }
    std::int64_t firstStep() const { return firstStep_; }
    /// As it is when it is first dynamic, or else as it starts.
    const BodyInfo& info() const { return *info_; }
    /// Whether the program moves it at some time, so that it should `follow` each step.
    bool isLed() const { return isLed_; }
    std::size_t keyCount() const { return motion_.size(); }

    void start(double time, const BodyState& state);
    void follow(std::int64_t step, const StateRow& state);
    void finish(const Filters& filters);

private:
    void keyTypes();
    void noteChanges() const;

    const ForkedWorld& world_;
    const Body& body_;
    Node& node_;
    std::int64_t firstStep_;
    const BodyInfo* info_;
    bool isLed_ = false;
    bool hasSpeed_ = false;
    RecordedMotion motion_;
};

/// Nothing can be solved about a dynamic body without mass, so it gets a speck of that of what it is joined to.
void weighMasslessLinks(std::span<const ForkedBody> bodies, std::span<const Joint> joints);

} // namespace orrery::captured
