#include "formats/lines.hpp"

#include "refusal.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace sunder::io::detail {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_line_end(char letter) {
    return letter == '\n' || letter == '\r';
}

bool is_blank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

bool takes_name(std::string_view keyword) {
    return is_word(keyword, "usemtl") || is_word(keyword, "newmtl") || is_word(keyword, "o") || is_word(keyword, "g");
}

/// True if `from_chars` takes the whole word.
template <class FromChars>
bool parse(std::string_view word, const FromChars& from_chars) {
    if (word.starts_with('+')) word.remove_prefix(1);
    const auto [end, error] = from_chars(word.data(), word.data() + word.size());
    return error == std::errc() && end == word.data() + word.size();
}

}  // namespace

Lines::Lines(std::string_view text) : rest_(text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        refuse("is UTF-16 text; save it as UTF-8", ErrorCode::unsupported);
    }
    skip_byte_order_marks();
}

/// Files that were joined end to end have one at the start of a later line.
void Lines::skip_byte_order_marks() {
    while (rest_.starts_with(byte_order_mark)) {
        rest_.remove_prefix(byte_order_mark.size());
    }
}

void Lines::append_line() {
    ++line_number_;
    skip_byte_order_marks();
    std::size_t at = 0;
    while (at < rest_.size() && !is_line_end(rest_[at])) {
        const std::size_t start = at;
        while (at < rest_.size() && !is_blank(rest_[at])) {
            ++at;
        }
        if (at > start) {
            words_.push_back(rest_.substr(start, at - start));
        } else {
            ++at;
        }
    }
    const std::size_t ending = rest_.substr(at).starts_with("\r\n") ? 2 : 1;
    rest_.remove_prefix(std::min(rest_.size(), at + ending));
}

bool Lines::next() {
    words_.clear();
    while (words_.empty() && !rest_.empty()) {
        append_line();
    }
    return !words_.empty();
}

bool Lines::next_statement() {
    const auto is_comment = [](std::string_view word) { return word.starts_with('#'); };
    while (next()) {
        if (is_comment(words_.front())) continue;
        const bool is_name = takes_name(words_.front());
        // A name may itself end in a backslash.
        const auto goes_on = [&] { return is_name ? words_.back() == "\\" : words_.back().ends_with('\\'); };
        while (!words_.empty() && goes_on() && !rest_.empty()) {
            words_.back().remove_suffix(1);
            if (words_.back().empty()) words_.pop_back();
            append_line();
        }
        if (words_.empty()) continue;
        // 3ds Max names its materials "Material #25", so a name runs to the end of its line.
        if (!is_name) words_.erase(std::find_if(words_.begin() + 1, words_.end(), is_comment), words_.end());
        return true;
    }
    return false;
}

std::string Lines::joined(std::size_t first) const {
    std::string text;
    for (std::size_t i = first; i < words_.size(); ++i) {
        if (i > first) text += ' ';
        text += words_[i];
    }
    return text;
}

double Lines::number(std::string_view word) const {
    if (const std::optional<double> value = parse_number(word)) return *value;
    if (word.find(',') != std::string_view::npos) {
        fail(in_quotes(word) + " has a decimal comma; export the model again with decimal points");
    }
    require_ascii(word);
    fail(in_quotes(word) + " is not a number");
}

double Lines::coordinate(std::string_view word) const {
    const double value = number(word);
    if (std::isnan(value) || std::abs(value) > std::numeric_limits<float>::max()) {
        fail("the position " + in_quotes(word) + " is NaN or infinite");
    }
    return value;
}

std::int64_t Lines::integer(std::string_view word) const {
    if (const std::optional<std::int64_t> value = parse_integer(word)) return *value;
    require_ascii(word);
    fail(in_quotes(word) + " is not a whole number");
}

void Lines::require_ascii(std::string_view word) const {
    if (std::all_of(word.begin(), word.end(), [](unsigned char letter) { return letter < 0x80; })) return;
    fail(in_quotes(word) + " has a character outside ASCII, such as a no-break space or a typeset minus");
}

void Lines::fail(const std::string& cause) const {
    const char* hint = rest_.empty() ? " (the last; is the file truncated?): " : ": ";
    refuse("line " + std::to_string(line_number_) + hint + cause);
}

std::optional<double> parse_number(std::string_view word) {
    double value = 0;
    // libc++ has std::from_chars for a double only from version 20.
    if (parse(word, [&](auto first, auto last) { return fast_float::from_chars(first, last, value); })) return value;
    // Old Microsoft libraries print 1.#QNAN, -1.#IND and 1.#INF.
    if (word.find(".#") != std::string_view::npos) return std::numeric_limits<double>::quiet_NaN();
    return std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
    std::int64_t value = 0;
    const auto from_chars = [&](auto first, auto last) { return std::from_chars(first, last, value); };
    return parse(word, from_chars) ? std::optional(value) : std::nullopt;
}

float narrowed(double number) {
    const bool is_too_large = std::abs(number) > std::numeric_limits<float>::max();
    return is_too_large ? std::numeric_limits<float>::infinity() : static_cast<float>(number);
}

void require_text(std::string_view text, const std::string& format) {
    const std::string_view body = text.substr(0, text.find_last_not_of(std::string_view("\0 \t\r\n", 5)) + 1);
    if (body.find('\0') != std::string_view::npos)
        refuse("is not " + format + " text: it holds binary data, or is UTF-16");
}

}  // namespace sunder::io::detail
