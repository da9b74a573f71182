#include "engine/script/vm.h"

#include "engine/script/interpreter.h"
#include "engine/script/libraries.h"

#include <QScopeGuard>

#include <clocale>
#include <cstring>
#include <ctime>
#include <utility>

namespace orrery::lua {
namespace {

constexpr int instructionsPerCheck = 100;
constexpr double upkeepPerInstruction = 2;
constexpr std::size_t bytesPerInstruction = 64;
constexpr std::uint64_t checksPerClockReading = 128;
#ifdef ORRERY_SANITIZED
constexpr double mostSecondsPerInstruction = 5e-5;
#else
constexpr double mostSecondsPerInstruction = 5e-7; // About a hundred times what one takes.
#endif

thread_local Vm* runningVm = nullptr;

struct alignas(std::max_align_t) BlockHeader {
    std::uint64_t serial = 0;
    TableNotes notes;
};

/// Among the lasting blocks of a recording, malloc gets slower with each short-lived one that Lua frees.
constexpr std::size_t largestPooledBlock = 128;

/// GCC's pools align a block only as well as its size is.
std::size_t rounded(std::size_t size) {
    constexpr std::size_t unit = alignof(std::max_align_t);
    return (size + unit - 1) / unit * unit;
}

void release(std::pmr::memory_resource& pool, void* block, std::size_t size) {
    if (block && size <= largestPooledBlock)
        pool.deallocate(block, rounded(size));
    else
        std::free(block);
}

/// As `realloc`.
void* resize(std::pmr::memory_resource& pool, void* block, std::size_t oldSize, std::size_t newSize) try {
    if (newSize > largestPooledBlock && (!block || oldSize > largestPooledBlock))
        return std::realloc(block, newSize);
    void* moved = newSize > largestPooledBlock ? std::malloc(newSize) : pool.allocate(rounded(newSize));
    if (moved && block) {
        std::memcpy(moved, block, std::min(oldSize, newSize));
        release(pool, block, oldSize);
    }
    return moved;
} catch (const std::bad_alloc&) {
    return nullptr;
}

/// Lua reads and compares by the locale of its thread.
class PlainLocale {
public:
    PlainLocale() : outer_(uselocale(plain())) {}
    ~PlainLocale() { uselocale(outer_); }
    PlainLocale(const PlainLocale&) = delete;
    PlainLocale& operator=(const PlainLocale&) = delete;

private:
    static locale_t plain() {
        static const locale_t locale = newlocale(LC_ALL_MASK, "C", nullptr);
        return locale;
    }

    locale_t outer_;
};

thread_local const Call* currentCall = nullptr;

/// Its call is the current one while it lives.
struct Calling {
    explicit Calling(const Call& call) : outer(std::exchange(currentCall, &call)) {}
    Calling(const Calling&) = delete;
    Calling& operator=(const Calling&) = delete;
    ~Calling() { currentCall = outer; }

    const Call* outer;
};

int callFunction(lua_State* state) {
    Call call(state);
    const Calling calling(call);
    try {
        return (*static_cast<const Function*>(lua_touserdata(state, lua_upvalueindex(1))))(call);
    } catch (const std::exception& error) {
        call.raise("{}", error.what());
    }
}

int callBody(lua_State* state) {
    const auto& body = *static_cast<const std::function<void(Call&)>*>(lua_touserdata(state, 1));
    lua_settop(state, 0);
    Call call(state);
    body(call);
    return 0;
}

/// The object of a method is not counted, as in Lua's own messages.
Function refusingExtraArguments(const Entry& entry, Function function) {
    const int self = entry.name.find(':') == std::string::npos ? 0 : 1;
    const auto most = static_cast<int>(entry.parameters().size());
    return [self, most, title = entry.name + entry.signature, function = std::move(function)](Call& call) {
        if (call.count() > self + most)
            call.raise("too many arguments: {} takes {}, and was given {}", title, most, call.count() - self);
        call.charge(1);
        return function(call);
    };
}

/// At the commas that are in no brackets.
std::vector<std::string_view> splitList(std::string_view text) {
    std::vector<std::string_view> items;
    int depth = 0;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        depth +=
            static_cast<int>(text[at] == '(' || text[at] == '<') - static_cast<int>(text[at] == ')' || text[at] == '>');
        if (text[at] == ',' && depth == 0) {
            items.push_back(text.substr(start, at - start));
            start = at + 2;
        }
    }
    if (start < text.size())
        items.push_back(text.substr(start));
    return items;
}

std::size_t endOfParameters(std::string_view signature) {
    return signature.ends_with(')') ? signature.size() - 1 : signature.rfind("): ");
}

/// By the name of each function without upvalues in the table on top of the stack, and in its tables.
void listBuiltIns(lua_State* state, const std::string& prefix, std::map<std::string, const void*>& found) {
    for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
        if (lua_type(state, -2) != LUA_TSTRING)
            continue;
        const std::string name = prefix + lua_tostring(state, -2);
        if (lua_iscfunction(state, -1) != 0)
            found.emplace(name, lua_topointer(state, -1));
        else if (lua_istable(state, -1) && prefix.empty())
            listBuiltIns(state, name + '.', found);
    }
}

} // namespace

