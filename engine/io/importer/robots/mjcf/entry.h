#pragma once

#include "engine/io/importer/robots/xml.h"
#include <algorithm>

namespace orrery::robots::mjcf {

/// An element over those that fill in what it does not say.
class Entry {
public:
    /// From the most general to the element itself.
    explicit Entry(std::vector<const Element*> layers) : layers_(std::move(layers)) {}

    const Element& own() const { return *layers_.back(); }
    /// The last layer that has any of these attributes.
    const Element* sourceOf(std::initializer_list<std::string_view> names) const;
    bool has(std::string_view name) const { return sourceOf({name}) != nullptr; }

    std::string text(std::string_view name, std::string_view fallback = "") const;
    double number(std::string_view name, double fallback = 0) const;
    double amount(std::string_view name, double fallback = 0) const;
    Vec3 vector(std::string_view name, const Vec3& fallback = Vec3(0)) const;
    /// One of the words, of which the first is the default.
    std::string_view choice(std::string_view name, std::initializer_list<std::string_view> words) const;
    bool flag(std::string_view name) const { return choice(name, {"false", "true"}) == "true"; }

    /// A shorter list replaces only the first numbers.
    template <std::size_t Count>
    std::array<double, Count> numbers(std::string_view name, std::array<double, Count> values = {}) const {
        for (const Element* layer : layers_)
            std::ranges::copy(layer->numbers(name, 1, Count), values.begin());
        return values;
    }

private:
    std::vector<const Element*> layers_;
};

/// The classes of `<default>`.
class Defaults {
public:
    explicit Defaults(const Element& root);

    /// By its own class, or else by the one that a body above hands down.
    Entry entryOf(const Element& element, const std::string& childClass = {}) const;

private:
    struct Class {
        const Class* parent = nullptr;
        std::multimap<std::string_view, const Element*> elements; // By kind.
    };

    void add(const Element& element, const Class* parent);

    std::map<std::string, Class> classes_{{"main", {}}};
};

/// The children of every section with this tag.
std::vector<const Element*> contentsOf(const Element& root, std::string_view section);

} // namespace orrery::robots::mjcf
