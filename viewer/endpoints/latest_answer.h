#pragma once

#include "viewer/worker.h"

#include <QElapsedTimer>
#include <QTimer>

#include <future>
#include <memory>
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
    ~LatestAnswer() { stop_.request_stop(); }

    /// The newest answer, which may be to an earlier question.
    const Answer& ask(const Question& question, Job job) {
        if (known_.question != question && !changed_) {
            known_ = {question, job({})};
        } else if (known_.question != question && !running_.valid()) {
            start(question, std::move(job));
            if (known_.took < patience)
                collect(patience);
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
        std::exchange(stop_, {}).request_stop();
        running_ = {};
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
        const auto outcome = std::make_shared<std::promise<Outcome>>();
        running_ = outcome->get_future();
        worker_.run<bool>(
            [outcome, question, job = std::move(job), stop = stop_.get_token()] {
                QElapsedTimer clock;
                clock.start();
                Answer answer = job(stop);
                outcome->set_value({question, std::move(answer), std::chrono::milliseconds(clock.elapsed())});
                return true;
            },
            [this](bool) {
                if (collect({}))
                    changed_();
            });
    }

    bool collect(std::chrono::milliseconds wait) {
        if (!running_.valid() || running_.wait_for(wait) != std::future_status::ready)
            return false;
        known_ = running_.get();
        if (known_.took < noticeable / 2)
            setOnTime(); // It trails a playing scene by too little to tell.
        return true;
    }

    void setOnTime() {
        lateTimer_.stop();
        isLate_ = false;
    }

    std::function<void()> changed_;
    Outcome known_;
    std::future<Outcome> running_;
    std::stop_source stop_;
    QTimer lateTimer_;
    bool isLate_ = false;
    Worker worker_;
};

} // namespace orrery
