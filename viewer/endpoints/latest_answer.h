#pragma once

#include "viewer/worker.h"

#include <QElapsedTimer>
#include <QScopedValueRollback>
#include <QTimer>

#include <optional>
#include <stop_token>
#include <utility>

namespace orrery {

/// Keeps up with a question that changes at every frame. One job runs at a time, and questions that come and go
/// meanwhile are skipped. While jobs are quick it waits for each, so that the answer is in step with its frame.
template <class Question, class Answer>
class LatestAnswer {
public:
    using Job = std::function<Answer(const std::stop_token&)>;

    /// `changed` is called when it is worth asking again. Without one, `ask` works every answer out itself.
    explicit LatestAnswer(std::function<void()> changed) : changed_(std::move(changed)) {
        lateTimer_.setSingleShot(true);
        lateTimer_.setInterval(noticeable);
        QObject::connect(&lateTimer_, &QTimer::timeout, &lateTimer_, [this] {
            isLate_ = true;
            changed_();
        });
    }

    /// The newest answer, which may be to an earlier question.
    const Answer& ask(const Question& question, Job job) {
        if (known_.question != question && !changed_) {
            known_ = {question, job({})};
        } else if (known_.question != question && !worker_.isBusy()) {
            start(question, std::move(job));
            if (known_.took < patience) {
                const QScopedValueRollback asking(isAsking_, true);
                worker_.collect(patience);
            }
        }
        if (known_.question == question)
            setOnTime();
        else if (!isLate_ && !lateTimer_.isActive())
            lateTimer_.start();
        return known_.answer;
    }

    const Answer& answer() const { return known_.answer; }
    /// Whether the answer has been out of date for long enough to notice.
    bool isLate() const { return isLate_; }

    void forget() {
        worker_.cancel();
        known_ = {};
        setOnTime();
    }

private:
    static constexpr std::chrono::milliseconds patience{10};
    static constexpr std::chrono::milliseconds noticeable{200};

    struct Outcome {
        std::optional<Question> question;
        Answer answer{};
        std::chrono::milliseconds took{0};
    };

    void start(const Question& question, Job job) {
        const auto timed = [question, job = std::move(job)](const Progress& progress) {
            QElapsedTimer clock;
            clock.start();
            Answer answer = job(progress.cancel);
            return Outcome{question, std::move(answer), std::chrono::milliseconds(clock.elapsed())};
        };
        worker_.run(timed, [this](Outcome outcome) {
            known_ = std::move(outcome);
            if (known_.took < noticeable / 2)
                setOnTime(); // It trails a playing scene by too little to tell.
            if (!isAsking_)
                changed_();
        });
    }

    void setOnTime() {
        lateTimer_.stop();
        isLate_ = false;
    }

    std::function<void()> changed_;
    Outcome known_;
    bool isAsking_ = false;
    QTimer lateTimer_;
    bool isLate_ = false;
    Worker worker_;
};

} // namespace orrery
