#include "engine/io/importer/robots/xml.h"
#include "engine/core/text.h"
#include "engine/io/decoded_text.h"
#include "engine/io/files/files.h"
#include "engine/io/importer/model_text.h"
#include "engine/io/importer/robots/limits.h"
#include <pugixml.hpp>
#include <algorithm>

namespace orrery::robots {
namespace {

/// Lists of vertices can be far too long for a message.
std::string excerptOf(std::string_view text) {
    constexpr std::size_t longest = 60;
    return cleanName(text.substr(0, longest)) + (text.size() > longest ? "…" : "");
}

std::size_t depthOf(const Element* element) {
    std::size_t depth = 0;
    for (; element; element = element->parent)
        ++depth;
    return depth;
}

/// Turns one file's text into elements.
class Transcriber {
public:
    Transcriber(std::deque<Element>& elements, std::string_view text, Element blank)
        : elements_(elements), text_(text), blank_(std::move(blank)) {}

    Element& read(std::size_t depth) {
        pugi::xml_document document;
        const auto parsed = document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!parsed)
            refuseAt(parsed.offset, "this is not well-formed XML: " + asciiLowerCase(parsed.description()));
        return copy(document.document_element(), depth);
    }

private:
    /// Offsets never fall.
    std::size_t lineAt(std::ptrdiff_t offset) {
        const std::string_view passed = text_.substr(counted_, static_cast<std::size_t>(offset) - counted_);
        counted_ += passed.size();
        return line_ += static_cast<std::size_t>(std::ranges::count(passed, '\n'));
    }

    [[noreturn]] void refuseAt(std::ptrdiff_t offset, std::string_view cause) {
        const std::string file = blank_.isIncluded ? QFileInfo(blank_.file).fileName().toStdString() + ", " : "";
        throw Refusal(fmt::format("{}line {}: {}", file, lineAt(offset), cause));
    }

    Element& copy(const pugi::xml_node& node, std::size_t depth) {
        if (depth >= deepestElement)
            refuseAt(node.offset_debug(), fmt::format("elements are nested over {} levels deep", deepestElement));
        if (elements_.size() >= mostElements)
            refuseAt(node.offset_debug(), fmt::format("a robot may have at most {} elements", mostElements));
        Element& element = elements_.emplace_back(blank_);
        element.tag = node.name();
        element.line = lineAt(node.offset_debug());
        for (const pugi::xml_attribute& attribute : node.attributes())
            element.attributes.emplace_back(attribute.name(), attribute.value());
        for (const pugi::xml_node& child : node.children())
            if (child.type() == pugi::node_element)
                element.children.emplace_back(&copy(child, depth + 1))->parent = &element;
        if (const QString content = QString(node.child_value()).trimmed(); !content.isEmpty())
            element.attributes.emplace_back(Element::content, content.toStdString());
        return element;
    }

    std::deque<Element>& elements_;
    std::string_view text_;
    Element blank_;
    std::size_t counted_ = 0;
    std::size_t line_ = 1;
};

} // namespace

const Element* Element::child(std::string_view childTag) const {
    const auto found = std::ranges::find(children, childTag, &Element::tag);
    return found == children.end() ? nullptr : *found;
}

std::vector<const Element*> Element::all(std::string_view childTag) const {
    std::vector<const Element*> found;
    std::ranges::copy_if(children, std::back_inserter(found), [&](const Element* one) { return one->tag == childTag; });
    return found;
}

const Element& Element::requiredChild(std::string_view childTag) const {
    const Element* found = child(childTag);
    if (!found)
        refuse("has no <{}>", childTag);
    return *found;
}

const std::string* Element::find(std::string_view name) const {
    for (const auto& [key, value] : attributes)
        if (key == name)
            return &value;
    return nullptr;
}

std::string Element::text(std::string_view name) const {
    const std::string* value = find(name);
    return value ? *value : std::string();
}

