#include "engine/core/math.h"
#include "engine/core/placement.h"
#include "engine/core/portable_math.h"
#include "engine/core/portable_power.h"
#include "tests/support/suite.h"

#include <numbers>

namespace orrery::test {

class MathTest : public QObject {
    Q_OBJECT

    static Mat4 matrixOf(const Transform& transform) {
        Mat4 matrix(mat3_cast(transform.rotation) * diagonal(transform.scale));
        matrix[3] = Vec4(transform.position, 1);
        return matrix;
    }

private slots:
    void portableFunctionsAgreeWithThePlatform() {
        for (int step = -1000; step <= 1000; ++step) {
            const double degrees = 0.773 * step;
            const double radians = degrees * std::numbers::pi / 180;
            VERIFY_NEAR(portable::sinCosDegrees(degrees).sin, std::sin(radians), 1e-14);
            VERIFY_NEAR(portable::sinCosDegrees(degrees).cos, std::cos(radians), 1e-14);
            VERIFY_NEAR(portable::atan2Degrees(3 * std::sin(radians), 3 * std::cos(radians)),
                        std::remainder(degrees, 360), 1e-11);
            VERIFY_NEAR(portable::exp2(step / 37.0) / std::exp2(step / 37.0), 1, 1e-14);
            VERIFY_NEAR(portable::log2(std::exp2(step / 37.0)), step / 37.0, 1e-13);
        }
    }

    void powersAndLogarithmsAreRightToTheLastBit() {
        const auto isNeighbour = [](double value, long double exact) {
            return value == static_cast<double>(exact) ||
                   std::nextafter(value, static_cast<double>(exact)) == static_cast<double>(exact);
        };
        for (int step = -1000; step <= 1000; ++step) {
            const double power = 0.7013 * step;
            const double base = 1.7 + 0.0013 * step;
            QVERIFY(isNeighbour(portable::exp(power), std::exp(static_cast<long double>(power))));
            QVERIFY(isNeighbour(portable::log(base), std::log(static_cast<long double>(base))));
            QVERIFY(isNeighbour(portable::pow(base, power), std::pow(static_cast<long double>(base), power)));
            QVERIFY(isNeighbour(portable::pow(-base, step), std::pow(static_cast<long double>(-base), step)));
            QVERIFY(portable::log(std::ldexp(1, step), 2) == step);
        }
        for (int power = -300; power <= 300; ++power)
            QVERIFY(portable::log(QByteArray("1e" + QByteArray::number(power)).toDouble(), 10) == power);
    }

    void powersAndLogarithmsHaveTheSpecialValuesOfC() {
        const auto isSame = [](double a, double b) {
            return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
        };
        const double endless = std::numeric_limits<double>::infinity();
        const std::array values{0.0, -0.0, 1.0, -1.0, endless, -endless, std::nan(""), 0x1p1000, -0x1p1000};
        for (const double a : values) {
            for (const double b : values) {
                QVERIFY(isSame(portable::pow(a, b), std::pow(a, b)));
                QVERIFY(isSame(portable::log(a, b), std::log(a) / std::log(b)));
            }
        }
        QVERIFY(portable::exp(-endless) == 0 && portable::exp(710) == endless &&
                std::isnan(portable::exp(std::nan(""))));
    }

    void threeAnglesAtOnceGiveTheBitsOfEach() {
        for (int step = -500; step <= 500; ++step) {
            const std::array angles{0.773 * step, 45.0 * step, -19.1 * step};
            for (std::size_t index = 0;
                 const auto& [sin, cos] : portable::sinCosDegrees(angles[0], angles[1], angles[2])) {
                const portable::SinCos alone = portable::sinCosDegrees(angles[index++]);
                QVERIFY(sin == alone.sin && cos == alone.cos);
            }
        }
    }

    void powersOfTwoHaveExactLogarithms() {
        for (int power = -1074; power <= 1023; ++power)
            QVERIFY(portable::log2(std::ldexp(1, power)) == power);
        QVERIFY(portable::log2(0) == -infinity && portable::log2(infinity) == infinity);
        QVERIFY(std::isnan(portable::log2(-1)));
    }

    void rightAnglesAreExact() {
        QVERIFY(portable::sinCosDegrees(90).cos == 0);
        QVERIFY(portable::sinCosDegrees(-180).sin == 0);
        QVERIFY(portable::sinCosDegrees(630).sin == -1);
    }

