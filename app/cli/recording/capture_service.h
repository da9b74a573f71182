#pragma once

#include "app/cli/recording/record_program.h"
#include "engine/io/files/input_file.h"
#include "engine/io/files/pending_file.h"

#include <list>
#include <memory>

struct OrrHistory;

namespace orrery::cli {

/// Answers the preloaded recorders. The first process that has physics gets the capture, which is made only then.
/// The last seconds are kept here, where the program's crash cannot lose them.
class CaptureService {
public:
    explicit CaptureService(RecordOptions options);
    ~CaptureService();

    /// Gives the name of its socket.
    Result<std::string> listen();
    /// The descriptors that are readable when there is something to serve.
    std::vector<int> sources() const;
    /// Never waits.
    void serve();
    /// If there are any.
    void saveLastSeconds();

    bool wasAsked() const { return wasAsked_; }
    const Warnings& remarks() const { return remarks_; }

private:
    /// False while the request has not come.
    bool answer(const Descriptor& connection);
    void grant(const Descriptor& connection, const std::string& program);
    Status openFile(Descriptor& output) const;
    Status openPipe(Descriptor& output);
    void readPipe();
    void remark(const std::string& text);

    RecordOptions options_;
    Descriptor listener_;
    std::list<Descriptor> connections_;
    bool wasAsked_ = false;
    std::optional<InputFile> executable_; // Of the recorded process.
    Warnings remarks_;
    Descriptor pipe_;
    std::vector<std::uint8_t> unread_; // The start of a record.
    std::unique_ptr<OrrHistory> history_;
};

} // namespace orrery::cli
