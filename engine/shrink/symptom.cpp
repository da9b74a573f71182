#include "engine/shrink/symptom.h"

#include <QRegularExpression>

namespace orrery::shrinking {

std::string gistOf(std::string_view message) {
    static const QRegularExpression ordinal(R"(\[\d+\])");
    static const QRegularExpression measure(
        R"((?<![\w.])[-+]?(\d+(\.\d+)?(e[-+]?\d+)?|nan\b|inf\b)( ?[µmckMG]?[mNJ]\b)?)",
        QRegularExpression::UseUnicodePropertiesOption);
    return QString::fromUtf8(message.data(), std::ssize(message)).remove(ordinal).replace(measure, "#").toStdString();
}

} // namespace orrery::shrinking
