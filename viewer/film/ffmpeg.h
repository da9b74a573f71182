#pragma once

#include "engine/core/result.h"

#include <QProcess>

#include <stop_token>

namespace orrery {

/// The program on the search path. The error says how to get it.
Result<QString> findFfmpeg();

/// One run of ffmpeg, without a shell, in a folder that holds all of its files. Destruction ends it.
class Ffmpeg {
public:
    Ffmpeg(const QString& folder, std::stop_token cancel);
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;
    ~Ffmpeg();

    /// The arguments are separated by spaces.
    Status start(const QString& arguments);
    /// To its standard input. It returns once ffmpeg has taken the bytes.
    Status write(std::string_view bytes);
    /// Ends its input, and waits for it to succeed.
    Status finish();

private:
    Status failure();

    QProcess process_;
    std::stop_token cancel_;
};

} // namespace orrery
