#include "editor/menus/editor_menus.h"
#include "engine/authoring/structure.h"
#include "engine/authoring/transform.h"
#include "viewer/number_edit.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QPushButton>

namespace orrery {
namespace {

constexpr int longestRow = 1000;

/// Copies stand side by side at first.
double suggestedSpacing(const Editor& editor) {
    const Picture picture = editor.viewport.picture();
    Bounds bounds;
    for (const std::size_t occurrence : picture.outlined)
        bounds.add(picture.boundsOf(occurrence));
    return bounds.isEmpty() ? 1 : bounds.size().x;
}

class ArrayDialog final : public QDialog {
public:
    explicit ArrayDialog(const Editor& editor) : QDialog(editor.viewport.window()), document_(editor.document) {
        setWindowTitle("Array");
        setAttribute(Qt::WA_DeleteOnClose);
        grid_->setContentsMargins(16, 16, 16, 12);
        grid_->setSizeConstraint(QLayout::SetFixedSize);
        grid_->setHorizontalSpacing(10);
        count_ = addRow("Count, with the original", {}, 5);
        for (std::size_t axis = 0; axis < steps_.size(); ++axis)
            steps_[axis] = addRow(QString("Step along ") + "XYZ"[axis], "m", axis == 0 ? suggestedSpacing(editor) : 0);
        refusal_->setObjectName("refusal");
        refusal_->setWordWrap(true);
        grid_->addWidget(refusal_, grid_->rowCount(), 0, 1, -1);
        grid_->addWidget(buttons_, grid_->rowCount(), 0, 1, -1);
        buttons_->setContentsMargins(0, 10, 0, 0);
        count_->selectAll();

        connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(this, &QDialog::finished, &document_, [this](int answer) {
            document_.cancelGesture();
            if (answer == Accepted)
                document_.apply("Array", row());
        });
        document_.beginGesture("Array");
        preview();
    }

private:
    NumberEdit* addRow(const QString& label, const QString& unit, double number) {
        auto* box = new NumberEdit(label, unit);
        box->setText(numberText(number));
        box->setFixedWidth(96);
        connect(box, &QLineEdit::textEdited, this, &ArrayDialog::preview);
        const int line = grid_->rowCount();
        grid_->addWidget(plainLabel(label, "dim"), line, 0);
        grid_->addWidget(box, line, 1);
        grid_->addWidget(plainLabel(unit, "dim"), line, 2);
        return box;
    }

    Result<Edited> row() const {
        const auto count = count_->wholeNumber(2, longestRow);
        if (!count)
            return fail("the count must be a whole number from 2 to {}", longestRow);
        Vec3 step(0);
        for (int axis = 0; const NumberEdit* box : steps_) {
            const auto metres = box->number();
            if (!metres)
                return fail("{}: {}", box->objectName().toStdString(), metres.error().message);
            step[axis++] = *metres;
        }
        return array(document_.gestureStart(), document_.selection(), *count, step);
    }

    void preview() {
        const Result<Edited> edited = row();
        refusal_->setText(edited ? QString() : toSentence(edited.error().message));
        refusal_->setVisible(!edited);
        buttons_->button(QDialogButtonBox::Ok)->setEnabled(edited.has_value());
        if (edited)
            document_.preview(edited->scene);
    }

    Document& document_;
    QGridLayout* grid_ = new QGridLayout(this);
    NumberEdit* count_ = nullptr;
    std::array<NumberEdit*, 3> steps_{};
    QLabel* refusal_ = plainLabel({}, "error");
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
};

} // namespace

void askForArray(Editor& editor) {
    (new ArrayDialog(editor))->open();
}

} // namespace orrery
