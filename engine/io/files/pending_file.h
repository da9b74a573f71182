#pragma once

#include "engine/core/result.h"

#include <filesystem>

namespace orrery {

class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(-1); }

    void reset(int number);
    int number() const { return number_; }
    bool isOpen() const { return number_ >= 0; }
    bool isAt(const std::string& path) const;
    /// The system lets go of it when the process ends, however that happens.
    bool lock() const;

private:
    int number_;
};

/// A file that takes another's place once it is whole. It has no name until then, where the file system allows that.
/// Unlike QSaveFile it uses the same few spare names each time, so what a killed process leaves is found and removed.
class PendingFile {
public:
    explicit PendingFile(std::string folder) : folder_(std::move(folder)) {}
    ~PendingFile();

    /// With the owner and permissions of `like`, if there is such a file.
    Status open(const std::filesystem::path& like, bool isPrivate);
    Status write(std::string_view bytes) const;
    /// Waits until the bytes are on the disk.
    Status flush() const;
    Status moveTo(const std::filesystem::path& path);

private:
    std::string ownLink() const;
    bool linkAs(const std::string& name);
    bool createAs(const std::string& name);
    Status takeSpareName(bool (PendingFile::*take)(const std::string&));

    std::string folder_;
    std::string name_;
    Descriptor file_;
    unsigned mode_ = 0;
};

} // namespace orrery
