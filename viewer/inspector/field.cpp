#include "viewer/inspector/field.h"

#include "engine/core/text.h"
#include "engine/io/value_json.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/endpoint.h"
#include "engine/scene/attributes/probe.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/terrain.h"
#include "viewer/inspector/typed_text.h"
#include "viewer/layer_widgets.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>

namespace orrery {
namespace {

class FlagField final : public Field {
public:
    FlagField() {
        box_->setFocusPolicy(Qt::TabFocus);
        add(box_);
        connect(box_, &QCheckBox::clicked, this, [this](bool on) { emit edited(FieldEdit::to(on)); });
    }

    void display(std::span<const Value> values, const Scene& /*scene*/) override {
        const Qt::CheckState common = std::get<bool>(values.front()) ? Qt::Checked : Qt::Unchecked;
        if (const Qt::CheckState state = differ(values) ? Qt::PartiallyChecked : common; state != box_->checkState())
            box_->setCheckState(state);
        box_->setTristate(differ(values));
    }

private:
    QCheckBox* box_ = new QCheckBox;
};

class MaskField final : public Field {
public:
    explicit MaskField(Workspace& workspace) : button_(new LayerMaskButton(workspace)) {
        add(button_);
        connect(button_, &LayerMaskButton::maskChosen, this, [this](quint32 bits, quint32 decided) {
            emit edited({.change = [bits, decided](const Value& mask) {
                return Value((std::get<std::int64_t>(mask) & ~decided) | (bits & decided));
            }});
        });
    }

    void display(std::span<const Value> values, const Scene& /*scene*/) override {
        button_->setMask({static_cast<std::uint32_t>(std::get<std::int64_t>(values.front()))});
        if (differ(values))
            button_->showMixed();
    }

private:
    LayerMaskButton* button_;
};

/// A value that is typed as one line of any length.
class LineField : public Field {
protected:
    explicit LineField(const AttributeInfo& attribute) : attribute_(attribute) {
        add(box_);
        box_->setMaxLength(std::numeric_limits<int>::max());
        onTyped(*box_, *this, [this](const QString& text) { take(text.trimmed()); });
    }

    virtual void take(const QString& typed) = 0;
    const AttributeInfo& attribute() const { return attribute_; }
    QLineEdit& box() const { return *box_; }

private:
    const AttributeInfo& attribute_;
    QLineEdit* box_ = new QLineEdit;
};

class TextField final : public LineField {
public:
    explicit TextField(const AttributeInfo& attribute) : LineField(attribute) {}

    void display(std::span<const Value> values, const Scene& /*scene*/) override {
        box().setPlaceholderText(differ(values) ? "mixed" : "none");
        showUnlessTyping(box(), differ(values) ? QString() : toQt(attribute().format(values.front())));
    }

private:
    void take(const QString& typed) override {
        const std::string text = typed.toStdString();
        if (attribute().type != ValueType::Json || text.empty()) {
            emit edited(FieldEdit::to(text));
        } else if (const auto value =
                       parseJson(text).and_then([&](const Json& json) { return valueFromJson(attribute(), json); })) {
            emit edited(FieldEdit::to(*value));
        } else {
            emit refused(toSentence(fmt::format(R"({} must be JSON, such as {{"team": "red"}}; {})", attribute().name,
                                                value.error().message)));
        }
    }
};

/// A list of texts, with commas between them.
class NamesField final : public LineField {
public:
    explicit NamesField(const AttributeInfo& attribute) : LineField(attribute) {}

    void display(std::span<const Value> values, const Scene& /*scene*/) override {
        box().setPlaceholderText(differ(values) ? "mixed" : "name, name, …");
        showUnlessTyping(box(), differ(values) ? QString() : toQt(attribute().format(values.front())));
    }

private:
    void take(const QString& typed) override {
        QStringList names;
        for (const QString& part : typed.split(','))
            if (const QString name = part.trimmed(); !name.isEmpty() && !names.contains(name))
                names += name;
        emit edited(FieldEdit::to(names.join('\n').toStdString()));
    }
};

/// The boxes of a terrain, written as in the file without the outer brackets.
class BoxesField final : public LineField {
public:
    explicit BoxesField(const AttributeInfo& attribute) : LineField(attribute) {}