    void eulerAnglesTurnAboutFixedXThenYThenZ() {
        VERIFY_NEAR(quatFromEuler({90, 90, 0}) * Vec3(0, 1, 0), Vec3(1, 0, 0), 1e-14);
        VERIFY_NEAR(quatFromEuler({0, 90, 90}) * Vec3(0, 0, 1), Vec3(0, 1, 0), 1e-14);
        VERIFY_NEAR(quatFromEuler({10, 20, 30}),
                    rotationAbout({0, 0, 1}, 30) * rotationAbout({0, 1, 0}, 20) * rotationAbout({1, 0, 0}, 10), 1e-14);
    }

    void eulerAnglesComeBackFromAQuaternion() {
        VERIFY_NEAR(eulerFromQuat(quatFromEuler({-170, 35, 120})), Vec3(-170, 35, 120), 1e-10);
        VERIFY_NEAR(eulerFromQuat(quatFromEuler({5, 150, -10})), Vec3(5, 150, -10), 1e-10);
        VERIFY_NEAR(eulerFromQuat(quatFromEuler({0, -120, 0})), Vec3(0, -120, 0), 1e-10);
        for (const Vec3& locked : {Vec3(25, 90, 40), Vec3(25, -90, 40)})
            VERIFY_NEAR(quatFromEuler(eulerFromQuat(quatFromEuler(locked))), quatFromEuler(locked), 1e-7);
    }

    void slerpTakesTheShorterArcAtAnEvenPace() {
        const Vec3 up(0, 1, 0);
        VERIFY_NEAR(slerp(noRotation, rotationAbout(up, 120), 0.25), rotationAbout(up, 30), 1e-13);
        VERIFY_NEAR(slerp(noRotation, rotationAbout(up, 300), 0.5), rotationAbout(up, -30), 1e-13);
    }

    void slerpIsAsExactOverShortArcs() {
        const Vec3 axis = normalize(Vec3(1, 2, -2));
        const Quat start = quatFromEuler({10, 20, 30});
        for (const double degrees : {1e-9, 1e-3, 1.0, 16.0, 16.5, 40.0}) {
            for (const double fraction : {-1.0, 0.0, 0.3, 1.0, 1.7, 5.0}) {
                const Quat found = slerp(start, rotationAbout(axis, degrees) * start, fraction);
                const Quat wanted = rotationAbout(axis, fraction * degrees) * start;
                VERIFY_NEAR(distance(componentsOf(found), componentsOf(wanted)), 0, 1e-14);
            }
        }
    }

    void placementsComposeLikeMatricesShearAndMirrorsIncluded() {
        const std::array chain{Transform{{1, 2, 3}, quatFromEuler({10, 20, 30}), {2, 1, 0.5}},
                               Transform{{-1, 0, 2}, quatFromEuler({45, 0, 70}), {1, -3, 1}},
                               Transform{{0, 4, 0}, quatFromEuler({0, 33, 0}), {1, 1, 2}}};
        Placement placement;
        Mat4 matrix(1);
        for (const Transform& link : chain) {
            placement = placement.child(link);
            matrix *= matrixOf(link);
            VERIFY_NEAR(placement.apply({3, -5, 7}), Vec3(matrix * Vec4(3, -5, 7, 1)), 1e-12);
        }
    }

    void localOfUndoesChild() {
        const Transform local{{1, -2, 3}, quatFromEuler({15, 25, 35}), {1, 2, 3}};
        for (const Vec3& scale : {Vec3(2), Vec3(1, 4, 2), Vec3(-1, 1, 1)}) {
            const Placement parent = Placement().child({{5, 0, 0}, quatFromEuler({0, 40, 10}), scale});
            const Transform found = parent.localOf(parent.child(local));
            VERIFY_NEAR(found.position, local.position, 1e-12);
            VERIFY_NEAR(found.rotation, local.rotation, 1e-12);
            VERIFY_NEAR(found.scale, local.scale, 1e-12);
        }
    }

    void decomposeKeepsAMirror() {
        const Mat4 matrix = matrixOf({{1, 2, 3}, quatFromEuler({10, 20, 30}), {-2, 3, 4}});
        VERIFY_NEAR(Vec3(matrixOf(decompose(matrix)) * Vec4(1, 2, 3, 1)), Vec3(matrix * Vec4(1, 2, 3, 1)), 1e-12);
    }

    void aFlatFrameStaysFinite() {
        const Placement flat = Placement().child({.scale = {0, 1, 1}}).child({{1, 2, 3}, quatFromEuler({0, 0, 30})});
        QVERIFY(flat.isFlat());
        VERIFY_NEAR(flat.apply({0, 0, 1}), Vec3(0, 2, 4), 1e-12);
    }
};

ORRERY_SUITE(MathTest)

} // namespace orrery::test

#include "math_test.moc"
