#include "editor/diagnosis/edit_search.h"

#include "engine/scene/diff.h"
#include "engine/shrink/first_edit.h"
#include "viewer/analysis/row_list.h"
#include "viewer/background_jobs.h"
#include "viewer/qt_text.h"

namespace orrery {
namespace {

using DocumentVersions = std::vector<Document::Version>;

/// Such as "Crate, Floor and 2 more".
QString whatChanged(const Scene& before, const Scene& after) {
    constexpr qsizetype mostNamed = 3;
    const SceneDiff changes = diff(before, after);
    QStringList names;
    for (const auto* ids : {&changes.added, &changes.removed, &changes.changed})
        for (const NodeId id : *ids)
            names << brief((after.find(id) ? after : before).node(id).name);
    if (!changes.materials.empty())
        names << (changes.materials.size() == 1 ? "a material" : "materials");
    if (changes.settingsChanged)
        names << "the settings";
    if (names.size() > mostNamed)
        return QString("%1 and %2 more")
            .arg(names.first(mostNamed).join(", "), QString::number(names.size() - mostNamed));
    return names.isEmpty() ? "the order of the roots" : names.join(", ");
}

Notice::Choice goingTo(FeatureHost& host, Document& document, const QString& label, Document::Revision revision,
                       double time) {
    return {label, [&host, &document, revision, time] {
                if (document.returnTo(revision))
                    jumpTo(host.workspace, time);
                else if (!document.isHeld())
                    host.notices.post(editSearchTopic,
                                      {Notice::Kind::Warning, "That edit is no longer in the undo history."});
            }};
}

Notice noticeOf(const shrinking::Onset& onset, const DocumentVersions& versions, FeatureHost& host,
                Document& document) {
    const QString message = brief(onset.symptom.message);
    if (onset.version == 0)
        return {.text = "No edit is to blame: the test already fails where the undo history begins.\n" + message};
    const Document::Version& before = versions[onset.version - 1];
    const Document::Version& after = versions[onset.version];
    QString text = QString("The test fails since edit %1 of %2, “%3”, which changed %4.\n%5")
                       .arg(QString::number(onset.version), QString::number(versions.size() - 1), after.label,
                            whatChanged(before.scene, after.scene), message);
    if (!onset.before.empty())
        text += "\nBefore that it failed in another way: " + brief(onset.before);
    return {.text = text,
            .choices = {goingTo(host, document, "Go There", after.revision, onset.symptom.time),
                        goingTo(host, document, "Go Before It", before.revision, onset.symptom.time)}};
}

void searchHistory(FeatureHost& host, Document& document, const shrinking::Check& check) {
    document.settle();
    const auto versions = std::make_shared<const DocumentVersions>(document.versions());
    const auto found = std::make_shared<shrinking::Onset>();
    const auto work = [versions, check, found](const Progress& progress) {
        std::vector<Scene> scenes;
        std::ranges::transform(*versions, std::back_inserter(scenes), &Document::Version::scene);
        return shrinking::findOnset(scenes, check, {}, progress).map([&](const shrinking::Onset& onset) {
            *found = onset;
        });
    };
    const auto tell = [&host, &document, versions, found](const Status& status) {
        if (status)
            host.notices.post(editSearchTopic, noticeOf(*found, *versions, host, document));
    };
    host.jobs.start({.topic = editSearchTopic, .title = "Searching the undo history", .work = work, .then = tell});
}

} // namespace

void findTheEdit(FeatureHost& host, Document& document, TestChoice& tests) {
    tests.ask({"Find the Edit", "The undo history is searched for the edit since which this test fails.", "&Search"},
              [&](const ChosenTest& test) { searchHistory(host, document, tests.checkOf(test)); });
}

} // namespace orrery
