#include "tests/support/suite.h"
#include "viewer/worker.h"

#include <QSemaphore>

#include <atomic>
#include <thread>

namespace orrery::test {

class WorkerTest : public QObject {
    Q_OBJECT

    /// Holds a job until it is opened, whether or not the job is cancelled.
    struct Gate {
        QSemaphore reached;
        QSemaphore opened;
        std::atomic<bool> wasCancelled = false;
    };

    std::shared_ptr<Gate> gate_;
    QList<int> heard_;

    auto hear() {
        return [this](int number) { heard_ << number; };
    }

    void block(Worker& worker) {
        const auto wait = [gate = gate_](const Progress& progress) {
            progress.report(0.25, "Waiting");
            gate->reached.release();
            gate->opened.acquire();
            gate->wasCancelled = progress.cancel.stop_requested();
            return 0;
        };
        worker.run(wait, hear());
        gate_->reached.acquire();
    }

private slots:
    void init() {
        gate_ = std::make_shared<Gate>();
        heard_.clear();
    }

    void cleanup() { gate_->opened.release(); }

    void jobsRunElsewhereAndTheirResultsComeHereInOrder() {
        Worker worker;
        block(worker);
        QCOMPARE(worker.report().fraction, 0.25);
        const auto here = std::this_thread::get_id();
        for (const int number : {1, 2, 3})
            worker.run([=] { return std::this_thread::get_id() == here ? -1 : number; },
                       [&](int result) { heard_ << (std::this_thread::get_id() == here ? result : -1); });
        gate_->opened.release();
        QTRY_VERIFY(!worker.isBusy());
        QCOMPARE(heard_, QList({0, 1, 2, 3}));
        QVERIFY(worker.isIdle());
    }

    void theLatestJobWinsAndWaitsForTheCancelledOne() {
        Worker worker;
        block(worker);
        const auto started = std::make_shared<std::atomic<int>>(0);
        for (const int number : {1, 2, 3})
            worker.replace([=, gate = gate_] { return ++*started == 1 && gate->wasCancelled ? number : -1; }, hear());
        gate_->opened.release();
        QTRY_VERIFY(!worker.isBusy());
        QCOMPARE(heard_, QList({3}));
    }

    void anInterruptedJobIsStillHeard() {
        Worker worker;
        block(worker);
        worker.interrupt();
        gate_->opened.release();
        worker.collect(std::chrono::seconds(30));
        QCOMPARE(heard_, QList({0}));
        QVERIFY(gate_->wasCancelled);
    }

    void anAbandonedJobHoldsUpNothing() {
        Worker worker;
        block(worker);
        worker.abandon();
        worker.run([] { return 1; }, hear());
        QTRY_COMPARE(heard_, QList({1}));
    }

    void destructionLeavesAJobBehind() {
        auto worker = std::make_unique<Worker>();
        block(*worker);
        worker.reset();
        QVERIFY(!Worker::awaitLeftovers({}));
        gate_->opened.release();
        QVERIFY(Worker::awaitLeftovers(std::chrono::seconds(30)));
        QCoreApplication::processEvents();
        QVERIFY(gate_->wasCancelled && heard_.isEmpty());
    }

    void destructionFinishesSaves() {
        const auto saved = std::make_shared<std::atomic<int>>(0);
        {
            Worker worker(Worker::Ending::Finish);
            block(worker);
            for (int save = 0; save < 100; ++save)
                worker.run([saved] { ++*saved; });
            gate_->opened.release();
        }
        QCOMPARE(saved->load(), 100);
        QVERIFY(!gate_->wasCancelled);
    }

    void aResultMayDestroyItsWorker() {
        auto worker = std::make_unique<Worker>();
        worker->run([] {}, [&] { worker.reset(); });
        worker->run([] { return 1; }, hear());
        QTRY_VERIFY(!worker);
        QVERIFY(Worker::awaitLeftovers(std::chrono::seconds(30)));
        QCoreApplication::processEvents();
        QVERIFY(heard_.isEmpty());
    }
};

ORRERY_SUITE(WorkerTest)

} // namespace orrery::test

#include "worker_test.moc"
