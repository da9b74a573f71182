#include "editor/diagnosis/test_choice.h"

#include "editor/files/document_files.h"
#include "editor/files/file_grants.h"
#include "engine/core/text.h"
#include "engine/playback/queries/quoting.h"
#include "engine/shrink/checks.h"
#include "viewer/qt_text.h"

#include <QFileInfo>

namespace orrery {

QString brief(std::string_view message) {
    constexpr qsizetype longest = 200;
    const QString text = toQt(message).simplified();
    return text.size() > longest ? text.left(longest) + "…" : text;
}

TestChoice::TestChoice(Editor& editor, DocumentFiles& files) : editor_(editor), files_(files) {
    connect(&files, &DocumentFiles::opened, this, [this] { last_.reset(); });
}

void TestChoice::ask(TestPrompt prompt, std::function<void(const ChosenTest&)> chosen) {
    prompt.suggested = last_ ? *last_ : example();
    prompt.folder = files_.startingFolder();
    askForTest(*editor_.viewport.window(), prompt, [this, chosen = std::move(chosen)](const ChosenTest& test) {
        last_ = test;
        chosen(test);
    });
}

shrinking::Check TestChoice::checkOf(const ChosenTest& test) const {
    const QFileInfo file(test.file);
    const bool isTyped = test.file.isEmpty();
    return shrinking::checkOfScript({.source = test.source.toStdString(),
                                     .chunk = isTyped ? "test" : file.fileName().toStdString(),
                                     .folder = (isTyped ? files_.home() : file.absolutePath()).toStdString(),
                                     .allowed = files_.grants().allowedForFilesOf(editor_.scene()),
                                     .sources = files_.grants().accessOf().allowed()});
}

/// About the selection at the playhead.
ChosenTest TestChoice::example() const {
    const Playhead& playhead = editor_.workspace().playhead();
    const std::string path = editor_.current() ? formatPath(editor_.scene(), editor_.selection().back()) : "/Ball";
    return {
        toQt(fmt::format("Timeline.Materialized({}, function()\n"
                         "    local object = GameObject.Find({})\n"
                         "    assert(object:Position().y > 0, \"it has fallen\")\n"
                         "end)\n",
                         formatNumber(playhead.time() > 0 ? playhead.time() : playhead.duration()), luaString(path)))};
}

} // namespace orrery
