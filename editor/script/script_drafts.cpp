#include "editor/script/script_drafts.h"

#include "engine/authoring/create.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/edits.h"
#include "viewer/notices.h"
#include "viewer/qt_text.h"

#include <QClipboard>
#include <QGuiApplication>

#include <ranges>

namespace orrery {
namespace {

constexpr auto draftTopic = "draft";

} // namespace

ScriptDrafts::ScriptDrafts(Document& document, Notices& notices) : document_(document), notices_(notices) {
    connect(&document, &Document::draftWanted, this, &ScriptDrafts::apply);
    connect(&document, &Document::stateChanged, this, [this] {
        if (isDue_)
            applySoon();
    });
    connect(&document.workspace().selection(), &Selection::changed, this, &ScriptDrafts::applySoon);
    connect(&document.workspace(), &Workspace::sceneReplaced, this, &ScriptDrafts::offerToCopy);
}

const std::string* ScriptDrafts::find(NodeId node) const {
    const auto found = drafts_.find(node);
    return found == drafts_.end() ? nullptr : &found->second.source;
}

void ScriptDrafts::set(NodeId node, std::string source) {
    const Node& owner = document_.scene().node(node);
    // What a running script has published may yet be taken back.
    if (source == owner.get(attr::scriptSource) && !document_.isHeld())
        drafts_.erase(node);
    else
        drafts_[node] = {owner.name, std::move(source)};
    announce();
}

void ScriptDrafts::apply() {
    isDue_ = !drafts_.empty();
    if (!isDue_ || document_.isHeld())
        return;
    QStringList gone;
    for (const auto& [node, draft] : drafts_)
        if (!document_.scene().find(node) && !draft.source.empty())
            gone << "“" + toQt(draft.nodeName) + "”";
    if (!document_.apply("Edit Script", withDrafts(document_.scene(), drafts_)))
        return;
    drafts_.clear();
    announce();
    if (!gone.isEmpty())
        notices_.post(draftTopic,
                      {Notice::Kind::Warning, gone.join(", ") + " went while you were typing, so your script "
                                                                "is in a new node at the top level."});
}

void ScriptDrafts::applySoon() {
    isDue_ = !drafts_.empty();
    if (isDue_)
        QTimer::singleShot(0, this, [this] {
            if (isDue_ && !document_.isInGesture())
                apply();
        });
}

Result<Scene> ScriptDrafts::withDrafts(const Scene& scene, const Drafts& drafts) {
    Result<Scene> edited = scene;
    for (const auto& [node, draft] : drafts) {
        ORRERY_TRY(edited);
        if (scene.find(node)) {
            edited = setAttribute(*edited, node, attr::scriptSource, draft.source);
        } else if (!draft.source.empty()) {
            Node keeper(draft.nodeName + " script");
            keeper.set(attr::scriptSource, draft.source);
            edited = addNode(*edited, std::move(keeper), {}).map([](const Edited& added) { return added.scene; });
        }
    }
    return edited;
}

void ScriptDrafts::announce() {
    isDue_ &= !drafts_.empty();
    if (drafts_.empty())
        document_.setDraft({});
    else
        document_.setDraft(
            [drafts = drafts_](const Scene& scene) { return withDrafts(scene, drafts).value_or(scene); });
}

/// The scene that they were typed for has gone.
void ScriptDrafts::offerToCopy() {
    if (drafts_.empty())
        return;
    QStringList sources;
    for (const Draft& draft : drafts_ | std::views::values)
        sources << toQt(draft.source);
    drafts_.clear();
    announce();
    notices_.post(draftTopic,
                  {Notice::Kind::Warning,
                   "The script that you typed could not be put into its node.",
                   {{"Copy Text", [sources] { QGuiApplication::clipboard()->setText(sources.join("\n\n")); }}}});
}

} // namespace orrery