std::vector<std::string_view> Entry::parameters() const {
    return splitList(std::string_view(signature).substr(1, endOfParameters(signature) - 1));
}

std::vector<std::string_view> Entry::results() const {
    return splitList(std::string_view(signature).substr(std::min(endOfParameters(signature) + 3, signature.size())));
}

std::string Failure::cause() const {
    const std::string place = fmt::format("{}:{}: ", chunk, line);
    return message.starts_with(place) ? message.substr(place.size()) : message;
}

std::string Failure::describe() const {
    return line > 0 ? fmt::format("{}:{}: {}", chunk, line, cause()) : message;
}

const Call* Call::current() {
    return currentCall;
}

Failure Failure::locatedIn(const std::string& name) const {
    const int named = message.starts_with(name + ':') ? std::atoi(message.c_str() + name.size() + 1) : 0;
    return named > 0 ? Failure{message, name, named, isCancelled} : *this;
}

Vm::Vm(Options options) : options_(std::move(options)) {
    allow(std::numeric_limits<std::int64_t>::max());
    state_ = lua_newstate(allocate, this);
    if (!state_)
        throw std::bad_alloc();
    lua_sethook(state_, countInstructions, LUA_MASKCOUNT, instructionsPerCheck);
    if (const auto failure = protect([this](Call& call) { prepare(call); })) {
        lua_close(state_);
        throw std::runtime_error("Lua cannot start: " + failure->message);
    }
}

Vm::~Vm() {
    lua_close(state_);
}

Vm& Vm::of(lua_State* state) {
    void* vm = nullptr;
    lua_getallocf(state, &vm);
    return *static_cast<Vm*>(vm);
}

Vm* Vm::running() {
    return runningVm;
}

TableNotes& Vm::notesOn(const void* table) {
    return static_cast<BlockHeader*>(const_cast<void*>(table))[-1].notes;
}

void Vm::prepare(Call& call) {
    const char* userdata = static_cast<const char*>(lua_newuserdatauv(state_, 1, 0));
    userdataOffset_ = userdata - lastBlock_;
    const std::uint64_t threadSerial = serials_ + 1;
    const char* thread = reinterpret_cast<const char*>(lua_newthread(state_));
    if (reinterpret_cast<const BlockHeader*>(thread - LUA_EXTRASPACE)[-1].serial != threadSerial)
        call.raise("this build of Lua lays out its coroutines in an unknown way");
    lua_createtable(state_, 3, 32);
    if (slotsOf(state_, -1) != 3 + 32)
        call.raise("this build of Lua lays out its tables in an unknown way");
    call.push("__mode"); // Lua never collects the name of a metamethod.
    modeName_ = lua_topointer(state_, -1);

    openStandardLibraries(call);
    std::map<std::string, const void*> builtIns;
    lua_pushglobaltable(state_);
    listBuiltIns(state_, "", builtIns);
    for (const auto& [name, function] : builtIns)
        builtInSerials_.emplace(function, ++serials_);
}

