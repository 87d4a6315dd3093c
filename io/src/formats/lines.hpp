// The lines, words and numbers of a text format.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::io::detail {

/// A longer name is cut to this.
inline constexpr std::size_t longest_name = 500;

/// Steps through the lines that hold a word. They may end in LF, CRLF or CR.
class Lines {
public:
    /// Skips UTF-8 byte-order marks and refuses UTF-16. The text must outlive this.
    explicit Lines(std::string_view text);

    /// Returns false at the end of the text.
    bool next();

    /// The same, for OBJ and MTL: a comment is dropped, and a line that ends in a backslash goes on in the next.
    bool next_statement();

    const std::vector<std::string_view>& words() const { return words_; }

    /// The words from `first` on, with a space between each two.
    std::string joined(std::size_t first) const;

    /// What follows the present line.
    std::string_view rest() const { return rest_; }

    /// Refuses a word that is not wholly a number, naming a decimal comma as such. NaN and infinity pass.
    double number(std::string_view word) const;

    /// Also refuses what a float cannot hold as a finite number.
    double coordinate(std::string_view word) const;

    std::int64_t integer(std::string_view word) const;

    /// For a keyword or a number, which may look right and yet hold a character that cannot be seen.
    void require_ascii(std::string_view word) const;

    /// Refuses the file, naming the present line.
    [[noreturn]] void fail(const std::string& cause) const;

private:
    void skip_byte_order_marks();
    void append_line();

    std::string_view rest_;
    std::vector<std::string_view> words_;
    std::size_t line_number_ = 0;
};

/// Whether `word` is `lower` in any letter case.
inline bool is_word(std::string_view word, std::string_view lower) {
    const auto is_same = [](char a, char b) { return a == b || (a >= 'A' && a <= 'Z' && a - 'A' + 'a' == b); };
    return std::equal(word.begin(), word.end(), lower.begin(), lower.end(), is_same);
}

// Each gives nothing unless the whole word is such a number. NaN and infinity are numbers.
std::optional<double> parse_number(std::string_view word);
std::optional<std::int64_t> parse_integer(std::string_view word);

/// Infinite if it is past a float's range.
float narrowed(double number);

/// Refuses a file that has a NUL byte where `format` should have text. ZBrush ends a file with one, which is allowed.
void require_text(std::string_view text, const std::string& format);

}  // namespace sunder::io::detail
