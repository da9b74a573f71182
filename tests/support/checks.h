#pragma once

#include "engine/core/math.h"
#include "engine/core/result.h"

#include <QTest>

#include <source_location>
#include <stdexcept>
#include <string>
#include <string_view>

namespace orrery::test {

/// The value of a step that the test relies on. An error fails the test, saying where and why.
template <class T>
T must(Result<T> result, const std::source_location& where = std::source_location::current()) {
    if (!result)
        throw std::runtime_error(fmt::format("{}:{}: {}", where.file_name(), where.line(), result.error().message));
    if constexpr (!std::is_void_v<T>)
        return *std::move(result);
}

template <class T>
std::string errorOf(const Result<T>& result) {
    return result ? "(no error)" : result.error().message;
}

// Each of these describes what is wrong, and is empty if nothing is.

std::string difference(double actual, double expected, double tolerance);
std::string difference(const Vec3& actual, const Vec3& expected, double tolerance);
/// Either sign of a quaternion is the same rotation.
std::string difference(const Quat& actual, const Quat& expected, double tolerance);
std::string absence(std::string_view text, std::string_view words);
std::string absence(const Warnings& lines, std::string_view words);

} // namespace orrery::test

#define ORRERY_VERIFY_EMPTY(problem, statement)                                                                        \
    do {                                                                                                               \
        if (const std::string whatIsWrong = (problem);                                                                 \
            !QTest::qVerify(whatIsWrong.empty(), statement, whatIsWrong.c_str(), __FILE__, __LINE__))                  \
            return;                                                                                                    \
    } while (false)

/// For numbers, vectors and rotations.
#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    ORRERY_VERIFY_EMPTY(::orrery::test::difference(actual, expected, tolerance), #actual " is near " #expected)

/// For a text or a list of warnings.
#define VERIFY_MENTIONS(text, words) ORRERY_VERIFY_EMPTY(::orrery::test::absence(text, words), #text)

/// The Result is an error that has these words in it.
#define VERIFY_FAILS(result, words)                                                                                    \
    ORRERY_VERIFY_EMPTY(::orrery::test::absence(::orrery::test::errorOf(result), words), #result " fails")

// What QCOMPARE prints.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
namespace QTest {

template <>
inline char* toString(const std::string& text) {
    return qstrdup(text.c_str());
}

template <>
inline char* toString(const orrery::Vec3& vector) {
    return toString(fmt::format("({}, {}, {})", vector.x, vector.y, vector.z));
}

} // namespace QTest
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
