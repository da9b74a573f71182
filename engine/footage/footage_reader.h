#pragma once

#include "engine/footage/footage.h"

namespace orrery {

/// Reads a capture from its start, a stretch at a time, and goes on when the file has grown. Any thread may use it.
class FootageReader : public std::enable_shared_from_this<FootageReader> {
public:
    /// It reads nothing yet.
    static Result<std::shared_ptr<FootageReader>> open(const std::string& path,
                                                       const captured::AxesOverride& axes = {});
    FootageReader(std::shared_ptr<const captured::OpenFile> file, const captured::AxesOverride& axes);
    ~FootageReader();

    /// Goes through about so many more bytes. Gives the share of the file that is done, which is 1 only if nothing is
    /// left.
    double advance(std::uint64_t bytes);
    /// All that it has read. The same object until there is more to say.
    std::shared_ptr<const Footage> footage();
    /// Whether the path has another capture by now, which needs a reader of its own.
    bool isOutdated() const;

    const std::string& path() const;
    const captured::AxesOverride& axes() const;

private:
    class Index;

    std::unique_ptr<Index> index_;
};

} // namespace orrery
