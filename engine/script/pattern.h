#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::lua {

using ByteSet = std::bitset<256>;

/// A Lua pattern as a row of terms. Patterns have no alternatives, so each capture's number is known before matching.
struct Pattern {
    static constexpr std::size_t mostCaptures = 32;

    struct Term {
        enum class Kind : std::uint8_t {
            LongestRun,  // One byte, or `?`, `*` or `+`.
            ShortestRun, // `-`
            CaptureStart,
            CaptureEnd,
            Copy,     // `%1`
            Balanced, // `%b`
            Frontier, // `%f`
            SubjectEnd,
            Flaw,
        };
        Kind kind = Kind::LongestRun;
        bool mayBeEmpty = false;
        bool mayRepeat = false;
        char opener = 0;
        char closer = 0;
        std::uint8_t capture = 0;
        ByteSet bytes;
    };

    /// A leading `^` is the caller's business.
    static Pattern parse(std::string_view text);

    std::vector<Term> terms;
    std::size_t captureCount = 0;
    std::bitset<mostCaptures> isPosition;
    std::bitset<mostCaptures> isUnclosed;
    /// Why the last term is a `Flaw`. As in Lua, it is an error only for a match that gets that far.
    std::string flaw;
};

} // namespace orrery::lua
