#pragma once

#include "engine/core/math.h"
#include "engine/script/vm.h"

#include <lua.hpp>

namespace orrery::lua {

/// Specialise it to give a C++ type a Lua name, and then call `Call::defineType`.
template <class T>
inline constexpr const char* typeName = nullptr;
template <>
inline constexpr const char* typeName<Vec3> = "Vector3";
template <>
inline constexpr const char* typeName<Quat> = "Quaternion";

template <class T>
concept Boxed = typeName<T> != nullptr;

struct Place {
    std::string chunk;
    int line = 0;
};

/// The stack of one call from Lua. Arguments count from 1, and a wrong one raises an error that names it.
/// Raising unwinds C++ as an exception does.
class Call {
public:
    explicit Call(lua_State* state) : state_(state) {}

    /// The innermost that this thread is in, or null.
    static const Call* current();

    lua_State* state() const { return state_; }
    Vm& vm() const { return Vm::of(state_); }
    int count() const { return lua_gettop(state_); }
    bool has(int index) const { return !lua_isnoneornil(state_, index); }
    /// Of the innermost Lua function.
    Place place() const;

    /// Finite.
    double number(int index) const;
    std::int64_t integer(int index) const { return luaL_checkinteger(state_, index); }
    bool flag(int index) const;
    /// Valid while the argument stays on the stack. A number is not taken for a text.
    std::string_view text(int index) const;
    /// The same, for a text that is short enough to name something.
    std::string_view label(int index) const;
    /// Finite.
    Vec3 vector(int index) const;
    /// Of unit length.
    Quat rotation(int index) const;
    template <Boxed T>
    T& boxed(int index) const {
        return *static_cast<T*>(luaL_checkudata(state_, index, typeName<T>));
    }
    /// Null if it is something else.
    template <Boxed T>
    T* as(int index) const {
        return static_cast<T*>(luaL_testudata(state_, index, typeName<T>));
    }

    void push(bool value) const { lua_pushboolean(state_, value ? 1 : 0); }
    void push(double value) const { lua_pushnumber(state_, value); }
    void push(std::integral auto value) const { lua_pushinteger(state_, static_cast<lua_Integer>(value)); }
    void push(std::string_view value) const { lua_pushlstring(state_, value.data(), value.size()); }
    void push(const char* value) const { lua_pushstring(state_, value); }
    void push(std::nullptr_t) const { lua_pushnil(state_); }
    template <Boxed T>
    void push(T value) const {
        new (lua_newuserdatauv(state_, sizeof(T), 0)) T(std::move(value));
        luaL_setmetatable(state_, typeName<T>);
    }
    /// Pushes the values and says how many, for a function's `return`.
    int give(const auto&... values) const {
        (push(values), ...);
        return sizeof...(values);
    }
    /// In the table on top of the stack.
    void setField(const char* name, const auto& value) const {
        push(value);
        lua_setfield(state_, -2, name);
    }
    /// Pushes an array of what `pushItem` pushes for each item.
    int giveList(const auto& items, const auto& pushItem) const {
        luaL_checkstack(state_, 8, "lists are nested too deeply");
        lua_newtable(state_);
        lua_Integer position = 0;
        for (const auto& item : items) {
            pushItem(item);
            lua_rawseti(state_, -2, ++position);
        }
        return 1;
    }

    /// Gives `visit` the stack index and the position of each item of a list. A hole or any other key is an error.
    void forEachItem(int list, const std::function<void(int, std::int64_t)>& visit) const;

    template <class... Args>
    [[noreturn]] void raise(fmt::format_string<Args...> format, Args&&... args) const {
        raiseText(fmt::format(format, std::forward<Args>(args)...));
    }
    /// Raises its error, if it has one.
    template <class T>
    T must(Result<T> result) const {
        if (!result)
            raiseText(result.error().message);
        if constexpr (!std::is_void_v<T>)
            return *std::move(result);
    }
    void charge(double instructions) const { vm().charge(state_, instructions); }

    /// Pushes the function that a text compiles to, or raises its syntax error. Bytecode is refused.
    void load(std::string_view source, const std::string& chunk) const;

    /// `Vm::define` then adds its methods. Each metamethod is a name such as `__add`, and an `__index` gets the keys
    /// that are not methods.
    template <Boxed T>
    void defineType(const std::vector<std::pair<const char*, Function>>& metamethods = {}) const {
        lua_CFunction destroy = nullptr;
        if constexpr (!std::is_trivially_destructible_v<T>)
            destroy = [](lua_State* state) {
                std::destroy_at(static_cast<T*>(lua_touserdata(state, 1)));
                lua_pushnil(state);
                lua_setmetatable(state, 1); // So that nothing can use it again.
                return 0;
            };
        defineType(typeName<T>, destroy, metamethods);
    }

private:
    [[noreturn]] void raiseText(const std::string& message) const;
    void defineType(const char* name, lua_CFunction destroy,
                    const std::vector<std::pair<const char*, Function>>& metamethods) const;

    lua_State* state_;
};

} // namespace orrery::lua
