// All that the commands print. Names come from models and paths, so nothing reaches a terminal unfiltered.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace sunder::app {

using Json = nlohmann::ordered_json;

/// Valid UTF-8 on one line, with a ? for each character that could control a terminal or reorder its text.
std::string plain_text(std::string_view text);

/// "1 bond", "2 bonds".
std::string counted(std::size_t count, std::string_view noun);
std::string digest_text(std::uint64_t digest);

/// What `print_json` and `print_diagnostic` print, less the line's end.
std::string json_text(const Json& value);
std::string diagnostic_text(std::string_view message);

/// One line on standard output.
void print_line(std::string_view text);

/// One line of ASCII on standard output.
void print_json(const Json& report);

/// An error or a warning: one line on standard error.
void print_diagnostic(std::string_view message);

/// The error that ends a command, and with `json` also the one object that standard output is promised.
void print_failure(std::string_view message, bool json);

}  // namespace sunder::app
