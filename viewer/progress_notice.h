#pragma once

#include "viewer/notices.h"
#include "viewer/worker.h"

#include <QTimer>

namespace orrery {

/// A notice that follows what a worker's job reports, and has a Cancel button.
class ProgressNotice : public QObject {
public:
    ProgressNotice(Notices& notices, QString topic, const Worker& worker, std::function<void()> cancel);

    /// `title` is such as "Opening crate.glb". Work that ends within `delay` is never announced.
    void show(const QString& title, std::chrono::milliseconds delay = {});
    void withdraw();

private:
    void post();
    void refresh();

    Notices& notices_;
    QString topic_;
    const Worker& worker_;
    std::function<void()> cancel_;
    QString title_;
    QTimer delay_;
    QTimer refreshing_;
};

} // namespace orrery
