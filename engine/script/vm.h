#pragma once

#include "engine/core/result.h"

#include <deque>
#include <functional>
#include <map>
#include <memory_resource>
#include <optional>

struct lua_State;
struct lua_Debug; // NOLINT(readability-identifier-naming)

namespace orrery::lua {

class Call;

/// Returns how many results it has pushed.
using Function = std::function<int(Call&)>;

/// One function that scripts can call. The manual, completion and the definitions file are made from these.
struct Entry {
    std::string name;      // `print`, `Physics.Raycast`, or for a method `GameObject:Path`.
    std::string signature; // In the language server's notation: `(origin: Vector3, reach?: number): Hit|nil`.
    std::string help;

    /// Each as the signature has it, such as `reach?: number`.
    std::vector<std::string_view> parameters() const;
    std::vector<std::string_view> results() const;
};

struct Failure {
    std::string message; // As Lua words it, usually starting with `chunk:line:`.
    std::string chunk;   // Of the innermost Lua function that was running.
    int line = 0;
    bool isCancelled = false;

    /// The message without the place that `chunk` and `line` give.
    std::string cause() const;
    /// As `chunk:line: cause`, if the place is known.
    std::string describe() const;
    /// With the place that its message gives in that chunk. A syntax error has no other.
    Failure locatedIn(const std::string& name) const;
};

/// What is kept beside each table.
struct TableNotes {
    unsigned searches = 0; // For a key by its order, since it last gained one.
    bool mustNotBeWeak = false;
};

/// A Lua state whose results never depend on addresses, the clock or the locale. One thread at a time.
class Vm {
public:
    struct Options {
        /// No files, processes, modules or bytecode, and work done for a script counts against its instructions.
        bool isSandboxed = true;
        std::size_t mostBytes = std::size_t{64} << 20; // In a sandbox.
        std::function<bool()> isCancelled;             // Asked often, on the thread that runs Lua.
    };

    static constexpr std::size_t longestSandboxedText = std::size_t{256} << 10;

    explicit Vm(Options options);
    ~Vm();
    Vm(const Vm&) = delete;
    Vm& operator=(const Vm&) = delete;
    static Vm& of(lua_State* state);
    /// The one whose `protect` this thread is in, if any.
    static Vm* running();
    /// By the address that `lua_topointer` gives.
    static TableNotes& notesOn(const void* table);

    /// The only place from which C++ may start using the state.
    std::optional<Failure> protect(const std::function<void(Call&)>& body);

    /// These two must be called inside `protect`. A type must be defined before its methods.
    /// A call with more arguments than the entry's signature has is an error.
    void define(Entry entry, Function function);
    void pushFunction(lua_State* state, Function function);
    const std::vector<Entry>& entries() const { return entries_; }

    bool isSandboxed() const { return options_.isSandboxed; }
    /// Starts a new budget.
    void allow(std::int64_t instructions);
    /// Counts work done in C++, and raises an error if the script must stop.
    void charge(lua_State* state, double instructions);
    /// The same for many small amounts: it checks only now and then.
    void chargeInLoop(lua_State* state, double instructions);
    /// These three raise no error, and leave that to the next check.
    void count(double instructions) { spent_ += instructions; }
    /// For work on memory, whose amount can follow addresses. It has an allowance of its own, far above ordinary use,
    /// so that the count of instructions is the same in every run.
    void countUpkeep(double instructions) { upkeep_ += instructions; }
    void stop(lua_State* state, std::string reason);
    /// Once a budget is spent or the run is cancelled, no script can go on, whatever it catches.
    bool mustStop() const { return !stopReason_.empty() || refusedBytes_ > 0; }
    /// Rises in the order in which tables, functions, userdata and coroutines are made.
    std::uint64_t serialOf(lua_State* state, int index) const;
    /// For making what no script will see, at a time that may differ from run to run.
    void withoutSerials(const std::function<void()>& make);
    /// The address of the text `__mode`.
    const void* modeName() const { return modeName_; }

    /// Of any chunk so far, in bytes.
    std::size_t longestSource = 0;

private:
    static void* allocate(void* vm, void* block, std::size_t oldSize, std::size_t newSize);
    static void countInstructions(lua_State* state, lua_Debug* where);
    static int describeError(lua_State* state);
    bool admits(std::size_t growth, std::size_t newSize, bool isText);
    bool isOverspent() const;
    void checkProcessorTime();
    void prepare(Call& call);
    std::string whyStopped() const;

    Options options_;
    std::pmr::unsynchronized_pool_resource smallBlocks_;
    lua_State* state_ = nullptr;
    std::deque<Function> functions_;
    std::vector<Entry> entries_;
    Failure failure_;
    std::string stopReason_;
    std::optional<Failure> stoppedAt_; // What `stop` was told, and where.
    std::int64_t allowed_ = 0;
    double spent_ = 0;
    double upkeep_ = 0;
    double checkedAt_ = 0; // What was spent at the last check.
    std::uint64_t checks_ = 0;
    std::optional<double> startedAt_; // In processor seconds. Short work never reads the clock.
    std::size_t bytes_ = 0;
    std::size_t refusedBytes_ = 0; // Of a request that collecting garbage has not yet made room for.
    std::uint64_t serials_ = 0;
    const void* modeName_ = nullptr;
    const char* lastBlock_ = nullptr;
    std::ptrdiff_t userdataOffset_ = 0; // From the start of a block to the address that Lua gives out.
    std::map<const void*, std::uint64_t> builtInSerials_;
};

} // namespace orrery::lua
