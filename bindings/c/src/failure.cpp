#include "failure.hpp"

#include <array>
#include <new>
#include <stdexcept>
#include <string_view>

namespace sunder::c {
namespace {

struct Failure : std::runtime_error {
    Failure(sunder_status code, const std::string& message) : std::runtime_error(message), status(code) {}

    sunder_status status;
};

/// It has a fixed size, so that running out of memory can be reported.
thread_local std::array<char, 1024> last_error{};

bool continues_a_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

sunder_status remember(sunder_status status, std::string_view message) {
    std::size_t length = message.copy(last_error.data(), last_error.size() - 1);
    while (length > 0 && length < message.size() && continues_a_character(message[length])) {
        --length;
    }
    last_error[length] = '\0';
    return status;
}

sunder_status status_of(ErrorCode code) {
    switch (code) {
        case ErrorCode::invalid_input:
            return SUNDER_INVALID_INPUT;
        case ErrorCode::invalid_option:
            return SUNDER_INVALID_OPTION;
        case ErrorCode::unknown_id:
            return SUNDER_UNKNOWN_ID;
        case ErrorCode::limit_exceeded:
            return SUNDER_LIMIT_EXCEEDED;
        case ErrorCode::canceled:
            return SUNDER_CANCELED;
        case ErrorCode::unsupported:
            return SUNDER_UNSUPPORTED;
        case ErrorCode::retired_id:
            return SUNDER_RETIRED_ID;
        case ErrorCode::over_budget:
            return SUNDER_OVER_BUDGET;
        case ErrorCode::mismatch:
            return SUNDER_MISMATCH;
        case ErrorCode::out_of_memory:
            return SUNDER_OUT_OF_MEMORY;
        case ErrorCode::file_access:
            break;
    }
    return SUNDER_FAILED;
}

}  // namespace

void fail(sunder_status status, const std::string& message) {
    throw Failure(status, message);
}

void fail(const Error& error) {
    fail(status_of(error.code), error.message);
}

sunder_status status_of_exception() noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        return remember(failure.status, failure.what());
    } catch (const std::bad_alloc&) {
        return remember(SUNDER_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& exception) {
        return remember(SUNDER_FAILED, exception.what());
    } catch (...) {
        return remember(SUNDER_FAILED, "a callback threw an exception");
    }
}

}  // namespace sunder::c

const char* sunder_last_error(void) {
    return sunder::c::last_error.data();
}
