#include "editor/sweep/form_rows.h"

#include "viewer/qt_text.h"

#include <QBoxLayout>

namespace orrery {
namespace {

QLineEdit* newTextField(const QString& name, const std::string& text, const QString& example, const QString& tip) {
    auto* field = new QLineEdit(toQt(text));
    field->setObjectName(name);
    field->setPlaceholderText(example);
    field->setToolTip(tip);
    field->setCursorPosition(0);
    return field;
}

/// The field, and a button that removes the whole row.
QBoxLayout* removableLine(QWidget& row, QLineEdit* field) {
    QToolButton* remove = iconButton("close", "Remove");
    remove->setObjectName("remove");
    QObject::connect(remove, &QToolButton::clicked, &row, [&row] {
        row.hide();
        row.deleteLater();
    });
    auto* line = new QHBoxLayout;
    line->setContentsMargins(0, 0, 0, 0);
    line->setSpacing(2);
    line->addWidget(field, 1);
    line->addWidget(remove);
    return line;
}

} // namespace

NumberEdit* newNumberField(const QString& name, const QString& title, const QString& tip, const QString& unit) {
    auto* field = new NumberEdit(name, unit);
    field->setAccessibleName(title);
    field->setToolTip(tip);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return field;
}

Result<double> typedNumber(const NumberEdit& field) {
    const std::string title = field.accessibleName().toStdString();
    if (field.text().trimmed().isEmpty())
        return fail("{} needs a number", title);
    const auto number = field.number();
    return number ? number : fail("{} is no number: {}", title, number.error().message);
}

VariationRow::VariationRow(const Variation& variation)
    : name_(newTextField("varied", variation.name, "/Crate:body.mass", "What to vary, as PATH:ATTRIBUTE")),
      from_(newNumberField("from", "The start of a range", "The first value")),
      to_(newNumberField("to", "The end of a range", "The last value")),
      step_(newNumberField("step", "The step", "From one value to the next")),
      list_(newTextField("list", "", "1, 2, 5", "Values between commas, or between semicolons if they are vectors")),
      toLabel_(plainLabel("to", "dim")), stepLabel_(plainLabel("by", "dim")),
      switch_(linkButton({}, "Switch between a range and a list of values")),
      isList_(std::holds_alternative<std::string>(variation.values)) {
    if (const auto* interval = std::get_if<Interval>(&variation.values)) {
        from_->setText(QString::number(interval->from, 'g', 12));
        to_->setText(QString::number(interval->to, 'g', 12));
        step_->setText(QString::number(interval->step.value_or(1), 'g', 12));
    } else {
        list_->setText(toQt(std::get<std::string>(variation.values)));
        list_->setCursorPosition(0);
    }
    switch_->setObjectName("switch");
    auto* values = new QHBoxLayout;
    values->setSpacing(5);
    values->addWidget(list_, 1);
    values->addWidget(from_, 1);
    values->addWidget(toLabel_);
    values->addWidget(to_, 1);
    values->addWidget(stepLabel_);
    values->addWidget(step_, 1);
    values->addWidget(switch_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 3);
    column->setSpacing(3);
    column->addLayout(removableLine(*this, name_));
    column->addLayout(values);
    setFocusProxy(name_);
    connect(switch_, &QToolButton::clicked, this, [this] {
        isList_ = !isList_;
        showFields();
    });
    showFields();
}

void VariationRow::setStepped(bool isStepped) {
    isStepped_ = isStepped;
    showFields();
}

void VariationRow::showFields() {
    list_->setVisible(isList_);
    for (QWidget* part : std::initializer_list<QWidget*>{from_, toLabel_, to_})
        part->setVisible(!isList_);
    for (QWidget* part : std::initializer_list<QWidget*>{stepLabel_, step_})
        part->setVisible(!isList_ && isStepped_);
    switch_->setText(isList_ ? "Range" : "List");
}

Result<Variation> VariationRow::variation() const {
    const std::string name = name_->text().trimmed().toStdString();
    if (name.empty())
        return fail("name what to vary, as in /Crate:body.mass");
    if (isList_)
        return Variation{name, list_->text().toStdString()};
    const auto from = typedNumber(*from_);
    const auto to = typedNumber(*to_);
    const auto step = isStepped_ ? typedNumber(*step_) : 0.0;
    for (const auto& number : {from, to, step})
        ORRERY_TRY(number);
    return Variation{name, Interval{*from, *to, isStepped_ ? std::optional(*step) : std::nullopt}};
}

MeasureRow::MeasureRow(const std::string& measure)
    : text_(newTextField("measured", measure, "/Crate:position.x",
                         "PATH:FIELD, with any field of orrery inspect, or lua: and an expression")) {
    setLayout(removableLine(*this, text_));
    setFocusProxy(text_);
}

std::string MeasureRow::measure() const {
    return text_->text().trimmed().toStdString();
}

} // namespace orrery
