#include "viewer/number_edit.h"

#include "engine/authoring/arithmetic.h"
#include "engine/core/text.h"
#include "viewer/qt_text.h"

namespace orrery {

Result<double> readNumber(QString typed, const QString& unit) {
    typed = typed.trimmed();
    if (typed.endsWith(unit, Qt::CaseInsensitive))
        typed.chop(unit.size());
    return evaluateArithmetic(typed.toStdString());
}

QString numberText(double number) {
    return toQt(formatNumber(number, std::abs(number) < 0.1 ? 6 : 3));
}

NumberEdit::NumberEdit(const QString& name, QString unit) : unit_(std::move(unit)) {
    setObjectName(name);
    setAlignment(Qt::AlignCenter);
}

std::optional<int> NumberEdit::wholeNumber(int least, int most) const {
    const auto typed = number();
    if (!typed || *typed != std::round(*typed) || *typed < least || *typed > most)
        return std::nullopt;
    return static_cast<int>(*typed);
}

} // namespace orrery
