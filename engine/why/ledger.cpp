#include "engine/why/ledger.h"

#include <algorithm>

namespace orrery {
namespace {

constexpr std::size_t mostShares = 6;
constexpr double peakMemory = 0.15; // Seconds.

} // namespace

double Ledger::dilute(double energy) {
    const double weight = shares_.empty() ? 1 : energy / (this->energy() + energy);
    for (Share& one : shares_)
        one.weight *= 1 - weight;
    inflow_ += energy;
    return weight;
}

void Ledger::credit(const Impetus& impetus, double energy, std::int64_t recentStep) {
    if (!(energy > 0 && energy < infinity))
        return;
    const double weight = dilute(energy);
    const auto known = std::ranges::find_if(shares_, [&](const Share& one) {
        return one.impetus->lastStep >= recentStep && one.impetus->goesOnAs(impetus);
    });
    if (known != shares_.end()) {
        known->weight += weight;
        known->impetus->lastStep = impetus.lastStep;
        known->impetus->impulse += impetus.impulse;
    } else if (shares_.size() < mostShares) {
        shares_.push_back({share(impetus), weight});
    } else {
        *std::ranges::min_element(shares_, {}, &Share::weight) = {share(impetus), weight};
    }
}

void Ledger::reinforce(double energy) {
    if (shares_.empty() || !(energy > 0 && energy < infinity))
        return;
    Share& greatest = *std::ranges::max_element(shares_, {}, &Share::weight);
    const double weight = dilute(energy);
    greatest.weight += weight;
}

void Ledger::close(double kinetic, double rise, double seconds) {
    kinetic_ = kinetic;
    height_ = std::max(height_ + rise, 0.0);
    peak_ = std::max(kinetic_ + height_, peak_ * std::max(1 - seconds / peakMemory, 0.0));
    inflow_ = 0;
}

const std::shared_ptr<Impetus>& Ledger::main() const {
    static const std::shared_ptr<Impetus> none;
    return shares_.empty() ? none : std::ranges::max_element(shares_, {}, &Share::weight)->impetus;
}

} // namespace orrery