std::optional<Failure> Vm::protect(const std::function<void(Call&)>& body) {
    const PlainLocale locale;
    const auto leave = qScopeGuard([outer = std::exchange(runningVm, this)] { runningVm = outer; });
    const int top = lua_gettop(state_);
    failure_ = {};
    lua_pushcfunction(state_, describeError);
    lua_pushcfunction(state_, callBody);
    lua_pushlightuserdata(state_, const_cast<std::function<void(Call&)>*>(&body));
    const int status = lua_pcall(state_, 1, 0, top + 1);
    if (status != LUA_OK && failure_.message.empty())
        failure_.message = lua_type(state_, -1) == LUA_TSTRING ? lua_tostring(state_, -1) : "an unknown error";
    lua_settop(state_, top);
    if (status == LUA_OK && !mustStop())
        return std::nullopt;
    if (mustStop())
        failure_ = stoppedAt_.value_or(Failure{whyStopped(), failure_.chunk, failure_.line});
    failure_.isCancelled = options_.isCancelled && options_.isCancelled();
    return failure_;
}

/// It runs no Lua, since it can be called from a hook, where instructions are not counted.
int Vm::describeError(lua_State* state) {
    Failure& failure = of(state).failure_;
    const Place place = Call(state).place();
    failure.chunk = place.chunk;
    failure.line = place.line;
    failure.message = lua_isstring(state, 1) != 0 ? lua_tostring(state, 1)
                                                  : fmt::format("an error that is a {}", luaL_typename(state, 1));
    return 1;
}

void Vm::define(Entry entry, Function function) {
    const std::size_t split = entry.name.find_first_of(".:");
    const std::string owner = entry.name.substr(0, split);
    if (split == std::string::npos) {
        lua_pushglobaltable(state_);
    } else if (entry.name[split] == ':') {
        luaL_getmetatable(state_, owner.c_str());
        lua_getfield(state_, -1, "methods");
        lua_remove(state_, -2);
    } else {
        lua_pushglobaltable(state_);
        luaL_getsubtable(state_, -1, owner.c_str());
        lua_remove(state_, -2);
    }
    pushFunction(state_, refusingExtraArguments(entry, std::move(function)));
    lua_setfield(state_, -2, entry.name.substr(split + 1).c_str());
    lua_pop(state_, 1);
    std::erase_if(entries_, [&](const Entry& earlier) { return earlier.name == entry.name; });
    entries_.push_back(std::move(entry));
}

void Vm::pushFunction(lua_State* state, Function function) {
    lua_pushlightuserdata(state, &functions_.emplace_back(std::move(function)));
    lua_pushcclosure(state, callFunction, 1);
}

void Vm::allow(std::int64_t instructions) {
    allowed_ = instructions;
    spent_ = upkeep_ = checkedAt_ = 0;
    checks_ = 0;
    startedAt_.reset();
    stoppedAt_.reset();
    stopReason_.clear();
    refusedBytes_ = 0;
}

void Vm::charge(lua_State* state, double instructions) {
    spent_ += instructions;
    checkedAt_ = spent_;
    if (stopReason_.empty() && isOverspent())
        stopReason_ = whyStopped();
    if (stopReason_.empty() && options_.isSandboxed && ++checks_ % checksPerClockReading == 0)
        checkProcessorTime();
    if (stopReason_.empty() && options_.isCancelled && options_.isCancelled())
        stopReason_ = "cancelled";
    if (mustStop()) {
        lua_pushstring(state, whyStopped().c_str());
        lua_error(state);
    }
}

void Vm::chargeInLoop(lua_State* state, double instructions) {
    spent_ += instructions;
    if (spent_ >= checkedAt_ + instructionsPerCheck)
        charge(state, 0);
}

void Vm::stop(lua_State* state, std::string reason) {
    if (mustStop())
        return;
    const Place place = Call(state).place();
    stoppedAt_ = Failure{reason, place.chunk, place.line};
    stopReason_ = std::move(reason);
}

bool Vm::isOverspent() const {
    return options_.isSandboxed && std::max(spent_, upkeep_ / upkeepPerInstruction) > static_cast<double>(allowed_);
}

/// The last resort, for work that no tap can count, such as looking among keys that all have one hash.
void Vm::checkProcessorTime() {
    timespec clock{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &clock);
    const double now = static_cast<double>(clock.tv_sec) + static_cast<double>(clock.tv_nsec) / 1e9;
    const double allowed = std::max(1.0, mostSecondsPerInstruction * static_cast<double>(allowed_));
    if (!startedAt_)
        startedAt_ = now;
    else if (now - *startedAt_ > allowed)
        stopReason_ = fmt::format("the scripts have used up their budget of {:.0f} s for one step", allowed);
}

