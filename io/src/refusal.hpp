// Inside this library a failure is thrown, as its dependencies do. The public functions turn it into an `Error`.
#pragma once

#include <sunder/result.hpp>

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sunder::io::detail {

class Refusal : public std::runtime_error {
public:
    Refusal(ErrorCode code, const std::string& cause) : std::runtime_error(cause), code_(code) {}

    ErrorCode code() const { return code_; }

private:
    ErrorCode code_;
};

/// Throws a `Refusal`. The cause does not repeat the file's path.
[[noreturn]] void refuse(const std::string& cause, ErrorCode code = ErrorCode::invalid_input);

/// The exception being handled, as one line that starts with `path`. Call it only from a catch block.
Error current_error(const std::filesystem::path& path);

/// The text with each run of spaces and control characters made one space, and none at either end.
std::string one_line(std::string_view text);

/// Text from a file, in quotes and cut to a length that suits a message.
std::string in_quotes(std::string_view text);

}  // namespace sunder::io::detail
