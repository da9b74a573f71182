#include "tests/script/lua_manual.h"

#include "engine/script/authoring/session.h"
#include "engine/script/behaviours.h"

#include <set>

namespace orrery::test {
namespace {

/// A value that scripts read by its fields.
struct Record {
    std::string_view name;
    std::vector<std::string_view> fields;
};

std::vector<Record> records() {
    // clang-format off
    return {
        {"Vector3", {"x number", "y number", "z number", "zero Vector3", "one Vector3", "right Vector3", "left Vector3",
                     "up Vector3", "down Vector3", "forward Vector3", "back Vector3"}},
        {"Quaternion", {"x number", "y number", "z number", "w number", "identity Quaternion"}},
        {"Time", {"time number", "deltaTime number", "step integer"}},
        {"Hit", {"point Vector3", "normal Vector3", "distance number", "gameObject GameObject"}},
        {"Contact", {"point Vector3", "normal Vector3", "impulse number"}},
        {"Skipped", {"gameObject GameObject", "reason string", "explanation string", "distance number"}},
        {"Event", {"time number", "type string", "a GameObject", "b GameObject", "strength number",
                   "torque number"}},
        {"Problem", {"kind string", "cause string", "time? number", "gameObject? GameObject"}},
        {"Key", {"time number", "value any", "ease string"}},
        {"SceneVersions", {"topology integer", "geometry integer", "material integer", "assignment integer"}},
        {"Material", {"id? integer", "material_id? integer", "name string", "version integer",
                      "eps_r number", "sigma_e number", "mu_r number", "thickness number", "friction number",
                      "restitution number", "color Vector3", "opacity number"}},
        {"Structure", {"id? integer", "structure_id? integer", "name string", "type string", "material? Material",
                       "position Vector3"}},
        {"Endpoint", {"id? integer", "antenna_id? integer", "name string", "type string", "position Vector3"}},
        {"PhaseScreen", {"heights number[][]", "scale number"}},
        {"Assignment", {"structure_id integer", "material_id? integer", "phase_screen? PhaseScreen"}},
        {"SceneSnapshot", {"time number", "time_s number", "source_scene? SceneValue", "dynamic_revision? integer",
                           "dynamic_sources integer[]"}},
        {"RigidMotion", {"position Vector3", "rotation Quaternion", "velocity Vector3", "angular_velocity Vector3"}},
        {"Deformation", {"vertices Vector3[]"}},
        {"StructureState", {"id string", "structure_id integer", "structure Structure", "position Vector3",
                            "rotation Quaternion", "rigid_motion? RigidMotion", "deformation? Deformation"}},
        {"EndpointState", {"id string", "antenna Endpoint", "position Vector3", "rotation Quaternion",
                           "points Vector3[]", "rigid_motion? RigidMotion"}},
    };
    // clang-format on
}

constexpr std::string_view operators = R"(---@operator add(Vector3): Vector3
---@operator sub(Vector3): Vector3
---@operator mul(Vector3|number): Vector3
---@operator div(Vector3|number): Vector3
---@operator unm: Vector3
)";

constexpr std::string_view callbacks = R"(
---@alias ForceModeName "Force"|"Impulse"|"VelocityChange"|"Acceleration"

---@class Behaviour
---@field object GameObject
---@field [string] any

---@class Script
---@field Parameters? table<string, any>
---@field Start? fun(self: Behaviour)
---@field Update? fun(self: Behaviour, dt: number)
---@field OnCollisionEnter? fun(self: Behaviour, other: GameObject, contact: Contact)
---@field OnCollisionExit? fun(self: Behaviour, other: GameObject)
---@field OnTriggerEnter? fun(self: Behaviour, other: GameObject)
---@field OnTriggerExit? fun(self: Behaviour, other: GameObject)
---@field OnJointBreak? fun(self: Behaviour, force: number, torque: number)
Script = {}
)";

struct Listed : lua::Entry {
    std::string_view only; // The one kind of script that has it, or empty.
};

std::string ownerOf(const lua::Entry& entry) {
    return entry.name.substr(0, entry.name.find_first_of(".:"));
}

