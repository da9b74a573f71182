#include "engine/trajectory/headings.h"

#include "engine/core/math.h"
#include "engine/trajectory/angle_unit.h"

#include <QRegularExpression>

#include <algorithm>

namespace orrery {
namespace {

QString trimmedText(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text)).trimmed();
}

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

} // namespace

Result<AngleUnit> readAngleUnit(const std::string& text) {
    if (const auto unit = unitNamed(text); unit && unit->kind == ColumnUnit::Kind::Angle)
        return unit->size == 1 ? AngleUnit::Degrees : AngleUnit::Radians;
    return fail("deg or rad");
}

std::optional<ColumnUnit> unitNamed(std::string_view text) {
    using enum ColumnUnit::Kind;
    std::string word = trimmedText(text).toLower().toStdString();
    std::erase_if(word, [](char letter) { return std::string_view("()[] ").find(letter) != std::string_view::npos; });
    if (word.size() > 3 && word.ends_with('s'))
        word.pop_back();
    static const std::vector<std::pair<ColumnUnit, std::vector<std::string_view>>> units{
        {{Time, 60}, {"min", "minute"}},
        {{Time, 1}, {"s", "sec", "second"}},
        {{Time, 1e-3}, {"ms", "msec", "millisecond"}},
        {{Time, 1e-6}, {"us", "µs", "μs", "usec", "microsecond"}},
        {{Time, 1e-9}, {"ns", "nsec", "nanosecond"}},
        {{Angle, 1}, {"°", "º", "deg", "degree"}},
        {{Angle, glm::degrees(1.0)}, {"rad", "radian"}},
        {{Length, 1}, {"m", "metre", "meter"}},
        {{Length, 0.01}, {"cm", "centimetre", "centimeter"}},
        {{Length, 0.001}, {"mm", "millimetre", "millimeter"}},
        {{Length, 0.0254}, {"in", "inch", "inche"}}};
    for (const auto& [unit, names] : units)
        if (std::ranges::count(names, word) > 0)
            return unit;
    return std::nullopt;
}

std::vector<Heading> readingsOfHeading(std::string_view cell) {
    constexpr std::size_t longestHeading = 4096;
    static const QRegularExpression lastWord(
        R"(^(.+?)(?:\s*[(\[]([^()\[\]]+)[)\]]|\s*(°)|(?: in |[\s_/.,]+)([^\s_/.,]+))$)");
    static const QRegularExpression filler(
        R"(^(.+?)[\s_/.:]+(?:joint\.)?(?:target[\s_])?(?:angle|travel|position|pos|target)$)",
        QRegularExpression::CaseInsensitiveOption);
    QString name = trimmedText(cell);
    std::vector<Heading> readings{{name.toStdString()}};
    if (cell.size() > longestHeading)
        return readings;
    // Programs mark a header as a comment, and spreadsheets mark a cell as text.
    if (!name.isEmpty() && QStringView(u"#%'").contains(name.front()))
        readings.push_back({(name = name.mid(1).trimmed()).toStdString()});
    std::optional<ColumnUnit> unit;
    if (const auto match = lastWord.match(name); match.hasMatch())
        if (unit = unitNamed(match.captured(match.lastCapturedIndex()).toStdString()); unit)
            readings.push_back({(name = match.captured(1)).toStdString(), unit});
    if (const auto match = filler.match(name); match.hasMatch())
        readings.push_back({match.captured(1).toStdString(), unit});
    return readings;
}

std::string foldedName(std::string_view name) {
    const QString plain = trimmedText(name).normalized(QString::NormalizationForm_KC).toCaseFolded();
    return QString(plain).replace('_', ' ').replace('-', ' ').simplified().toStdString();
}

ColumnRole roleOf(const Heading& heading) {
    const std::string name = foldedName(heading.name);
    if (isAmong(name, {"time", "t", "timestamp", "time stamp", "stamp", "time from start", "elapsed", "seconds"}))
        return ColumnRole::Time;
    if (isAmong(name, {"path", "joint", "joint name", "name"}))
        return ColumnRole::Joint;
    if (name == "axis")
        return ColumnRole::Axis;
    if (isAmong(name, {"coordinate", "position", "joint position", "value"}))
        return ColumnRole::Coordinate;
    return isAmong(name, {"angle", "joint angle"}) ? ColumnRole::Angle
           : name == "travel"                      ? ColumnRole::Travel
                                                   : ColumnRole::Other;
}

} // namespace orrery
