#pragma once

#include "engine/footage/playing/casting.h"
#include "engine/recording/frame_source.h"

namespace orrery {

/// Gives a recording all the steps of a captured world at once. They are read from the file when they are asked for.
class Projector final : public FrameSource {
public:
    explicit Projector(std::shared_ptr<const captured::Casting> casting) : casting_(std::move(casting)) {}

    void advance(Recording& recording) override;

private:
    std::shared_ptr<const captured::Casting> casting_;
};

} // namespace orrery
