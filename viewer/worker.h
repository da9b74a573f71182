#pragma once

#include "engine/core/progress.h"

#include <chrono>
#include <deque>
#include <memory>
#include <optional>

namespace orrery {

/// The window's one way to work off the UI thread. Its jobs run one at a time, in order, and it is used only on the UI
/// thread. A job may outlive it, and so holds copies of what it reads.
class Worker {
    template <class Work>
    static auto call(const Work& work, const Progress& progress) {
        if constexpr (std::is_invocable_v<const Work&, const Progress&>)
            return work(progress);
        else
            return work();
    }

public:
    /// What becomes of unfinished jobs when it is destroyed. Their results are dropped in any case.
    enum class Ending : std::uint8_t {
        Abandon, // They are cancelled, and nothing waits for them.
        Tidy,    // The same, but the process stays until they have stopped and removed their partial files.
        Finish,  // The destructor waits for them all. For saves.
    };
    struct Report {
        double fraction = 0;
        std::string activity;
    };

    Worker() : Worker(Ending::Abandon) {}
    explicit Worker(Ending ending);
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// `work` may take a `Progress`. `done` gets what it returns, on the UI thread, and may destroy the worker.
    template <class Work, class Done>
    void run(Work work, Done done) {
        using Returned = decltype(call(work, {}));
        if constexpr (std::is_void_v<Returned>) {
            add([work = std::move(work)](const Progress& progress) { call(work, progress); }, std::move(done));
        } else {
            const auto result = std::make_shared<std::optional<Returned>>();
            add([result, work = std::move(work)](const Progress& progress) { result->emplace(call(work, progress)); },
                [result, done = std::move(done)] { done(std::move(**result)); });
        }
    }
    void run(std::function<void()> work) {
        run(std::move(work), [] {});
    }
    /// For when only the latest result matters.
    template <class Work, class Done>
    void replace(Work work, Done done) {
        cancel();
        run(std::move(work), std::move(done));
    }

    /// Asks the jobs to stop. Their results still come.
    void interrupt();
    /// Nothing more is heard of the jobs so far. The next one starts when the one under way has stopped.
    void cancel();
    /// The same, but the next one starts at once.
    void abandon();

    /// A result is still to come.
    bool isBusy() const { return !owed_.empty(); }
    /// Not even a cancelled job is under way.
    bool isIdle() const;
    /// The last from the job whose result is due next.
    Report report() const;
    /// Delivers the next result now, if it is ready within `patience`.
    void collect(std::chrono::milliseconds patience);

    /// For when every worker has gone. False if jobs are still running, of which it waits only `patience` for those
    /// with `Ending::Abandon`. The application's destructor waits for all.
    static bool awaitLeftovers(std::chrono::milliseconds patience);

private:
    struct Job;
    struct Lane;
    struct Owed {
        std::shared_ptr<Job> job;
        std::function<void()> done;
    };

    void add(std::function<void(const Progress&)> work, std::function<void()> done);

    Ending ending_;
    std::shared_ptr<Lane> lane_;
    std::deque<Owed> owed_;
};

} // namespace orrery