    void display(std::span<const Value> values, const Scene& /*scene*/) override {
        constexpr std::size_t mostTyped = 200;
        const Integers boxes = differ(values) ? Integers() : std::get<Integers>(values.front());
        box().setPlaceholderText(differ(values) ? "mixed" : "[x0, y0, z0, x1, y1, z1], …");
        if (box().isModified() || std::exchange(shown_, boxes) == boxes)
            return;
        const std::size_t count = boxes.size() / attribute().columns;
        QStringList rows;
        for (std::size_t row = 0; row < count && count <= mostTyped; ++row)
            rows += toQt(fmt::format(
                "[{}]", fmt::join(boxes.items().subspan(row * attribute().columns, attribute().columns), ", ")));
        box().setReadOnly(count > mostTyped);
        showUnlessTyping(box(), count > mostTyped ? toQt(formatCount(count, "box", "boxes")) : rows.join(", "));
    }

private:
    void take(const QString& typed) override {
        QString text = typed;
        while (!text.isEmpty() && !QString(text).remove(' ').startsWith("[["))
            text = '[' + text + ']';
        const auto json = parseJson(text.isEmpty() ? "[]" : text.toStdString());
        const auto value =
            json ? valueFromJson(attribute(), *json)
                 : fail("{} must be boxes such as [0, 0, 0, 16, 1, 16], with commas between them", attribute().name);
        if (!value)
            return emit refused(toSentence(value.error().message));
        shown_.reset(); // Taken or not, the scene's boxes are shown next.
        emit edited(FieldEdit::to(*value));
    }

    std::optional<Integers> shown_;
};

/// Data that is only counted here, with a button for what can be done with it.
class SummaryField final : public Field {
public:
    explicit SummaryField(const AttributeInfo& attribute) : attribute_(attribute) {
        label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        add(label_);
        if (attribute.section == attr::layerNames.section) {
            QToolButton* edit = linkButton("Edit", "Open the layer matrix");
            connect(edit, &QToolButton::clicked, this, &Field::layersRequested);
            add(edit, 0);
        } else if (&attribute == &attr::terrainStrokes) {
            clear_ = linkButton("Clear", "Undo all the sculpting");
            connect(clear_, &QToolButton::clicked, this, [this] { emit edited(FieldEdit::to(Integers())); });
            add(clear_, 0);
        }
    }

    void display(std::span<const Value> values, const Scene& /*scene*/) override {
        label_->setText(differ(values) ? "mixed" : toQt(summaryOf(values.front())));
        if (clear_)
            clear_->setVisible(differ(values) || values.front() != attribute_.fallback);
    }

private:
    std::string summaryOf(const Value& value) const {
        if (const auto* names = std::get_if<std::string>(&value)) {
            const auto named =
                std::ranges::count_if(splitLines(*names), [](const std::string& name) { return !name.empty(); });
            return formatCount(static_cast<std::size_t>(named), "name", "names");
        }
        if (const auto* rows = std::get_if<Integers>(&value)) {
            const std::string noun = &attribute_ == &attr::skinBones ? "bone" : clear_ ? "stroke" : "pair";
            return formatCount(rows->size() / attribute_.columns, noun, noun + 's');
        }
        return attribute_.format(value);
    }

    const AttributeInfo& attribute_;
    QLabel* label_ = plainLabel({}, "dim");
    QToolButton* clear_ = nullptr;
};

} // namespace

Field* Field::create(const AttributeInfo& attribute, Workspace& workspace) {
    if (Field* list = createListField(attribute, workspace))
        return list;
    if (&attribute == &attr::probeMask || (attribute.type == ValueType::Integer && attribute.name.ends_with("Mask")))
        return new MaskField(workspace);
    if (&attribute == &attr::phaseScreenHeights)
        return createHeightsField(workspace);
    if (&attribute == &attr::terrainFill)
        return new BoxesField(attribute);
    if (&attribute == &attr::bodyInertia)
        return createInertiaField(workspace);
    if (&attribute == &attr::colliderGroups || &attribute == &attr::colliderIgnores)
        return new NamesField(attribute);
    switch (attribute.type) {
    case ValueType::Flag: return new FlagField;
    case ValueType::Integer:
    case ValueType::Number:
    case ValueType::Vector:
    case ValueType::Rotation: return createNumbersField(attribute);
    case ValueType::Color: return createColorField();
    case ValueType::NodeReference: return createReferenceField(attribute, workspace);
    case ValueType::Text:
    case ValueType::Json: return new TextField(attribute);
    case ValueType::Image: return createImageField();
    case ValueType::Choice:
    case ValueType::TextList:
    case ValueType::MaterialReference:
    case ValueType::NodePath:
    case ValueType::IntegerRows:
    case ValueType::NumberList:
    case ValueType::PointList:
    case ValueType::TexCoordList:
    case ValueType::QuadList:
    case ValueType::TriangleList: break;
    }
    return new SummaryField(attribute);
}

Field::Field() {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(3);
}

void Field::add(QWidget* control, int stretch) {
    static_cast<QBoxLayout*>(layout())->addWidget(control, stretch);
}

bool Field::differ(std::span<const Value> values) {
    return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
}

} // namespace orrery
