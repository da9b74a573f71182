#pragma once

#include "engine/core/ids.h"

#include <algorithm>
#include <memory>
#include <vector>

namespace orrery {

/// A map from ID to an immutable value. Copies share storage, and a write copies one chunk of at most 256 entries.
template <class Id, class T>
class ChunkTable {
public:
    using Pointer = std::shared_ptr<const T>;

    std::size_t size() const { return size_; }
    const T* find(Id id) const {
        const Entry* entry = entryOf(id);
        return entry ? entry->value.get() : nullptr;
    }

    void set(Id id, Pointer value) {
        auto chunk = std::ranges::lower_bound(chunks_, keyOf(id), {}, &Chunk::key);
        if (chunk == chunks_.end() || chunk->key != keyOf(id))
            chunk = chunks_.insert(chunk, {keyOf(id), std::make_shared<Entries>()});
        Entries& entries = writable(*chunk);
        const auto entry = std::ranges::lower_bound(entries, id, {}, &Entry::id);
        if (entry != entries.end() && entry->id == id) {
            entry->value = std::move(value);
        } else {
            entries.insert(entry, {id, std::move(value)});
            ++size_;
        }
    }

    void erase(Id id) {
        if (!find(id))
            return;
        const auto chunk = std::ranges::lower_bound(chunks_, keyOf(id), {}, &Chunk::key);
        Entries& entries = writable(*chunk);
        entries.erase(std::ranges::lower_bound(entries, id, {}, &Entry::id));
        --size_;
        if (entries.empty())
            chunks_.erase(chunk);
    }

    /// In order of ID.
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (const Chunk& chunk : chunks_)
            for (const Entry& entry : *chunk.entries)
                visit(*entry.value);
    }

    /// Calls `visit(before, after)` for each entry that the tables do not share; a missing side is null.
    template <class Visit>
    static void forEachDifference(const ChunkTable& before, const ChunkTable& after, const Visit& visit) {
        before.forEachUnshared(after, [&](const T& old, const T* now) { visit(&old, now); });
        after.forEachUnshared(before, [&](const T& now, const T* old) {
            if (!old)
                visit(old, &now);
        });
    }

private:
    struct Entry {
        Id id;
        Pointer value;
    };
    using Entries = std::vector<Entry>;
    struct Chunk {
        std::int64_t key;
        std::shared_ptr<Entries> entries;
    };

    static std::int64_t keyOf(Id id) { return numberOf(id) >> 8; }

    static Entries& writable(Chunk& chunk) {
        if (chunk.entries.use_count() > 1)
            chunk.entries = std::make_shared<Entries>(*chunk.entries);
        return *chunk.entries;
    }

    const Entries* entriesOf(std::int64_t key) const {
        const auto chunk = std::ranges::lower_bound(chunks_, key, {}, &Chunk::key);
        return chunk != chunks_.end() && chunk->key == key ? chunk->entries.get() : nullptr;
    }

    const Entry* entryOf(Id id) const {
        const Entries* entries = entriesOf(keyOf(id));
        if (!entries)
            return nullptr;
        const auto entry = std::ranges::lower_bound(*entries, id, {}, &Entry::id);
        return entry != entries->end() && entry->id == id ? &*entry : nullptr;
    }

    template <class Visit>
    void forEachUnshared(const ChunkTable& other, const Visit& visit) const {
        for (const Chunk& chunk : chunks_) {
            if (chunk.entries.get() == other.entriesOf(chunk.key))
                continue;
            for (const Entry& entry : *chunk.entries)
                if (const T* theirs = other.find(entry.id); theirs != entry.value.get())
                    visit(*entry.value, theirs);
        }
    }

    std::vector<Chunk> chunks_;
    std::size_t size_ = 0;
};

} // namespace orrery
