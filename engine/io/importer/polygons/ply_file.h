#pragma once

#include "engine/io/importer/polygons/words.h"

#include <bit>
#include <span>
#include <string>
#include <vector>

/// The layout of a PLY file, whatever its elements mean.
namespace orrery::polygons::ply {

struct Type {
    enum Kind : std::uint8_t { Signed, Unsigned, Real };

    Kind kind = Real;
    std::size_t size = 4;
};

struct Property {
    std::string name; // In lower case, like an element's.
    Type type;
    std::optional<Type> countType; // Of a list.
    bool isRead = false;
};

struct Element {
    std::string name;
    std::int64_t count = 0;
    std::vector<Property> properties;
};

/// The numbers of each property of one entry.
using Row = std::vector<std::vector<double>>;

/// Throws Malformed.
class File {
public:
    static bool isBinary(std::string_view bytes);
    /// Reads the header.
    explicit File(std::string_view bytes);

    std::span<Element> elements() { return elements_; }
    /// The images that its comments name.
    std::span<const std::string> textures() const { return textures_; }

    /// Entries must be asked for in the order of the file.
    const Row& readRow(const Element& element, std::int64_t index);
    /// Refuses a file that holds more than its header counts.
    void expectEnd();
    double shareRead() const;
    /// Names the latest entry, by its line if it has one.
    [[noreturn]] void refuse(std::string_view problem) const;

private:
    void readFormat();
    void readComment();
    void readProperty();
    Type readType();
    double readValue(const Type& type);
    double readBinary(const Type& type);

    Words words_;
    std::optional<std::endian> byteOrder_; // None for text.
    std::string_view body_;                // Of a binary file.
    std::size_t at_ = 0;
    std::vector<Element> elements_;
    std::vector<std::string> textures_;
    const Element* element_ = nullptr;
    std::int64_t index_ = 0;
    Row row_;
};

} // namespace orrery::polygons::ply
