#include "editor/capture/record_dialog.h"

#include "viewer/qt_text.h"
#include "viewer/widgets.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

namespace orrery {
namespace {

class RecordDialog final : public QDialog {
public:
    explicit RecordDialog(QWidget& window) : QDialog(&window) {
        setWindowTitle("Record a Program");
        setAttribute(Qt::WA_DeleteOnClose);
        grid_->setContentsMargins(16, 16, 16, 12);
        grid_->setHorizontalSpacing(10);
        grid_->addWidget(
            plainLabel("Runs a program that links the system’s Bullet or Box2D, and shows its physics live."), 0, 0, 1,
            -1);
        grid_->setRowMinimumHeight(1, 4);
        const RecordForm last = RecordForm::remembered();
        program_ = addRow("Program", last.program, "./game", QFileDialog::ExistingFile);
        arguments_ = addRow("Arguments", last.arguments, "none");
        folder_ = addRow("Working folder", last.folder, "the program’s", QFileDialog::Directory);
        output_ = addRow("Capture", last.output, "named after the program", QFileDialog::AnyFile);
        remark_->setObjectName("remark");
        remark_->setWordWrap(true);
        remark_->setAlignment(Qt::AlignTop);
        remark_->setFixedHeight(2 * fontMetrics().lineSpacing() + 4);
        grid_->addWidget(remark_, grid_->rowCount(), 1, 1, -1);
        grid_->addWidget(buttons_, grid_->rowCount(), 0, 1, -1);
        buttons_->button(QDialogButtonBox::Ok)->setText("Record");
        connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
        setMinimumWidth(560);
        check();
    }

    RecordForm form() const { return {program_->text(), arguments_->text(), folder_->text(), output_->text()}; }

private:
    QLineEdit* addRow(const QString& label, const QString& text, const QString& usual,
                      std::optional<QFileDialog::FileMode> mode = std::nullopt) {
        auto* box = new QLineEdit(text);
        box->setObjectName(label);
        box->setPlaceholderText(usual);
        connect(box, &QLineEdit::textChanged, this, &RecordDialog::check);
        const int line = grid_->rowCount();
        grid_->addWidget(plainLabel(label, "dim"), line, 0);
        grid_->addWidget(box, line, 1);
        if (mode) {
            QToolButton* choose = linkButton("Choose…", {});
            connect(choose, &QToolButton::clicked, this, [this, box, mode] { browse(*box, *mode); });
            grid_->addWidget(choose, line, 2);
        }
        return box;
    }

    void browse(QLineEdit& box, QFileDialog::FileMode mode) {
        const auto request = form().request();
        auto* dialog = new QFileDialog(this, box.objectName(), request ? request->folder : QString());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(mode);
        if (mode == QFileDialog::AnyFile) {
            dialog->setAcceptMode(QFileDialog::AcceptSave);
            dialog->setNameFilter("Captures (*.mcap)");
            dialog->setDefaultSuffix("mcap");
        }
        connect(dialog, &QFileDialog::fileSelected, &box, &QLineEdit::setText);
        dialog->open();
    }

    void check() {
        const auto request = form().request();
        buttons_->button(QDialogButtonBox::Ok)->setEnabled(request.has_value());
        setTone(*remark_, request || program_->text().isEmpty() ? "dim" : "error");
        if (request)
            remark_->setText((QFileInfo::exists(request->output) ? "Replaces " : "Writes ") + request->output);
        else
            remark_->setText(toSentence(request.error().message));
    }

    QGridLayout* grid_ = new QGridLayout(this);
    QLineEdit* program_ = nullptr;
    QLineEdit* arguments_ = nullptr;
    QLineEdit* folder_ = nullptr;
    QLineEdit* output_ = nullptr;
    QLabel* remark_ = plainLabel({}, "dim");
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
};

} // namespace

void askWhatToRecord(QWidget& window, const std::function<void(const RecordRequest&)>& start) {
    auto* dialog = new RecordDialog(window);
    QObject::connect(dialog, &QDialog::accepted, &window, [dialog, start] {
        if (const auto request = dialog->form().request()) {
            dialog->form().remember();
            start(*request);
        }
    });
    dialog->open();
}

} // namespace orrery
