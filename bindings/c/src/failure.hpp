// Inside the C API a failure is thrown, and at its edge every exception becomes a status and a message.
#pragma once

#include <sunder/c/base.h>
#include <sunder/result.hpp>

#include <string>
#include <utility>

namespace sunder::c {

[[noreturn]] void fail(sunder_status status, const std::string& message);
[[noreturn]] void fail(const Error& error);

inline void check(const Status& status) {
    if (!status) fail(status.error());
}

template <class T>
T value_of(Result<T> result) {
    if (!result) fail(result.error());
    return *std::move(result);
}

/// Call it in a `catch`. It keeps the message for `sunder_last_error`.
sunder_status status_of_exception() noexcept;

template <class Work>
sunder_status guarded(const Work& work) noexcept {
    try {
        work();
        return SUNDER_OK;
    } catch (...) {
        return status_of_exception();
    }
}

}  // namespace sunder::c