std::string Vm::whyStopped() const {
    if (!stopReason_.empty())
        return stopReason_;
    if (isOverspent())
        return fmt::format("the scripts have used up their budget of {} instructions for one step{}", allowed_,
                           spent_ > static_cast<double>(allowed_) ? ""
                                                                  : ", in resizing, walking and collecting tables");
    return fmt::format("the scripts have used up their memory: {} MiB in all, and {} KiB for one text",
                       options_.mostBytes >> 20, longestSandboxedText >> 10);
}

void Vm::countInstructions(lua_State* state, lua_Debug* /*where*/) {
    Vm& vm = of(state);
    // Lua calls no handler when memory runs out, so the place is noted while it is getting short.
    if (vm.isSandboxed() && vm.bytes_ > vm.options_.mostBytes / 2) {
        const Place place = Call(state).place();
        vm.failure_.chunk = place.chunk;
        vm.failure_.line = place.line;
    }
    vm.charge(state, instructionsPerCheck);
}

bool Vm::admits(std::size_t growth, std::size_t newSize, bool isText) {
    if (!options_.isSandboxed)
        return true;
    constexpr std::size_t textOverhead = 64;
    // The allowance lets an error be worded and raised after a refusal.
    const std::size_t allowance = mustStop() ? std::size_t{1} << 16 : 0;
    if (growth > options_.mostBytes || bytes_ + growth > options_.mostBytes + allowance ||
        (isText && newSize > longestSandboxedText + textOverhead)) {
        refusedBytes_ = newSize;
        countUpkeep(2 * static_cast<double>(bytes_) / bytesPerInstruction); // Lua now collects all its garbage.
        return false;
    }
    if (newSize != refusedBytes_)
        return true;
    // The next check can be many such collections away.
    if (isOverspent())
        return false;
    if (bytes_ + growth <= options_.mostBytes)
        refusedBytes_ = 0;
    return true;
}

void* Vm::allocate(void* vm, void* block, std::size_t oldSize, std::size_t newSize) {
    Vm& self = *static_cast<Vm*>(vm);
    const std::size_t type = block ? LUA_TNIL : oldSize; // Lua passes it in place of the size of a new block.
    const std::size_t held = block ? oldSize : 0;
    BlockHeader* header = block ? static_cast<BlockHeader*>(block) - 1 : nullptr;
    if (newSize == 0) {
        release(self.smallBlocks_, header, sizeof(BlockHeader) + held);
        self.bytes_ -= held;
        return nullptr;
    }
    if (newSize > held && !self.admits(newSize - held, newSize, type == LUA_TSTRING))
        return nullptr;
    header = static_cast<BlockHeader*>(
        resize(self.smallBlocks_, header, sizeof(BlockHeader) + held, sizeof(BlockHeader) + newSize));
    if (!header)
        return nullptr;
    self.bytes_ += newSize - held;
    if (type >= LUA_TTABLE && type <= LUA_TTHREAD)
        *header = {++self.serials_};
    // Only long texts are charged: whether a short one is new depends on when garbage was collected.
    const bool isLongText = type == LUA_TSTRING && newSize > 4 * bytesPerInstruction;
    (isLongText ? self.spent_ : self.upkeep_) += static_cast<double>(newSize) / bytesPerInstruction;
    self.lastBlock_ = reinterpret_cast<const char*>(header + 1);
    return header + 1;
}

void Vm::withoutSerials(const std::function<void()>& make) {
    const std::uint64_t before = serials_;
    make();
    serials_ = before;
}

std::uint64_t Vm::serialOf(lua_State* state, int index) const {
    const char* address = static_cast<const char*>(lua_topointer(state, index));
    const int type = lua_type(state, index);
    if (lua_iscfunction(state, index) != 0) {
        if (!lua_getupvalue(state, index, 1)) {
            const auto known = builtInSerials_.find(address);
            return known == builtInSerials_.end() ? 0 : known->second;
        }
        lua_pop(state, 1);
    }
    if (type < LUA_TTABLE || address == reinterpret_cast<const char*>(state_))
        return 0;
    if (type == LUA_TUSERDATA) {
        const bool hasUserValue = lua_getiuservalue(state, index, 1) != LUA_TNONE;
        lua_pop(state, 1);
        if (hasUserValue)
            return 0;
        address -= userdataOffset_;
    }
    return reinterpret_cast<const BlockHeader*>(type == LUA_TTHREAD ? address - LUA_EXTRASPACE : address)[-1].serial;
}

} // namespace orrery::lua
