#include "editor/viewpoints/feature.h"

#include "editor/editor.h"
#include "editor/files/document_files.h"
#include "editor/viewpoints/bookmark.h"
#include "editor/viewpoints/viewpoint_memory.h"
#include "viewer/qt_text.h"

#include <QClipboard>
#include <QGuiApplication>

namespace orrery {
namespace {

void copyBookmark(Editor& editor, DocumentFiles& files) {
    constexpr auto topic = "bookmark";
    const Notice::Choice save{"Save and Copy", [&] { files.save([&] { copyBookmark(editor, files); }); }};
    if (files.source().isEmpty())
        return editor.notices.post(topic, {.text = "The command needs the scene in a file.", .choices = {save}});
    QGuiApplication::clipboard()->setText(toQt(Bookmark::of(editor.workspace()).commandLineFor(files.source())));
    if (editor.document.isModified())
        editor.notices.post(topic, {Notice::Kind::Warning, "Copied, but the file lacks your latest changes.", {save}});
    else
        editor.notices.post(topic, {.text = "Copied the command that opens this time and selection.", .fades = true});
}

} // namespace

void addViewpoints(FeatureHost& host, Editor& editor, DocumentFiles& files) {
    host.own<ViewpointMemory>(host.viewport, files);
    host.commands.addAfter("file.revert",
                           {.id = "file.copy_command_line",
                            .text = "Copy Command &Line",
                            .icon = "command_line",
                            .tip = "That opens this file at this time, with this selection"},
                           [&] { copyBookmark(editor, files); });
}

} // namespace orrery
