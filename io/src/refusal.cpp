#include "refusal.hpp"

#include <algorithm>
#include <new>

namespace sunder::io::detail {
namespace {

bool is_control(char letter) {
    return static_cast<unsigned char>(letter) < ' ' || letter == '\x7F';
}

Error error_about(const std::filesystem::path& path, ErrorCode code, std::string_view cause) {
    std::string name = path.string();
    std::replace_if(name.begin(), name.end(), is_control, '?');
    return {code, name + ": " + one_line(cause)};
}

}  // namespace

void refuse(const std::string& cause, ErrorCode code) {
    throw Refusal(code, cause);
}

Error current_error(const std::filesystem::path& path) {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return error_about(path, refusal.code(), refusal.what());
    } catch (const std::bad_alloc&) {
        return error_about(path, ErrorCode::limit_exceeded, "there is not enough memory");
    } catch (const std::filesystem::filesystem_error& error) {
        return error_about(path, ErrorCode::file_access, error.code().message());
    } catch (const std::exception& error) {
        return error_about(path, ErrorCode::invalid_input, std::string("is malformed: ") + error.what());
    } catch (...) {
        return error_about(path, ErrorCode::invalid_input, "is malformed");
    }
}

std::string one_line(std::string_view text) {
    std::string line;
    for (const char letter : text) {
        if (letter != ' ' && !is_control(letter)) {
            line += letter;
        } else if (!line.empty() && line.back() != ' ') {
            line += ' ';
        }
    }
    if (line.ends_with(' ')) line.pop_back();
    return line;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 160;
    return '"' + one_line(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

}  // namespace sunder::io::detail
