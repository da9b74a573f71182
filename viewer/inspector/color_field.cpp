#include "viewer/inspector/field.h"
#include "viewer/inspector/typed_text.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"

#include <QColorDialog>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>

namespace orrery {
namespace {

Value valueOf(const QColor& color) {
    return round(Vec3(color.red(), color.green(), color.blue()) / 255.0 * 1e4) / 1e4;
}

class ColorField final : public Field {
public:
    ColorField() {
        swatch_->setFocusPolicy(Qt::TabFocus);
        swatch_->setIconSize({44, 12});
        swatch_->setToolTip("Pick a colour");
        name_->setPlaceholderText("mixed");
        add(swatch_, 0);
        add(name_);
        connect(swatch_, &QPushButton::clicked, this, &ColorField::pick);
        onTyped(*name_, *this, [this](const QString& text) { takeName(text.trimmed()); });
    }

    void display(std::span<const Value> values, const Scene& /*scene*/) override {
        const auto colorOf = [](const Value& value) { return toColor(std::get<Vec3>(value)); };
        const auto other = std::ranges::find_if(values, [&](const Value& value) { return value != values.front(); });
        const std::pair colors(colorOf(values.front()), colorOf(other == values.end() ? values.front() : *other));
        if (std::exchange(colors_, colors) != colors) {
            QPixmap patch(swatch_->iconSize() * 2);
            patch.fill(colors.second);
            QPainter(&patch).fillRect(0, 0, patch.width() / 2, patch.height(), colors.first);
            swatch_->setIcon(patch);
        }
        showUnlessTyping(*name_, differ(values) ? QString() : colors.first.name());
    }

    void setKeyed(bool keyed) override { setTone(*name_, keyed ? "keyed" : ""); }

private:
    void pick() {
        auto* dialog = new QColorDialog(colors_.first, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QColorDialog::currentColorChanged, this,
                [this](const QColor& color) { emit edited(FieldEdit::to(valueOf(color), FieldEdit::Phase::Preview)); });
        connect(dialog, &QDialog::finished, this, [this](int result) {
            emit edited({result == QDialog::Accepted ? FieldEdit::Phase::Commit : FieldEdit::Phase::Cancel});
        });
        dialog->open();
    }

    void takeName(const QString& text) {
        const QColor color = QColor::fromString(QColor::isValidColorName(text) ? text : '#' + text);
        if (color.isValid())
            emit edited(FieldEdit::to(valueOf(color)));
        else
            emit refused("A colour is written like #e08030, or by a name such as orange.");
    }

    QPushButton* swatch_ = new QPushButton;
    QLineEdit* name_ = new QLineEdit;
    std::pair<QColor, QColor> colors_; // The current one, and another if they differ.
};

} // namespace

Field* createColorField() {
    return new ColorField;
}

} // namespace orrery
