#include "engine/authoring/arithmetic.h"
#include "tests/support/suite.h"

#include <numbers>

namespace orrery::test {

class ArithmeticTest : public QObject {
    Q_OBJECT

private slots:
    void followsPrecedence() {
        QCOMPARE(must(evaluateArithmetic("1 + 2 * 3")), 7.0);
        QCOMPARE(must(evaluateArithmetic(" (1+2) * 3 ")), 9.0);
        QCOMPARE(must(evaluateArithmetic("8 / 4 / 2 - 3 - 1")), -3.0);
        QCOMPARE(must(evaluateArithmetic("-2^2")), -4.0);
        QCOMPARE(must(evaluateArithmetic("2^3^2")), 512.0);
        QCOMPARE(must(evaluateArithmetic("2^-1 * -+4")), -2.0);
    }

    void readsNumbersAsPeopleTypeThem() {
        QCOMPARE(must(evaluateArithmetic("1,5 + .25 + 2.")), 3.75);
        QCOMPARE(must(evaluateArithmetic("2,5E-3")), 0.0025);
        QCOMPARE(must(evaluateArithmetic("\u22123")), -3.0);
        QCOMPARE(must(evaluateArithmetic("Pi / 2")), std::numbers::pi / 2);
    }

    void saysWhatIsWrong() {
        VERIFY_FAILS(evaluateArithmetic(""), "expected a number");
        VERIFY_FAILS(evaluateArithmetic("2 +"), "at the end");
        VERIFY_FAILS(evaluateArithmetic("2 3"), "before \"3\"");
        VERIFY_FAILS(evaluateArithmetic("(2"), "not closed");
        VERIFY_FAILS(evaluateArithmetic("2)"), "has no");
        VERIFY_FAILS(evaluateArithmetic("nan"), "expected a number");
        VERIFY_FAILS(evaluateArithmetic("1 / (2 - 2)"), "divide by zero");
        VERIFY_FAILS(evaluateArithmetic("(-8)^0.5"), "not a real number");
        VERIFY_FAILS(evaluateArithmetic("9^9^9"), "too large");
        VERIFY_FAILS(evaluateArithmetic("1e999"), "out of range");
        VERIFY_FAILS(evaluateArithmetic(std::string(100'000, '(')), "nested");
        VERIFY_FAILS(evaluateArithmetic(std::string(100'000, '-')), "nested");
    }
};

ORRERY_SUITE(ArithmeticTest)

} // namespace orrery::test

#include "arithmetic_test.moc"
