#pragma once

#include "editor/files/recovery_file.h"
#include "viewer/worker.h"

#include <deque>

namespace orrery {

class Notices;

/// Offers orphans a few at a time, newest first. One that is dismissed is offered again at the next start.
class RecoveryOffers : public QObject {
    Q_OBJECT
public:
    explicit RecoveryOffers(Notices& notices) : notices_(notices) {}

    void search();

signals:
    void accepted(const orrery::Orphan& orphan);

private:
    void fill();
    void offer(const QString& topic, const Orphan& orphan);
    void discard(const Orphan& orphan);

    Notices& notices_;
    std::deque<Orphan> waiting_;
    Worker worker_{Worker::Ending::Finish}; // What was discarded must not be offered again.
};

} // namespace orrery
