#include "engine/io/importer/robots/mjcf/entry.h"
#include <fmt/ranges.h>
#include <ranges>

namespace orrery::robots::mjcf {
namespace {

/// All actuators share their defaults, and so do all equalities.
std::string_view kindOf(const Element& element) {
    constexpr std::array<std::string_view, 5> actuators{"general", "motor", "position", "velocity", "intvelocity"};
    if (element.parent->tag == "equality")
        return "equality";
    return std::ranges::count(actuators, element.tag) > 0 ? actuators.front() : std::string_view(element.tag);
}

} // namespace

const Element* Entry::sourceOf(std::initializer_list<std::string_view> names) const {
    for (const Element* layer : layers_ | std::views::reverse)
        if (std::ranges::any_of(names, [&](std::string_view name) { return layer->find(name) != nullptr; }))
            return layer;
    return nullptr;
}

std::string Entry::text(std::string_view name, std::string_view fallback) const {
    const Element* source = sourceOf({name});
    return source ? source->text(name) : std::string(fallback);
}

double Entry::number(std::string_view name, double fallback) const {
    const Element* source = sourceOf({name});
    return source ? source->number(name, fallback) : fallback;
}

double Entry::amount(std::string_view name, double fallback) const {
    const Element* source = sourceOf({name});
    return source ? source->amount(name, fallback) : fallback;
}

Vec3 Entry::vector(std::string_view name, const Vec3& fallback) const {
    const Element* source = sourceOf({name});
    return source ? source->vector(name, fallback) : fallback;
}

std::string_view Entry::choice(std::string_view name, std::initializer_list<std::string_view> words) const {
    const std::string given = text(name, *words.begin());
    const auto* found = std::ranges::find(words, given);
    if (found == words.end())
        sourceOf({name})->refuse("has {}=\"{}\", which is none of {}", name, cleanName(given), fmt::join(words, ", "));
    return *found;
}

Defaults::Defaults(const Element& root) {
    for (const Element* element : root.all("default"))
        add(*element, nullptr);
}

void Defaults::add(const Element& element, const Class* parent) {
    const auto [entry, isNew] = classes_.try_emplace(parent ? element.required("class") : "main", Class{parent});
    if (parent && !isNew)
        element.refuse("defines the class \"{}\" a second time", cleanName(entry->first));
    if (!parent && element.find("class")) // Old files rename the top class.
        classes_.try_emplace(element.text("class"), Class{&entry->second});
    for (const Element* child : element.children) {
        if (child->tag == "default")
            add(*child, &entry->second);
        else
            entry->second.elements.emplace(kindOf(*child), child);
    }
}

Entry Defaults::entryOf(const Element& element, const std::string& childClass) const {
    const std::string name = element.find("class") ? element.text("class") : childClass;
    const auto found = classes_.find(name.empty() ? "main" : name);
    if (found == classes_.end())
        element.refuse("is of the class \"{}\", which no <default> defines", cleanName(name));
    std::vector layers{&element};
    for (const Class* each = &found->second; each; each = each->parent)
        for (auto [first, last] = each->elements.equal_range(kindOf(element)); last != first;)
            layers.push_back((--last)->second);
    std::ranges::reverse(layers);
    return Entry(std::move(layers));
}

std::vector<const Element*> contentsOf(const Element& root, std::string_view section) {
    std::vector<const Element*> contents;
    for (const Element* each : root.all(section))
        contents.insert(contents.end(), each->children.begin(), each->children.end());
    return contents;
}

} // namespace orrery::robots::mjcf
