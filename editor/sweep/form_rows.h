#pragma once

#include "engine/sweep/request.h"
#include "viewer/number_edit.h"
#include "viewer/widgets.h"

#include <QWidget>

namespace orrery {

/// One thing to vary: its name, and under that a range or a list.
class VariationRow : public QWidget {
public:
    explicit VariationRow(const Variation& variation);

    /// Only a grid has steps.
    void setStepped(bool isStepped);
    Result<Variation> variation() const;

private:
    void showFields();

    QLineEdit* name_;
    NumberEdit* from_;
    NumberEdit* to_;
    NumberEdit* step_;
    QLineEdit* list_;
    QLabel* toLabel_;
    QLabel* stepLabel_;
    QToolButton* switch_;
    bool isList_;
    bool isStepped_ = true;
};

class MeasureRow : public QWidget {
public:
    explicit MeasureRow(const std::string& measure);

    std::string measure() const;

private:
    QLineEdit* text_;
};

/// As typed. An error calls the field by its accessible name.
Result<double> typedNumber(const NumberEdit& field);
/// It shrinks with the panel.
NumberEdit* newNumberField(const QString& name, const QString& title, const QString& tip, const QString& unit = {});

} // namespace orrery
