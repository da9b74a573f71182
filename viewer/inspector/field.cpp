#include "viewer/inspector/field.h"

#include "engine/io/value_json.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QWheelEvent>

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
        box_->setCheckState(differ(values) ? Qt::PartiallyChecked : common);
        box_->setTristate(differ(values));
    }

private:
    QCheckBox* box_ = new QCheckBox;
};

/// Scrolling the inspector must not change the values that pass under the cursor.
class SteadyComboBox final : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// A fixed list of choices, or the scene's materials.
class ChoiceField final : public Field {
public:
    explicit ChoiceField(const AttributeInfo& attribute)
        : listsMaterials_(attribute.type == ValueType::MaterialReference) {
        box_->setFocusPolicy(Qt::TabFocus);
        box_->setPlaceholderText("mixed");
        box_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box_->setMaxVisibleItems(16);
        for (const std::string_view choice : attribute.choices)
            box_->addItem(toQt(choice), box_->count());
        add(box_);
        connect(box_, &QComboBox::activated, this,
                [this](int index) { emit edited(FieldEdit::to(std::int64_t{box_->itemData(index).toLongLong()})); });
    }

    void display(std::span<const Value> values, const Scene& scene) override {
        if (listsMaterials_ && listed_ != scene.versions().material)
            listMaterials(scene);
        box_->setCurrentIndex(differ(values) ? -1 : box_->findData(qlonglong{std::get<std::int64_t>(values.front())}));
    }

private:
    void listMaterials(const Scene& scene) {
        listed_ = scene.versions().material;
        box_->clear();
        box_->addItem("none", qlonglong{numberOf(noMaterial)});
        scene.materials().forEach([&](const Material& material) {
            const qlonglong id = numberOf(material.id);
            box_->addItem(material.name.empty() ? QString("Material %1").arg(id) : toQt(material.name), id);
        });
    }

    QComboBox* box_ = new SteadyComboBox;
    bool listsMaterials_;
    std::optional<std::uint64_t> listed_;
};

class TextField final : public Field {
public:
    explicit TextField(const AttributeInfo& attribute) : attribute_(attribute) {
        add(box_);
        box_->setMaxLength(std::numeric_limits<int>::max());
        connect(box_, &QLineEdit::editingFinished, this, &TextField::take);
        connect(box_, &QLineEdit::returnPressed, box_, &QWidget::clearFocus);
    }

    void display(std::span<const Value> values, const Scene& /*scene*/) override {
        const char* whenEmpty = attribute_.type == ValueType::Json ? "none" : "automatic";
        box_->setPlaceholderText(differ(values) ? "mixed" : whenEmpty);
        const QString text = differ(values) ? QString() : toQt(attribute_.format(values.front()));
        if (text != box_->text() && !box_->isModified()) {
            box_->setText(text);
            box_->setCursorPosition(0);
        }
    }

private:
    void take() {
        if (!box_->isModified())
            return;
        box_->setModified(false);
        const std::string text = box_->text().trimmed().toStdString();
        if (attribute_.type != ValueType::Json || text.empty()) {
            emit edited(FieldEdit::to(text));
        } else if (const auto value =
                       parseJson(text).and_then([&](const Json& json) { return valueFromJson(attribute_, json); })) {
            emit edited(FieldEdit::to(*value));
        } else {
            emit refused(toSentence(fmt::format(R"({} must be JSON, such as {{"team": "red"}}; {})", attribute_.name,
                                                value.error().message)));
        }
    }

    const AttributeInfo& attribute_;
    QLineEdit* box_ = new QLineEdit;
};

/// Mesh data is only counted.
class SummaryField final : public Field {
public:
    explicit SummaryField(const AttributeInfo& attribute) : attribute_(attribute) { add(label_); }

    void display(std::span<const Value> values, const Scene& /*scene*/) override {
        label_->setText(differ(values) ? "mixed" : toQt(attribute_.format(values.front())));
    }

private:
    const AttributeInfo& attribute_;
    QLabel* label_ = plainLabel({}, "dim");
};

} // namespace

Field* Field::create(const AttributeInfo& attribute) {
    switch (attribute.type) {
    case ValueType::Flag: return new FlagField;
    case ValueType::Integer:
    case ValueType::Number:
    case ValueType::Vector:
    case ValueType::Rotation: return createNumbersField(attribute);
    case ValueType::Color: return createColorField();
    case ValueType::Choice:
    case ValueType::MaterialReference: return new ChoiceField(attribute);
    case ValueType::Text:
    case ValueType::Json: return new TextField(attribute);
    case ValueType::Image: return createImageField();
    default: return new SummaryField(attribute);
    }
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
