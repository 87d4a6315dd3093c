// In the viewer an error is thrown, to be shown in the window or to end the command.
#pragma once

#include <sunder/result.hpp>

#include <stdexcept>
#include <utility>

namespace sunder::app::view {

class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline void must(const Status& status) {
    if (!status) throw Failure(status.error().message);
}

template <class T>
T must(Result<T> result) {
    if (!result) throw Failure(result.error().message);
    return *std::move(result);
}

}  // namespace sunder::app::view
