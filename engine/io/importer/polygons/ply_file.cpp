#include "engine/io/importer/polygons/ply_file.h"

#include <algorithm>
#include <map>

namespace orrery::polygons::ply {
namespace {

const std::map<std::string_view, Type> types{
    {"char", {Type::Signed, 1}},     {"int8", {Type::Signed, 1}},     {"uchar", {Type::Unsigned, 1}},
    {"uint8", {Type::Unsigned, 1}},  {"short", {Type::Signed, 2}},    {"int16", {Type::Signed, 2}},
    {"ushort", {Type::Unsigned, 2}}, {"uint16", {Type::Unsigned, 2}}, {"int", {Type::Signed, 4}},
    {"int32", {Type::Signed, 4}},    {"uint", {Type::Unsigned, 4}},   {"uint32", {Type::Unsigned, 4}},
    {"int64", {Type::Signed, 8}},    {"uint64", {Type::Unsigned, 8}}, {"float", {Type::Real, 4}},
    {"float32", {Type::Real, 4}},    {"double", {Type::Real, 8}},     {"float64", {Type::Real, 8}},
    {"double64", {Type::Real, 8}}};

} // namespace

bool File::isBinary(std::string_view bytes) {
    for (Words words(bytes); words.nextLine();)
        if (words.keyword() == "format")
            return words.keyword().starts_with("binary");
    return false;
}

File::File(std::string_view bytes) : words_(bytes) {
    words_.nextLine();
    if (const std::string first = words_.keyword(); first != "ply")
        words_.expected("\"ply\"", first);
    while (true) {
        if (!words_.nextLine())
            words_.refuse("the file ends before \"end_header\"");
        const std::string keyword = words_.keyword();
        if (keyword == "end_header")
            break;
        if (keyword == "format")
            readFormat();
        else if (keyword == "comment" || keyword == "obj_info")
            readComment();
        else if (keyword == "element")
            elements_.push_back({words_.keyword(), words_.count()});
        else if (keyword == "property")
            readProperty();
        else if (!elements_.empty()) // Before that, some exporters leave out the word "comment".
            words_.expected("\"element\", \"property\" or \"end_header\"", keyword);
    }
    body_ = words_.remainder();
}

void File::readFormat() {
    const std::string format = words_.keyword();
    if (format == "binary_little_endian")
        byteOrder_ = std::endian::little;
    else if (format == "binary_big_endian")
        byteOrder_ = std::endian::big;
    else if (format != "ascii")
        words_.expected("ascii, binary_little_endian or binary_big_endian", format);
}

void File::readComment() {
    if (words_.keyword() == "texturefile")
        textures_.emplace_back(words_.name());
    words_.skipRemark();
}

void File::readProperty() {
    if (elements_.empty())
        words_.refuse("a property comes before any element");
    Property& property = elements_.back().properties.emplace_back();
    if (Words(words_).keyword() == "list") {
        words_.word();
        property.countType = readType();
    }
    property.type = readType();
    property.name = words_.keyword();
}

Type File::readType() {
    const std::string name = words_.keyword();
    const auto type = types.find(name);
    if (type == types.end())
        words_.expected("a type such as float or uchar", name);
    return type->second;
}

const Row& File::readRow(const Element& element, std::int64_t index) {
    element_ = &element;
    index_ = index;
    if (!byteOrder_ && !words_.nextLine())
        words_.refuse("the file ends after {} of the {} entries of \"{}\"", index, element.count, element.name);
    row_.resize(element.properties.size());
    for (std::size_t column = 0; column < row_.size(); ++column) {
        const Property& property = element.properties[column];
        double count = 1;
        if (property.countType) // Some exporters declare a list for vertices, and never write it.
            count = !byteOrder_ && column > 0 && !words_.hasMore() ? 0 : readValue(*property.countType);
        if (!(count >= 0))
            refuse(fmt::format("a list cannot have {} entries", count));
        for (row_[column].clear(); double(row_[column].size()) < count;)
            row_[column].push_back(readValue(property.type));
    }
    if (!byteOrder_ && words_.hasMore())
        refuse(fmt::format("there are more numbers than the header lists for \"{}\"", element.name));
    return row_;
}

double File::readValue(const Type& type) {
    if (byteOrder_)
        return readBinary(type);
    return type.kind == Type::Real ? words_.numberOrNan() : double(words_.integerIn(words_.word()));
}

double File::readBinary(const Type& type) {
    if (body_.size() - at_ < type.size)
        refuse(fmt::format("the file ends here, but its header counts {}", element_->count));
    std::uint64_t bits = 0;
    for (std::size_t byte = 0; byte < type.size; ++byte)
        bits = bits << 8 |
               static_cast<std::uint8_t>(body_[at_ + (byteOrder_ == std::endian::big ? byte : type.size - 1 - byte)]);
    at_ += type.size;
    if (type.kind == Type::Real)
        return type.size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
    const std::size_t spare = 64 - 8 * type.size;
    return type.kind == Type::Signed ? double(static_cast<std::int64_t>(bits << spare) >> spare) : double(bits);
}

void File::expectEnd() {
    if (!byteOrder_ && words_.nextLine())
        words_.refuse("there is more than the header counts");
    const std::string_view padding("\0\r\n ", 4);
    if (byteOrder_ && body_.find_first_not_of(padding, at_) != std::string_view::npos)
        throw Malformed(
            fmt::format("it has {} bytes more than its header counts; it may be damaged", body_.size() - at_));
}

double File::shareRead() const {
    return byteOrder_ ? double(at_) / double(body_.size()) : words_.shareRead();
}

void File::refuse(std::string_view problem) const {
    if (!byteOrder_)
        words_.refuse("{}", problem);
    throw Malformed(fmt::format("{} {}: {}", element_->name, index_, problem));
}

} // namespace orrery::polygons::ply
