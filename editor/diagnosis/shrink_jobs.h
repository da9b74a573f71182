#pragma once

#include "editor/diagnosis/test_choice.h"
#include "editor/viewpoints/bookmark.h"
#include "engine/analysis/problem.h"
#include "viewer/host/feature_host.h"

namespace orrery {

using OpenElsewhere = std::function<void(const QString& file, const Bookmark&)>;

/// Shrinks the window's scene into a file of its own, in the background.
class ShrinkJobs : public QObject {
public:
    static constexpr auto topic = "shrink";

    ShrinkJobs(FeatureHost& host, Editor& editor, DocumentFiles& files, TestChoice& tests, OpenElsewhere open);

    // Each asks for what it needs.
    void shrinkTest();
    void shrinkProblem(const Problem& problem);

private:
    /// From the small scene to the source of its test. Null for a test that has a file.
    using TestWriter = std::function<std::string(const Scene&)>;

    bool refusesCaptures();
    void askWhere(const shrinking::Check& check, const TestWriter& writeTest);
    void start(const QString& path, const Scene& scene, const shrinking::Check& check, const TestWriter& writeTest);

    FeatureHost& host_;
    Editor& editor_;
    DocumentFiles& files_;
    TestChoice& tests_;
    OpenElsewhere open_;
};

} // namespace orrery
