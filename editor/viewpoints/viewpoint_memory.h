#pragma once

#include <QObject>

namespace orrery {

class DocumentFiles;
class Viewport;

/// Shows each file as it was last left. What it needs is in the settings, so a file's bytes never depend on it.
class ViewpointMemory : public QObject {
public:
    static constexpr int mostFiles = 100;

    ViewpointMemory(Viewport& viewport, DocumentFiles& files);
    ~ViewpointMemory() override;

private:
    void remember();
    void recall();

    Viewport& viewport_;
    DocumentFiles& files_;
};

} // namespace orrery
