#pragma once

#include "engine/recording/contact_replay.h"
#include "viewer/viewport/shown_worlds.h"
#include "viewer/worker.h"

#include <QObject>

namespace orrery {

inline constexpr std::size_t mostContactsDrawn = 150;

/// The contacts of the shown worlds, for all who show them.
class ContactFeed : public QObject {
    Q_OBJECT

public:
    enum class Pace : std::uint8_t { Background, AtOnce };
    struct Found {
        std::int64_t step = 0;
        std::vector<Contact> contacts;
    };

    explicit ContactFeed(Pace pace) : pace_(pace) {}

    /// Returns whether it has those of their steps. If not, it looks for them. One request is under way at a time, so
    /// ask again on `found`.
    bool want(std::span<const ShownWorld> worlds);
    /// Null unless it has those of its step, or of one near it.
    const Found* of(const ShownWorld& world) const;
    /// Lets go of what it has worked out.
    void rest();

signals:
    void found();

private:
    bool isCurrent(const ShownWorld& world) const;
    void request(std::span<const ShownWorld> worlds);

    Pace pace_;
    std::map<Digest, std::shared_ptr<ContactReplay>> replays_; // Only the worker uses what they point to.
    std::map<Digest, Found> found_;
    Worker worker_;
};

/// The shown worlds in which anything moves.
std::vector<ShownWorld> worldsWithContacts(const Picture& picture);

} // namespace orrery
