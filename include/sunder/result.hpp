// Error handling: `Result` and `Status`. Sunder throws nothing, and a hook that it calls must throw nothing either.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

#ifdef Status
#error "Xlib defines Status as a macro. Write `#undef Status` after its headers, and before Sunder's."
#endif

namespace sunder {

/// Later releases may add more.
enum class ErrorCode : std::uint8_t {
    invalid_input,   ///< A mesh, a cell, a blow or stored bytes are malformed.
    invalid_option,  ///< An option is out of its range.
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

/// Replaces control characters, since a message may quote a name from a model or a script, which may hold anything.
inline Error on_one_line(Error error) {
    for (char& letter : error.message) {
        if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7F') letter = '?';
    }
    return error;
}

[[noreturn]] inline void stop_for_lack_of_value(const Error& error) {
    std::fprintf(stderr, "sunder: the value of a failed Result was taken: %s\n", error.message.c_str());
    std::abort();
}

}  // namespace detail

/// A value, or the error that prevented it. Test it before you take either. Taking the value of one that failed prints
/// the error's message and aborts, in every kind of build.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(detail::on_one_line(std::move(error))) {}

    explicit operator bool() const { return value_.has_value(); }

    T& operator*() & { return value_of(*this); }
    const T& operator*() const& { return value_of(*this); }
    T operator*() && { return std::move(value_of(*this)); }
    T* operator->() { return &value_of(*this); }
    const T* operator->() const { return &value_of(*this); }

    const Error& error() const { return error_; }

private:
    template <class Self>
    static auto& value_of(Self& self) {
        if (!self.value_) detail::stop_for_lack_of_value(self.error_);
        return *self.value_;
    }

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
