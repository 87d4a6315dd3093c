#include "formats/checks.hpp"
#include "formats/lines.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>

namespace sunder::io::detail {
namespace {

struct Keyword {
    std::string_view name;
    std::size_t numbers = 0;  ///< 0 for a texture map.
};

/// Those that have a place in a glTF material.
constexpr auto keywords = std::to_array<Keyword>({
    {"Kd", 3},
    {"Ke", 3},
    {"Ns", 1},
    {"d", 1},
    {"Tr", 1},
    {"map_Kd"},
    {"map_Ke"},
    {"map_d"},
    {"map_bump"},
    {"bump"},
    {"norm"},
    {"map_Kn"},
});

const Keyword* find_keyword(const std::string& lower_case_word) {
    for (const Keyword& keyword : keywords) {
        if (lower_case(keyword.name) == lower_case_word) return &keyword;
    }
    return nullptr;
}

/// One number stands for all three of a colour.
std::string check_numbers(const Lines& lines, const Keyword& keyword) {
    const auto& words = lines.words();
    if (words.size() != 2 && words.size() != keyword.numbers + 1) lines.fail("it has the wrong count of numbers");
    std::string text;
    for (std::size_t i = 1; i <= keyword.numbers; ++i) {
        append_number(text, static_cast<float>(lines.number(words[std::min(i, words.size() - 1)])));
    }
    return text;
}

/// Options come before the file's name, which may have spaces. Of those, only clamping is kept.
std::string check_map(const Lines& lines, const std::string& library, Reading& reading) {
    const auto& words = lines.words();
    const auto is_number = [](std::string_view word) {
        return word.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
    };
    std::string text;
    std::size_t at = 1;
    while (at + 2 < words.size() && words[at].starts_with('-')) {
        const std::string_view option = words[at++];
        if (option == "-clamp" && words[at] == "on") text += " -clamp on";
        do {
            if ((option == "-s" && lines.number(words[at]) != 1) || (option == "-o" && lines.number(words[at]) != 0)) {
                reading.warn("the texture scales and offsets in " + in_quotes(library) + " are not applied");
            }
            ++at;
        } while (at + 1 < words.size() && is_number(words[at]));
    }
    if (at == words.size() || words[at].starts_with('-')) lines.fail("it names no texture");
    return text + ' ' + lines.joined(at);
}

}  // namespace

std::string check_mtl(ByteView file, const std::string& name, Reading& reading) {
    Lines lines(as_text(file));
    require_text(as_text(file), "MTL");
    std::string text;
    while (lines.next_statement()) {
        const std::string word = lower_case(lines.words()[0]);
        if (word == "newmtl") text += "newmtl " + lines.joined(1).substr(0, longest_name) + '\n';
        const Keyword* keyword = find_keyword(word);
        try {
            lines.require_ascii(lines.words()[0]);
            if (keyword == nullptr) continue;
            if (text.empty()) lines.fail("it comes before any material");
            const std::string rest =
                keyword->numbers > 0 ? check_numbers(lines, *keyword) : check_map(lines, name, reading);
            text += std::string(keyword->name) + rest + '\n';
        } catch (const Refusal& refusal) {
            reading.warn("a line of " + in_quotes(name) + " is left out: " + refusal.what());
        }
    }
    return text;
}

}  // namespace sunder::io::detail
