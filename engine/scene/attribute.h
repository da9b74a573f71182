#pragma once

#include "engine/core/ids.h"
#include "engine/core/range.h"
#include "engine/core/result.h"
#include "engine/curves/value.h"
#include "engine/scene/node_type.h"
#include "engine/scene/versions.h"

#include <span>
#include <string_view>

namespace orrery {

struct Node;

enum class ValueType : std::uint8_t {
    Flag,
    Integer,
    Number,
    Vector,
    Color,
    Rotation,
    Choice,
    Text,
    Json,
    TextList, // Held as one text, with a line for each entry.
    MaterialReference,
    NodeReference,
    NodePath,
    IntegerRows,
    NumberList,
    PointList,
    TexCoordList,
    QuadList,
    TriangleList,
    Image,
};

/// What can carry attributes: a type of node, a material or the settings.
class Owner {
public:
    // NOLINTNEXTLINE(readability-identifier-naming)
    static const Owner Material, Settings;

    constexpr Owner(NodeType type) : Owner(static_cast<std::size_t>(type)) {}
    constexpr unsigned bit() const { return bit_; }
    bool operator==(const Owner&) const = default;

private:
    constexpr explicit Owner(std::size_t number) : bit_(1U << number) {}

    unsigned bit_;
};

inline constexpr Owner Owner::Material{nodeTypeNames.size()};
inline constexpr Owner Owner::Settings{nodeTypeNames.size() + 1};

class Owners {
public:
    constexpr Owners(std::initializer_list<Owner> owners) {
        for (const Owner owner : owners)
            bits_ |= owner.bit();
    }
    constexpr Owners plus(Owner owner) const {
        Owners more{owner};
        more.bits_ |= bits_;
        return more;
    }
    constexpr bool contains(Owner owner) const { return (bits_ & owner.bit()) != 0; }

private:
    unsigned bits_ = 0;
};

/// One row of the attribute table, which drives the file, the inspector, the timeline, `--set` and the manual.
struct AttributeInfo {
    std::string_view name;
    std::string_view label;
    std::string_view section; // Its heading in the inspector, which attributes/table.cpp must list.
    Owners owners;
    ValueType type;
    Value fallback;
    /// Of a number that can be unset, whose value then applies: "material's". Its fallback is outside its range.
    std::string_view inherited;
    Range range;
    std::string_view unit;
    std::vector<std::string_view> choices;
    std::size_t columns = 3; // The numbers in a vector, or in each row.
    bool animatable = false;
    Impact impact;
    /// Whether it has any effect on this node. Null means always.
    bool (*appliesTo)(const Node&) = nullptr;
    std::string_view help;
    std::size_t row = 0;

    /// The value in its stored form, or an error that names the attribute and what it accepts.
    Result<Value> validate(const Value& value) const;
    /// For example "a number from 0 to 1".
    std::string accepted() const;
    /// The value as people read it, without its unit.
    std::string format(const Value& value) const;
    std::string formatWithUnit(const Value& value) const;
    bool isUnset(const Value& value) const { return !inherited.empty() && value == fallback; }
    bool isBulk() const { return type >= ValueType::IntegerRows; }
};

/// A row whose values read as `T`. Defining one adds it to the table.
template <class T>
struct Attribute : AttributeInfo {
    explicit Attribute(AttributeInfo info);
};

std::span<const AttributeInfo* const> attributeTable();
const AttributeInfo* findAttribute(Owner owner, std::string_view name);
void registerAttribute(AttributeInfo& attribute);

template <class T>
Attribute<T>::Attribute(AttributeInfo info) : AttributeInfo(std::move(info)) {
    registerAttribute(*this);
}

/// The values that differ from their defaults, in table order.
class AttributeSet {
public:
    struct Entry {
        const AttributeInfo* attribute;
        Value value;
        bool operator==(const Entry&) const = default;
    };

    const Value& value(const AttributeInfo& attribute) const {
        for (const Entry& entry : entries_)
            if (entry.attribute == &attribute)
                return entry.value;
        return attribute.fallback;
    }
    template <class T>
    decltype(auto) get(const Attribute<T>& attribute) const {
        return valueAs<T>(value(attribute));
    }
    bool isSet(const AttributeInfo& attribute) const { return &value(attribute) != &attribute.fallback; }
    std::span<const Entry> entries() const { return entries_; }

    /// Unchecked: SceneBuilder validates when it freezes.
    void set(const AttributeInfo& attribute, Value value);
    void reset(const AttributeInfo& attribute) { set(attribute, attribute.fallback); }
    bool operator==(const AttributeSet&) const = default;

private:
    std::vector<Entry> entries_;
};

} // namespace orrery
