// The text form of FBX: `Name: value, value { children }`, and `Name: *count { a: number, number }` for an array.
#include "fbx/records.hpp"
#include "formats/lines.hpp"
#include "refusal.hpp"

#include <algorithm>

namespace sunder::io::detail::fbx {
namespace {

/// Splits text into keys with their colons, braces, and values. Commas and comments are dropped.
class Tokens {
public:
    explicit Tokens(std::string_view text) : rest_(text) {}

    /// Empty at the end of the text.
    std::string_view next() {
        skip_gap();
        if (rest_.empty()) return {};
        std::size_t size = 1;
        if (rest_[0] == '"') {
            size = rest_.find('"', 1) + 1;
            if (size == 0) refuse("is truncated: a quote is never closed");
        } else if (!is_brace(rest_[0])) {
            while (size < rest_.size() && rest_[size - 1] != ':' && !ends_value(rest_[size])) {
                ++size;
            }
        }
        return take(size);
    }

    /// Up to the next closing brace, which is dropped.
    std::string_view rest_of_block() {
        const std::size_t end = rest_.find('}');
        if (end == std::string_view::npos) refuse_open_brace();
        return take(end + 1).substr(0, end);
    }

    [[noreturn]] static void refuse_open_brace() { refuse("is truncated: a brace is never closed"); }

private:
    static bool is_brace(char letter) { return letter == '{' || letter == '}'; }
    static bool is_gap(char letter) { return static_cast<unsigned char>(letter) <= ' ' || letter == ','; }
    static bool ends_value(char letter) { return is_gap(letter) || is_brace(letter) || letter == ';'; }

    std::string_view take(std::size_t size) {
        const std::string_view token = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return token;
    }

    void skip_gap() {
        while (!rest_.empty() && (is_gap(rest_[0]) || rest_[0] == ';')) {
            rest_.remove_prefix(rest_[0] == ';' ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
        }
    }

    std::string_view rest_;
};

/// Lines are counted only when there is a fault to place.
[[noreturn]] void refuse_at(std::string_view file, std::string_view token, const std::string& cause) {
    Lines lines(file);
    while (lines.rest().data() <= token.data() && lines.next()) {
    }
    lines.fail(cause);
}

Value value_of(std::string_view token) {
    if (token.starts_with('"')) return {token.substr(1, token.size() - 2)};
    if (const std::optional<std::int64_t> whole = parse_integer(token)) return whole_value(*whole);
    const std::optional<double> number = parse_number(token);
    return number ? real_value(*number) : Value{token};
}

class TextReader {
public:
    TextReader(std::string_view text, Budget budget) : text_(text), tokens_(text), budget_(budget) {}

    void read_children(Record& parent, std::uint64_t depth) {
        for (std::string_view token = tokens_.next(); token != "}" || depth == 0; token = tokens_.next()) {
            if (token.empty() && depth > 0) Tokens::refuse_open_brace();
            if (token.empty()) return;
            const bool is_key = token.ends_with(':');
            if (is_key || parent.children.empty()) {
                budget_.take(sizeof(Record));
                parent.children.push_back({is_key ? token.substr(0, token.size() - 1) : ""});
            }
            if (!is_key) read_token(token, parent.children.back(), depth);
        }
    }

private:
    void read_token(std::string_view token, Record& record, std::uint64_t depth) {
        if (token == "{") {
            check_nesting(depth + 1, "has records");
            read_children(record, depth + 1);
        } else if (token.starts_with('*') && record.values.empty()) {
            const std::int64_t count = parse_integer(token.substr(1)).value_or(-1);
            if (count < 0 || tokens_.next() != "{") refuse_at(text_, token, "a list is malformed");
            record.array = {.data = tokens_.rest_of_block(), .count = static_cast<std::uint64_t>(count), .file = text_};
        } else {
            budget_.take(sizeof(Value));
            record.values.push_back(value_of(token));
            if (record.name == "FBXVersion" && record.value().is_number) check_version(record.value().whole);
        }
    }

    std::string_view text_;
    Tokens tokens_;
    Budget budget_;  ///< A copy, since the records are gone once the model is read.
};

}  // namespace

RecordFile read_text_records(std::string_view text, Budget budget) {
    require_text(text, "FBX");
    RecordFile file{.is_text = true};
    TextReader(text, budget).read_children(file.root, 0);
    file.version = file.root.child("FBXHeaderExtension").child("FBXVersion").value().whole;
    if (file.version == 0) refuse("is not FBX: it has neither the binary header nor an FBXVersion");
    return file;
}

void decode_text_array(const Array& array, const TakeValue& take) {
    Tokens tokens(array.data);
    std::uint64_t held = 0;
    for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
        if (held == 0 && token == "a:") continue;
        const Value value = value_of(token);
        if (!value.is_number) refuse_at(array.file, token, in_quotes(token) + " is not a number");
        if (++held <= array.count) take(value);
    }
    if (held == array.count) return;
    refuse_at(array.file, array.data,
              "a list says " + std::to_string(array.count) + " numbers and holds " + std::to_string(held) +
                  (held > array.count ? "; has it a decimal comma?" : ""));
}

}  // namespace sunder::io::detail::fbx
