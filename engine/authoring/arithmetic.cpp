#include "engine/authoring/arithmetic.h"

#include "engine/core/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

namespace orrery {
namespace {

constexpr int deepestNesting = 64;
constexpr std::string_view typographicMinus = "−";

/// Recursive descent, with one function for each level of precedence.
class Parser {
public:
    explicit Parser(std::string_view text) : text_(asciiLowerCase(text)), rest_(text_) {
        std::ranges::replace(text_, ',', '.');
    }

    Result<double> whole() {
        const auto value = sum();
        ORRERY_TRY(value);
        if (take(")"))
            return fail("a \")\" has no \"(\" before it");
        if (!rest_.empty())
            return fail("expected +, -, *, / or ^ before \"{}\"", rest_);
        return value;
    }

private:
    bool take(std::string_view token) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        if (!rest_.starts_with(token))
            return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    bool takeMinus() { return take("-") || take(typographicMinus); }

    static Result<double> finite(double value) {
        if (std::isnan(value))
            return fail("the result is not a real number");
        if (std::isinf(value))
            return fail("the result is too large");
        return value + 0.0; // Adding zero turns -0 into 0.
    }

    Result<double> sum() {
        Result<double> total = product();
        while (total) {
            const bool subtracts = takeMinus();
            if (!subtracts && !take("+"))
                break;
            const auto term = product();
            ORRERY_TRY(term);
            total = finite(subtracts ? *total - *term : *total + *term);
        }
        return total;
    }

    Result<double> product() {
        Result<double> total = nestedFactor();
        while (total) {
            const bool divides = take("/");
            if (!divides && !take("*"))
                break;
            const auto operand = nestedFactor();
            ORRERY_TRY(operand);
            if (divides && *operand == 0)
                return fail("cannot divide by zero");
            total = finite(divides ? *total / *operand : *total * *operand);
        }
        return total;
    }

    /// Every recursion passes through here.
    Result<double> nestedFactor() {
        if (++depth_ > deepestNesting)
            return fail("the expression is nested more than {} levels deep", deepestNesting);
        Result<double> value = factor();
        --depth_;
        return value;
    }

    /// A power binds tighter than a sign, and groups to the right.
    Result<double> factor() {
        if (takeMinus())
            return nestedFactor().map([](double value) { return 0 - value; });
        if (take("+"))
            return nestedFactor();
        Result<double> base = operand();
        if (!base || !take("^"))
            return base;
        return nestedFactor().and_then([&](double exponent) { return finite(std::pow(*base, exponent)); });
    }

    Result<double> operand() {
        if (take("pi"))
            return std::numbers::pi;
        if (!take("("))
            return number();
        Result<double> value = sum();
        if (value && !take(")"))
            return rest_.empty() ? fail("a \"(\" is not closed") : fail("expected \")\" before \"{}\"", rest_);
        return value;
    }

    Result<double> number() {
        if (rest_.empty())
            return fail("expected a number{}", text_.find_first_not_of(' ') == std::string::npos ? "" : " at the end");
        double value = 0;
        const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
        if (error == std::errc::result_out_of_range)
            return fail("{} is out of range", std::string_view(rest_.begin(), end));
        if (error != std::errc() || !std::isfinite(value))
            return fail("expected a number at \"{}\"", rest_);
        rest_ = {end, rest_.end()};
        return value;
    }

    std::string text_;
    std::string_view rest_; // Of `text_`.
    int depth_ = 0;
};

} // namespace

Result<double> evaluateArithmetic(std::string_view text) {
    return Parser(text).whole();
}

} // namespace orrery
