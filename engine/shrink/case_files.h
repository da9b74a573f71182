#pragma once

#include "engine/scene/scene.h"

#include <QString>

namespace orrery::shrinking {

/// Where a small scene goes, and its test if that has no file of its own.
class CaseFiles {
public:
    /// Fails as writing would. Unlike a save, it never replaces a scene that is an input.
    static Result<CaseFiles> at(const QString& scenePath, bool withTest);

    const QString& scenePath() const { return scenePath_; }
    /// `NAME.test.lua`, with a number if an unrelated file has that name. Empty for none.
    const QString& testPath() const { return testPath_; }
    /// Neither file is made or replaced unless both are whole.
    Status write(const Scene& scene, std::string_view test) const;

private:
    QString scenePath_;
    QString testPath_;
};

} // namespace orrery::shrinking
