#pragma once

#include "engine/core/result.h"

#include <QLineEdit>

#include <optional>

namespace orrery {

/// How every field of the window reads a number, in any locale: as arithmetic, with a decimal point or comma, which the
/// unit may follow. Qt's spin boxes and validators would take the point in 1.25 for a separator of thousands.
Result<double> readNumber(QString typed, const QString& unit = {});
/// With three decimals, or six if it is small.
QString numberText(double number);

/// A line for typing a number, where a form follows each keystroke.
class NumberEdit : public QLineEdit {
public:
    explicit NumberEdit(const QString& name, QString unit = {});

    Result<double> number() const { return readNumber(text(), unit_); }
    /// None unless it is a whole number within the limits.
    std::optional<int> wholeNumber(int least, int most) const;

private:
    QString unit_;
};

} // namespace orrery