/// By owner, in the order in which they are defined.
std::vector<std::pair<std::string, std::vector<Listed>>> catalogue() {
    const std::vector<lua::Entry> inNodes = behaviourEntries();
    const std::vector<lua::Entry> inAuthoring = ScriptSession({}, {.threads = 0}).entries();
    const auto has = [](const std::vector<lua::Entry>& entries, const lua::Entry& entry) {
        return std::ranges::any_of(entries, [&](const lua::Entry& each) {
            return each.name == entry.name && each.signature == entry.signature;
        });
    };
    std::vector<std::pair<std::string, std::vector<Listed>>> owners;
    const auto add = [&](const lua::Entry& entry, std::string_view only) {
        const auto known = std::ranges::find(owners, ownerOf(entry), [](const auto& owner) { return owner.first; });
        (known == owners.end() ? owners.emplace_back(ownerOf(entry), std::vector<Listed>()) : *known)
            .second.push_back({entry, only});
    };
    for (const lua::Entry& entry : inNodes)
        add(entry, has(inAuthoring, entry) ? "" : "Behaviours");
    for (const lua::Entry& entry : inAuthoring)
        if (!has(inNodes, entry))
            add(entry, "Authoring");
    return owners;
}

std::string definitionOf(const Listed& entry) {
    std::string text =
        fmt::format("\n---{}{}\n", entry.help, entry.only.empty() ? "" : fmt::format(" {} only.", entry.only));
    std::vector<std::string_view> names;
    for (const std::string_view parameter : entry.parameters()) {
        const std::size_t colon = parameter.find(": ");
        text += fmt::format("---@param {} {}\n", parameter.substr(0, colon), parameter.substr(colon + 2));
        names.push_back(parameter.substr(0, parameter.find_first_of("?:")));
    }
    for (const std::string_view result : entry.results())
        text += fmt::format("---@return {}\n", result);
    return text + fmt::format("function {}({}) end\n", entry.name, fmt::join(names, ", "));
}

std::string classOf(std::string_view name, const std::vector<Record>& all) {
    std::string text = fmt::format("\n---@class {}\n", name);
    if (const auto record = std::ranges::find(all, name, &Record::name); record != all.end())
        for (const std::string_view field : record->fields)
            text += fmt::format("---@field {}\n", field);
    if (name == "Vector3")
        text += operators;
    if (name == "Quaternion")
        text += "---@operator mul(Quaternion): Quaternion\n---@operator mul(Vector3): Vector3\n";
    return text;
}

std::string tableCell(std::string_view text) {
    std::string cell;
    for (const char letter : text)
        cell += letter == '|' ? "\\|" : std::string(1, letter);
    return cell;
}

} // namespace

std::string luaDefinitions() {
    const std::vector<Record> all = records();
    std::string text = fmt::format("---@meta\n-- Orrery's Lua functions, for the Lua language server.\n{}", callbacks);
    std::set<std::string, std::less<>> declared;
    for (const auto& [owner, entries] : catalogue()) {
        const bool isGlobal = std::ranges::any_of(
            entries, [&](const Listed& entry) { return entry.name.find('.') != std::string::npos; });
        text += fmt::format("{}{}{} = {{}}\n", classOf(owner, all), isGlobal ? "" : "local ", owner);
        for (const Listed& entry : entries)
            text += definitionOf(entry);
        declared.insert(owner);
    }
    for (const Record& record : all)
        if (!declared.contains(record.name))
            text += classOf(record.name, all) + (record.name == "Time" ? "Time = {}\n" : "");
    return text;
}

std::string luaReference() {
    std::string text = R"(# Lua reference

The functions of [behaviours](behaviours.md) and of [authoring scripts](scripting.md). The last column names the one kind
of script that has a function, if only one does. [orrery.d.lua](orrery.d.lua) has the same for the Lua language server:
add its folder to `workspace.library`.

A `Vector3` has `+`, `-`, `*`, `/` and `==`, and a `Quaternion` multiplies another or turns a `Vector3`. Each of their
methods can also be called as `Vector3.Dot(a, b)`. A force mode is `"Force"` (the default), `"Impulse"`,
`"VelocityChange"` or `"Acceleration"`. An argument beyond those listed is an error, even if it is nil.
)";
    for (const auto& [owner, entries] : catalogue()) {
        text += fmt::format("\n## {}\n\n| Function | Meaning | Only |\n|---|---|---|\n", owner);
        for (const Listed& entry : entries)
            if (!entry.signature.starts_with("(self"))
                text += fmt::format("| `{}` | {} | {} |\n", tableCell(entry.name + entry.signature), entry.help,
                                    entry.only);
    }
    text += "\n## Fields\n\n| Value | Fields |\n|---|---|\n";
    for (const Record& record : records())
        text += fmt::format("| `{}` | `{}` |\n", record.name, fmt::join(record.fields, "`, `"));
    return text;
}

} // namespace orrery::test
