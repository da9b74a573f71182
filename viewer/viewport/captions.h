#pragma once

#include "viewer/viewport/layer.h"
#include "viewer/viewport/navigator.h"

namespace orrery {

/// The viewport's own words: which view this is, whether physics is ready, and the scene's caption.
class Captions : public ViewportLayer {
public:
    Captions(Workspace& workspace, const Navigator& navigator);

    void paint(QPainter& painter, const Picture& picture) override;

private:
    void readCaption();

    Workspace& workspace_;
    const Navigator& navigator_;
    QString caption_;
};

} // namespace orrery
