#pragma once

#include "editor/document.h"

namespace orrery {

class Notices;

/// Scripts that have been typed and are not in the scene yet. The document counts them as changes.
class ScriptDrafts : public QObject {
public:
    ScriptDrafts(Document& document, Notices& notices);

    /// Null if the node has none.
    const std::string* find(NodeId node) const;
    /// The node must exist. The text that it has already is no draft.
    void set(NodeId node, std::string source);

    /// As one step. While a script holds the document, that happens when it lets go.
    void apply();
    /// For callers in the middle of another change, which it also lets a gesture finish.
    void applySoon();

private:
    struct Draft {
        std::string nodeName;
        std::string source;
    };
    using Drafts = std::map<NodeId, Draft>;

    /// A draft whose node has gone gets a new one.
    static Result<Scene> withDrafts(const Scene& scene, const Drafts& drafts);
    void announce();
    void offerToCopy();

    Document& document_;
    Notices& notices_;
    Drafts drafts_;
    bool isDue_ = false; // They would have been applied, but the document was busy.
};

} // namespace orrery
