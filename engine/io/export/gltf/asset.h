#pragma once

#include "engine/core/math.h"
#include "engine/io/export/output_files.h"
#include "engine/io/json/json.h"

#include <map>
#include <set>

namespace orrery::exporting::gltf {

/// The codes of the format.
enum class Component : std::uint16_t { UnsignedShort = 5123, UnsignedInt = 5125, Float = 5126 };
enum class Target : std::uint16_t { None = 0, Vertices = 34962, Indices = 34963 };

struct Layout {
    int width = 1; // The components of an item: 1 to 4, or 16.
    Component component = Component::Float;
    Target target = Target::None;
    bool hasBounds = false; // Only of floats.
};

/// A glTF asset as it grows: lists of JSON objects that refer to each other by number, and one buffer.
class Asset {
public:
    /// Unless it is binary, the buffer and the images are files beside the model.
    Asset(const QString& path, bool isBinary);

    std::size_t add(const std::string& list, OrderedJson entry);
    OrderedJson& at(const std::string& list, std::size_t index) { return lists_[list][index]; }
    /// Gives the number of the entry that was added with this key before, if there is one.
    std::size_t share(const std::string& list, const Digest& key, const std::function<OrderedJson()>& make);
    std::size_t share(const std::string& list, const OrderedJson& entry);
    /// The object of an extension within an entry.
    OrderedJson& extend(OrderedJson& entry, const std::string& extension);

    /// What the file says of itself.
    OrderedJson& header() { return header_; }

    /// These two store equal data once.
    std::size_t addAccessor(std::string_view bytes, const Layout& layout);
    std::size_t addImage(const Bytes& image);
    template <class T>
    std::size_t addAccessor(const std::vector<T>& items, const Layout& layout) {
        return addAccessor(bytesOf(std::span(items)), layout);
    }

    /// The asset is spent afterwards.
    Status write(const Progress& progress);

private:
    std::size_t addView(std::string_view bytes, Target target);
    OrderedJson takeJson();
    Status writeBinary(const Sink& file, std::string text) const;

    ModelFiles files_;
    bool isBinary_;
    OrderedJson header_ = OrderedJson::object();
    std::map<std::string, OrderedJson> lists_;
    std::map<std::pair<std::string, Digest>, std::size_t> shared_;
    std::set<std::string> extensions_;
    std::string buffer_;
    std::vector<Bytes> images_;
    bool isFinite_ = true;
};

/// The first `count` of them, each as the float that it will be read as.
OrderedJson floatsOf(const Vec4& numbers, int count);
OrderedJson floatOf(double number);

} // namespace orrery::exporting::gltf
