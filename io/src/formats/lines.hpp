// The lines, words and numbers of a text format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::io::detail {

/// Steps through the lines that hold a word. They may end in LF, CRLF or CR.
class Lines {
public:
    /// Skips a UTF-8 byte-order mark and refuses UTF-16. The text must outlive this.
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
    float coordinate(std::string_view word) const;

    std::int64_t integer(std::string_view word) const;

    /// Refuses the file, naming the present line.
    [[noreturn]] void fail(const std::string& cause) const;

private:
    void append_line();

    std::string_view rest_;
    std::vector<std::string_view> words_;
    std::size_t line_number_ = 0;
};

/// Appends a space and the shortest spelling of the number. Assimp misreads some others, such as ".5".
void append_number(std::string& text, float number);

/// Refuses a file that has a NUL byte where `format` should have text.
void require_text(std::string_view text, const std::string& format);

}  // namespace sunder::io::detail
