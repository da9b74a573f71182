#include "engine/authoring/physics/physics_edits.h"
#include "engine/core/text.h"
#include "engine/scene/attributes/body.h"
#include "viewer/inspector/field.h"
#include "viewer/inspector/number_box.h"
#include "viewer/number_edit.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"
#include "viewer/workspace.h"

#include <QGridLayout>

namespace orrery {
namespace {

constexpr std::array entryNames{"xx", "yy", "zz", "xy", "xz", "yz"};

/// Short enough for a box, since a small link's would otherwise lose its exponent from sight.
QString entryText(double entry) {
    const bool isPlain = entry == 0 || (std::abs(entry) >= 0.001 && std::abs(entry) < 1e5);
    if (isPlain)
        return toQt(formatNumber(entry, std::abs(entry) < 1 ? 5 : 3));
    return toQt(fmt::format("{:.1e}", entry)).replace("e-0", "e-").replace("e+0", "e");
}

/// Two rows of boxes: the diagonal, and the products. While it is unset they show the collider's, and an edit starts
/// from those.
class InertiaField final : public Field {
public:
    explicit InertiaField(Workspace& workspace) : workspace_(workspace) {
        auto* rows = new QWidget;
        auto* grid = new QGridLayout(rows);
        grid->setContentsMargins(0, 0, 0, 0);
        grid->setSpacing(3);
        add(rows);
        for (std::size_t index = 0; index < boxes_.size(); ++index) {
            auto* box = boxes_[index] = new NumberBox;
            const int place = static_cast<int>(index);
            box->setAxis(place < 3 ? place : -1);
            grid->addWidget(box, place / 3, place % 3);
            connect(box, &NumberBox::typed, this, [this, index](const QString& text) { take(index, text); });
            connect(box, &NumberBox::dragged, this, [this, index](double pixels) { drag(index, pixels); });
            connect(box, &NumberBox::dragEnded, this, [this](bool cancelled) {
                emit edited({cancelled ? FieldEdit::Phase::Cancel : FieldEdit::Phase::Commit});
            });
        }
    }

    void display(std::span<const Value> values, const Scene& /*scene*/) override {
        const Numbers& stated = std::get<Numbers>(values.front());
        if (stated.empty())
            ofCollider_ = values.size() == 1 ? inertiaOfCurrent() : Numbers();
        const Numbers& shown = stated.empty() ? ofCollider_ : stated;
        for (std::size_t index = 0; index < boxes_.size(); ++index) {
            const bool isKnown = !differ(values) && !shown.empty();
            boxes_[index]->setPlaceholderText(differ(values) ? "mixed" : "auto");
            boxes_[index]->showText(isKnown ? entryText(shown[index]) : QString());
            const std::string entry = isKnown ? fmt::format(" = {:.9g} kg·m²", shown[index]) : "";
            boxes_[index]->setToolTip(toQt(entryNames[index] + entry + "\nEmpty it for the collider's inertia."));
            setTone(*boxes_[index], stated.empty() ? "dim" : "");
        }
    }

private:
    /// Empty until its collider is cooked.
    Numbers inertiaOfCurrent() const {
        const auto inertia =
            inertiaOf(*workspace_.moment(), workspace_.occurrences().find(workspace_.selection().current()));
        if (!inertia)
            return {};
        const Mat3& tensor = *inertia;
        std::vector<double> entries{tensor[0].x, tensor[1].y, tensor[2].z, tensor[0].y, tensor[0].z, tensor[1].z};
        for (double& entry : entries)
            entry = std::abs(entry) < 1e-9 * tensor[0].x ? 0 : entry;
        return Numbers(std::move(entries));
    }

    template <class Change>
    void editEntry(FieldEdit::Phase phase, std::size_t index, Change change) {
        emit edited({phase, [=, unset = ofCollider_](const Value& stored) {
                         const Numbers& base = std::get<Numbers>(stored).empty() ? unset : std::get<Numbers>(stored);
                         if (base.empty())
                             return stored;
                         std::vector<double> entries(base.begin(), base.end());
                         entries[index] = change(entries[index], std::max({entries[0], entries[1], entries[2]}));
                         return Value(Numbers(std::move(entries)));
                     }});
    }

    void take(std::size_t index, const QString& text) {
        if (text.trimmed().isEmpty())
            return emit edited(FieldEdit::to(Numbers()));
        const auto number = readNumber(text, toQt(attr::bodyInertia.unit));
        if (!number)
            return emit refused(toSentence(number.error().message));
        if (boxes_[index]->placeholderText() == "auto" && boxes_[index]->text().isEmpty())
            return emit refused("The other five come from the collider: select one body, at a time when it exists.");
        editEntry(FieldEdit::Phase::Whole, index, [typed = *number](double, double) { return typed; });
    }

    /// In proportion to the largest moment.
    void drag(std::size_t index, double pixels) {
        editEntry(FieldEdit::Phase::Preview, index, [index, pixels](double start, double largestMoment) {
            const double step = std::pow(10, std::floor(std::log10(std::max(largestMoment, 1e-12))) - 2);
            const double moved = std::round(start / step + pixels) * step;
            return index < 3 ? std::max(moved, step) : moved;
        });
    }

    Workspace& workspace_;
    std::array<NumberBox*, entryNames.size()> boxes_{};
    Numbers ofCollider_;
};

} // namespace

Field* createInertiaField(Workspace& workspace) {
    return new InertiaField(workspace);
}

} // namespace orrery
