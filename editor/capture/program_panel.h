#pragma once

#include "editor/capture/recorded_program.h"

#include <QWidget>

class QPlainTextEdit;

namespace orrery {

/// What the recorded program prints and how it ended, with buttons that stop it and run it again.
class ProgramPanel : public QWidget {
public:
    explicit ProgramPanel(RecordedProgram& program);

private:
    void append(const QString& text);

    QPlainTextEdit* output_;
};

} // namespace orrery
