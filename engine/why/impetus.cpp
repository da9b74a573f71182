#include "engine/why/impetus.h"

#include <utility>

namespace orrery {

std::shared_ptr<Impetus> share(Impetus impetus) {
    struct Owner {
        Impetus impetus;

        explicit Owner(Impetus&& own) : impetus(std::move(own)) {}
        ~Owner() {
            for (auto next = std::move(impetus.parent); next && next.use_count() == 1;)
                next = std::exchange(next->parent, nullptr);
        }
    };
    if (impetus.parent) {
        impetus.first = &impetus.parent->firstCause();
        impetus.step = std::max(impetus.step, impetus.parent->step);
        impetus.lastStep = std::max(impetus.lastStep, impetus.step);
    }
    const auto owner = std::make_shared<Owner>(std::move(impetus));
    return {owner, &owner->impetus};
}

} // namespace orrery
