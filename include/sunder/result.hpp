// How a call that can fail answers. Sunder throws nothing, and a hook that it calls must throw nothing either.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace sunder {

/// Later releases may add more.
enum class ErrorCode : std::uint8_t {
    invalid_input,   ///< A mesh, a cell, a blow or stored bytes are malformed.
    invalid_option,  ///< A dial is out of its range.
    unknown_id,      ///< An id names nothing.
    limit_exceeded,  ///< The job is past a documented limit.
    canceled,        ///< The caller asked to stop.
    unsupported,     ///< The input is valid, but of a kind or version that Sunder does not read.
    file_access,     ///< A file could not be read or written.
    retired_id,      ///< An id names something that is gone: replaced or released.
    over_budget,     ///< A body would have more fragments than its budget.
    mismatch,        ///< An edit or a snapshot is sound, but belongs to another asset or body.
    out_of_memory,   ///< The memory resource ran dry. See `Services::memory`.
};

struct Error {
    ErrorCode code = ErrorCode::invalid_input;
    std::string message;  ///< One line that names the cause and, where there is one, the remedy.
};

namespace detail {

/// A message may quote a name from a model or a script, which may hold anything.
inline Error on_one_line(Error error) {
    for (char& letter : error.message) {
        if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7F') letter = '?';
    }
    return error;
}

}  // namespace detail

/// A value, or the error that prevented it. Test it before you take either.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(detail::on_one_line(std::move(error))) {}

    explicit operator bool() const { return value_.has_value(); }

    T& operator*() & { return *value_; }
    const T& operator*() const& { return *value_; }
    T operator*() && { return *std::move(value_); }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }

    const Error& error() const { return error_; }

private:
    std::optional<T> value_;
    Error error_;
};

/// Success, or an error.
class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Error error) : error_(detail::on_one_line(std::move(error))), failed_(true) {}

    explicit operator bool() const { return !failed_; }

    const Error& error() const { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

}  // namespace sunder
