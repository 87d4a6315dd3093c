#include "common/terminal.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstddef>
#include <cstdio>

namespace sunder::app {
namespace {

/// The length in bytes of the control character with which valid UTF-8 starts, or 0. UTF-8 sorts as its characters do.
std::size_t control_length(std::string_view text) {
    const auto starts_within = [text](std::string_view first, std::string_view last) {
        const std::string_view start = text.substr(0, first.size());
        return start >= first && start <= last;
    };
    if (text < " " || text.front() == '\x7F') return 1;
    if (starts_within("\xC2\x80", "\xC2\x9F")) return 2;
    const bool breaks_or_reorders = starts_within("\xE2\x80\xA8", "\xE2\x80\xAE");  // NOLINT(misc-misleading-*)
    const bool isolates = starts_within("\xE2\x81\xA6", "\xE2\x81\xA9");            // NOLINT(misc-misleading-*)
    return breaks_or_reorders || isolates ? 3 : 0;
}

void write_line(std::FILE* stream, const std::string& text) {
    std::fputs((text + '\n').c_str(), stream);
}

}  // namespace

std::string json_text(const Json& value) {
    // Bytes that are not UTF-8 become U+FFFD.
    return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string diagnostic_text(std::string_view message) {
    return "sunder: " + plain_text(message);
}

std::string plain_text(std::string_view text) {
    const auto valid = Json::parse(json_text(text)).get<std::string>();
    std::string plain;
    for (std::size_t at = 0; at < valid.size();) {
        const std::size_t control = control_length(std::string_view(valid).substr(at));
        plain += control > 0 ? '?' : valid[at];
        at += control > 0 ? control : 1;
    }
    return plain;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string digest_text(std::uint64_t digest) {
    return fmt::format("{:016x}", digest);
}

void print_line(std::string_view text) {
    write_line(stdout, plain_text(text));
}

void print_json(const Json& report) {
    write_line(stdout, json_text(report));
}

void print_diagnostic(std::string_view message) {
    // Keeps the two streams in order where they share a pipe.
    std::fflush(stdout);
    write_line(stderr, diagnostic_text(message));
}

void print_failure(std::string_view message, bool json) {
    print_diagnostic(message);
    if (json) print_json({{"error", message}});
}

}  // namespace sunder::app
