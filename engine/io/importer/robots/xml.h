#pragma once

#include "engine/io/importer/model_draft.h"
#include <deque>
#include <stdexcept>

namespace orrery::robots {

/// Ends the reading of a robot. `readRobot` makes an error of it.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// An XML element that knows where it was written. Whatever finds it wrong throws a `Refusal` that says where.
struct Element {
    /// The name under which the text between its tags is among its attributes.
    static constexpr std::string_view content = "text";

    std::string tag;
    std::vector<std::pair<std::string, std::string>> attributes;
    std::vector<Element*> children;
    Element* parent = nullptr;
    QString file;
    bool isIncluded = false;
    std::size_t line = 0;

    const Element* child(std::string_view childTag) const;
    std::vector<const Element*> all(std::string_view childTag) const;
    const Element& requiredChild(std::string_view childTag) const;

    const std::string* find(std::string_view name) const;
    std::string text(std::string_view name) const;
    /// It must be there, and not be empty.
    const std::string& required(std::string_view name) const;
    /// From `fewest` to `most` of them, or none if the attribute is missing or blank.
    std::vector<double> numbers(std::string_view name, std::size_t fewest, std::size_t most) const;
    double number(std::string_view name, double fallback = 0) const;
    /// A number that must not be negative.
    double amount(std::string_view name, double fallback = 0) const;
    Vec3 vector(std::string_view name, const Vec3& fallback = Vec3(0)) const;

    /// Such as `line 12: <origin> of joint "elbow"`.
    std::string place() const;
    template <class... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
        throw Refusal(fmt::format("{} {}", place(), fmt::format(format, std::forward<Args>(args)...)));
    }
};

/// Owns the elements of a robot's files, and keeps them within the limits together.
class XmlFiles {
public:
    explicit XmlFiles(ModelDraft& draft) : draft_(draft) {}

    ModelDraft& draft() const { return draft_; }
    /// The root of a file that was admitted, which `include` names if it is not the model itself.
    Element& read(const QString& path, const Element* include = nullptr);

private:
    ModelDraft& draft_;
    std::deque<Element> elements_;
    qint64 bytes_ = 0;
    std::size_t files_ = 0;
};

/// From the start of a file alone. Empty if that is no XML.
std::string rootTagOf(const QString& path);
/// The first of an element and those below it that passes the test.
Element* findElement(Element& top, const std::function<bool(Element&)>& test);

} // namespace orrery::robots
