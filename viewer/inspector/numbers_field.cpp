#include "viewer/inspector/field.h"
#include "viewer/inspector/number_box.h"
#include "viewer/number_edit.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"

namespace orrery {
namespace {

/// Rotations are edited as Euler angles, however they are stored.
Value asEdited(const Value& value) {
    const auto* rotation = std::get_if<Quat>(&value);
    return rotation ? Value(eulerFromQuat(*rotation)) : value;
}

bool isUnset(const AttributeInfo& attribute, double number) {
    return !attribute.inherited.empty() && number == componentsOf(attribute.fallback).x;
}

template <class Change>
FieldEdit editComponent(FieldEdit::Phase phase, int index, Change change) {
    return {phase, [=](const Value& stored) {
                const Value value = asEdited(stored);
                Vec4 components = componentsOf(value);
                components[index] = change(components[index]);
                return withComponents(value, components);
            }};
}

class NumbersField final : public Field {
public:
    explicit NumbersField(const AttributeInfo& attribute) : attribute_(attribute) {
        const int count = attribute.columns == 2 ? 2 : componentCount(attribute.fallback);
        for (int index = 0; index < count; ++index) {
            auto* box = boxes_.emplace_back(new NumberBox);
            box->setAxis(count > 1 ? index : -1);
            add(box);
            connect(box, &NumberBox::typed, this, [this, index](const QString& text) { take(index, text); });
            connect(box, &NumberBox::dragged, this, [this, index](double pixels) { drag(index, pixels); });
            connect(box, &NumberBox::dragEnded, this, [this](bool cancelled) {
                emit edited({cancelled ? FieldEdit::Phase::Cancel : FieldEdit::Phase::Commit});
            });
        }
    }

    void display(std::span<const Value> values, const Scene& /*scene*/) override {
        for (int index = 0; NumberBox * box : boxes_) {
            const auto numberOf = [&](const Value& value) { return componentsOf(asEdited(value))[index]; };
            const double first = numberOf(values.front());
            const bool isCommon =
                std::ranges::all_of(values, [&](const Value& value) { return numberOf(value) == first; });
            box->showText(isCommon ? format(first) : QString());
            ++index;
        }
    }

    void setKeyed(bool keyed) override {
        for (NumberBox* box : boxes_)
            setTone(*box, keyed ? "keyed" : "");
    }

private:
    QString format(double number) const {
        if (isUnset(attribute_, number))
            return toQt(attribute_.inherited);
        if (number == infinity)
            return "never";
        const bool showsUnit = boxes_.size() == 1 && !attribute_.unit.empty();
        return numberText(number) + (showsUnit ? ' ' + toQt(attribute_.unit) : QString());
    }

    void take(int index, QString text) {
        text = text.trimmed();
        const bool canBeEmpty = attribute_.fallback == Value(infinity) || !attribute_.inherited.empty();
        if (canBeEmpty && (text.isEmpty() || text.toLower() == toQt(attribute_.format(attribute_.fallback))))
            return emit edited(FieldEdit::to(attribute_.fallback));
        const auto number = readNumber(text, toQt(attribute_.unit));
        const std::string accepted = boxes_.size() > 1
                                         ? "each box must be a number, or arithmetic such as 2*1.5"
                                         : fmt::format("{} must be {}", attribute_.name, attribute_.accepted());
        if (!number)
            emit refused(toSentence(number.error().message) + ' ' + toSentence(accepted));
        else if (attribute_.type == ValueType::Integer && *number != std::round(*number))
            emit refused(toSentence(accepted));
        else
            emit edited(editComponent(FieldEdit::Phase::Whole, index, [typed = *number](double) { return typed; }));
    }

    void drag(int index, double pixels) {
        emit edited(editComponent(FieldEdit::Phase::Preview, index, [&attribute = attribute_, pixels](double start) {
            start = std::isfinite(start) && !isUnset(attribute, start) ? start : 0;
            const double step = stepPerPixel(attribute, start);
            const double grain = attribute.type == ValueType::Integer ? 1 : step / 10;
            const double moved = std::round(start / grain + pixels * step / grain) / (1 / grain);
            return std::clamp(moved, attribute.range.min, attribute.range.max);
        }));
    }

    /// Sizes and masses move in proportion to their magnitude.
    static double stepPerPixel(const AttributeInfo& attribute, double value) {
        if (attribute.unit.starts_with("°"))
            return 1;
        if (attribute.type == ValueType::Integer)
            return 0.1;
        const bool isMagnitude = attribute.range.min > 0;
        return std::pow(10, std::floor(std::log10(std::max(std::abs(value), isMagnitude ? 1e-3 : 1))) - 2);
    }

    const AttributeInfo& attribute_;
    std::vector<NumberBox*> boxes_;
};

} // namespace

Field* createNumbersField(const AttributeInfo& attribute) {
    return new NumbersField(attribute);
}

} // namespace orrery
