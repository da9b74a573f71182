#pragma once

#include "engine/io/json/json.h"
#include "engine/io/json/json_index.h"

#include <span>

namespace orrery {

/// A value in indexed JSON text, decoded only when asked: a tree of a whole file takes many times its size.
/// The text and its tokens must outlive it. A member that is missing reads as null.
class JsonView {
public:
    struct Member;
    template <class Item>
    class Range;

    JsonView() = default;
    JsonView(std::string_view text, std::span<const JsonToken> tokens) : text_(text.data()), token_(tokens.data()) {}

    bool isNull() const { return initial() == 'n'; }
    bool isObject() const { return initial() == '{'; }
    bool isList() const { return initial() == '['; }
    bool isText() const { return initial() == '"'; }
    bool isNumber() const { return initial() == '-' || (initial() >= '0' && initial() <= '9'); }

    /// The value must be of that kind.
    double number() const { return jsonNumberIn(spelling()).value_or(0); }
    std::string text() const;

    /// Empty unless it is a list.
    Range<JsonView> items() const;
    /// In the order of the text. Empty unless it is an object.
    Range<Member> members() const;
    JsonView operator[](std::string_view name) const;
    /// The number of its items.
    std::size_t size() const;

    Json toJson() const;
    /// Where it starts, from 1. Slow: it is for messages.
    std::ptrdiff_t line() const;

private:
    JsonView(const char* text, const JsonToken* token) : text_(text), token_(token) {}

    char initial() const { return token_ ? text_[token_->start] : 'n'; }
    std::string_view spelling() const { return {text_ + token_->start, token_->extent}; }
    JsonView following() const { return {text_, token_ + (isObject() || isList() ? token_->extent : 1)}; }
    JsonView firstInside() const { return {text_, token_ + 1}; }

    const char* text_ = nullptr;
    const JsonToken* token_ = nullptr;
};

struct JsonView::Member {
    std::string name;
    JsonView value;
};

/// Is its own iterator.
template <class Item>
class JsonView::Range {
public:
    Range() = default;
    explicit Range(JsonView whole) : next_(whole.firstInside()), end_(whole.following().token_) {}

    Range begin() const { return *this; }
    std::default_sentinel_t end() const { return {}; }
    bool operator==(std::default_sentinel_t /*end*/) const { return next_.token_ == end_; }
    void operator++() { next_ = value().following(); }
    Item operator*() const {
        if constexpr (hasNames)
            return {next_.text(), value()};
        else
            return value();
    }

private:
    static constexpr bool hasNames = std::is_same_v<Item, Member>;

    JsonView value() const { return hasNames ? next_.following() : next_; }

    JsonView next_;
    const JsonToken* end_ = nullptr;
};

inline JsonView::Range<JsonView> JsonView::items() const {
    return isList() ? Range<JsonView>(*this) : Range<JsonView>();
}

inline JsonView::Range<JsonView::Member> JsonView::members() const {
    return isObject() ? Range<Member>(*this) : Range<Member>();
}

/// A tree that goes away without taking memory. The library's own destructor takes some, and so ends the process
/// just when memory has run out.
struct ScratchJson {
    Json json;

    ~ScratchJson();
};

/// The error for a value that is not what its place needs.
tl::unexpected<Error> wrongValue(std::string_view what, std::string_view wanted, JsonView found);

} // namespace orrery
