#include "tests/conformance/accuracy/experiments.h"

namespace orrery::test::accuracy {
namespace {

double stackOfCoins(Rig& rig) {
    rig.addGround(0, 0.5, 1);
    Rig::Id top = 0;
    for (int coin = 0; coin < 8; ++coin)
        top = rig.add({.shape = upright("cylinder", 0.001, 0.0003),
                       .position = {0.00005 * (coin % 3), 0.0003 * (coin + 0.5), 0},
                       .mass = 8e-6});
    return 1000 * rig.at(top, 3).pose.position.y;
}

double beadOnSlope(Rig& rig) {
    rig.addGround(15, 0.5, 2);
    const auto bead = rig.add({.shape = ball(0.001), .position = 0.001 * heading(75), .mass = 3e-5});
    return length(rig.at(bead, 0.5).velocity);
}

double towerOfStoreys(Rig& rig) {
    rig.addGround(0, 0.5, 500);
    Rig::Id top = 0;
    for (int storey = 0; storey < 12; ++storey)
        top = rig.add({.shape = box(24, 5, 18), .position = {0.5 * (storey % 2), 5 * (storey + 0.5), 0}, .mass = 1e6});
    return rig.at(top, 5).pose.position.y + 2.5;
}

double distantRoller(Rig& rig) {
    const Vec3 far(-8000, 6000, 0);
    rig.addGround(10, 0.5, 4, far);
    const auto roller = rig.add({.shape = upright("cylinder", 0.015, 0.04),
                                 .position = far + 0.015 * heading(80),
                                 .rotation = {90, 0, 0},
                                 .mass = 0.05});
    return length(rig.at(roller, 1).velocity);
}

} // namespace

Subject sizesAndDistances() {
    return {"Any size, anywhere",
            {
                {"Eight coins, 2 mm wide and 0.3 mm thick, are stacked: the height of the top one's middle", "mm", 2.25,
                 0.02, stackOfCoins},
                {"A 2 mm bead rolls down 15°: its speed after 0.5 s", "m/s", 5.0 / 7 * g * heading(15).y * 0.5, 0.005,
                 beadOnSlope},
                {"Twelve loose storeys of 5 m and 1,000 t are stacked: the height of the roof", "m", 60, 0.01,
                 towerOfStoreys},
                {"10 km from the origin, a 3 cm cylinder rolls down 10°: its speed after 1 s", "m/s",
                 2.0 / 3 * g * heading(10).y, 0.005, distantRoller},
            }};
}

} // namespace orrery::test::accuracy
