#pragma once

#include "editor/diagnosis/test_dialog.h"
#include "editor/editor.h"
#include "engine/shrink/symptom.h"

namespace orrery {

class DocumentFiles;

/// As much of a test's message as fits in a notice.
QString brief(std::string_view message);

/// Asks for the test of a window, and suggests the same one the next time.
class TestChoice : public QObject {
public:
    TestChoice(Editor& editor, DocumentFiles& files);

    /// The prompt's own suggestion and folder are not used.
    void ask(TestPrompt prompt, std::function<void(const ChosenTest&)> chosen);
    shrinking::Check checkOf(const ChosenTest& test) const;

private:
    ChosenTest example() const;

    Editor& editor_;
    DocumentFiles& files_;
    std::optional<ChosenTest> last_;
};

} // namespace orrery