const std::string& Element::required(std::string_view name) const {
    const std::string* value = find(name);
    if (!value || value->empty())
        refuse("has no {}", name);
    return *value;
}

std::vector<double> Element::numbers(std::string_view name, std::size_t fewest, std::size_t most) const {
    const std::string* value = find(name);
    std::vector<double> found;
    for (std::string_view rest = value ? *value : std::string_view(); !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t\n"));
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
        if (word.empty())
            continue;
        const auto parsed = parseNumber(word);
        if (!parsed)
            refuse("has \"{}\" in its {}, which is not a number{}", excerptOf(word), name,
                   word.find(',') == std::string_view::npos ? "" : "; write decimals with a point, and no commas");
        found.push_back(std::clamp(*parsed, Range{}.min, Range{}.max));
    }
    if (!found.empty() && (found.size() < fewest || found.size() > most))
        refuse("has {}=\"{}\", but needs {}{} there", name, excerptOf(*value),
               fewest == most ? "" : found.size() < fewest ? "at least " : "at most ",
               formatCount(found.size() < fewest ? fewest : most, "number", "numbers"));
    return found;
}

double Element::number(std::string_view name, double fallback) const {
    const std::vector<double> found = numbers(name, 1, 1);
    return found.empty() ? fallback : found[0];
}

double Element::amount(std::string_view name, double fallback) const {
    const double found = number(name, fallback);
    if (found < 0)
        refuse("has {}=\"{}\", which must not be negative", name, text(name));
    return found;
}

Vec3 Element::vector(std::string_view name, const Vec3& fallback) const {
    const std::vector<double> found = numbers(name, 3, 3);
    return found.empty() ? fallback : Vec3(found[0], found[1], found[2]);
}

std::string Element::place() const {
    const auto titleOf = [](const Element& each) {
        return fmt::format("{} \"{}\"", each.tag, excerptOf(each.text("name")));
    };
    std::string title = text("name").empty() ? fmt::format("<{}>", tag) : titleOf(*this);
    const Element* owner = tag == "body" ? nullptr : parent;
    while (owner && (owner->text("name").empty() || (owner->tag != "link" && owner->tag != "joint" && owner->tag != "body")))
        owner = owner->parent;
    if (owner)
        title += " of " + titleOf(*owner);
    return fmt::format("{}line {}: {}", isIncluded ? QFileInfo(file).fileName().toStdString() + ", " : "", line, title);
}

Element& XmlFiles::read(const QString& path, const Element* include) {
    if (include && ++files_ > mostXmlFiles)
        include->refuse("passes the limit of {} included files", mostXmlFiles);
    bytes_ += QFileInfo(path).size();
    if (std::cmp_greater(bytes_, mostXmlBytes))
        throw Refusal(fmt::format("a robot may have at most {} MiB of XML", mostXmlBytes >> 20));
    const auto bytes = readFile(path);
    if (!bytes)
        throw Refusal(fmt::format("{}: {}", path.toStdString(), bytes.error().message));
    const QByteArray text = decodeModelText(draft_, path, *bytes).replace("\r\n", "\n").replace('\r', '\n');
    return Transcriber(elements_, viewOf(text), {.file = path, .isIncluded = include != nullptr}).read(depthOf(include));
}

std::string rootTagOf(const QString& path) {
    constexpr qint64 longestPreamble = 1 << 20;
    QFile file(path);
    const QByteArray start = decodeText(file.open(QIODevice::ReadOnly) ? file.read(longestPreamble) : QByteArray()).utf8;
    pugi::xml_document document; // Keeps what came before an error.
    document.load_buffer(start.data(), viewOf(start).size(), pugi::parse_minimal, pugi::encoding_utf8);
    return excerptOf(document.document_element().name());
}

Element* findElement(Element& top, const std::function<bool(Element&)>& test) {
    if (test(top))
        return &top;
    for (Element* child : top.children)
        if (Element* found = findElement(*child, test))
            return found;
    return nullptr;
}

} // namespace orrery::robots
