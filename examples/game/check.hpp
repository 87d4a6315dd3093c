// Sunder returns its errors. This game expects none, so it throws them up to `main`.
#pragma once

#include <sunder/result.hpp>

#include <stdexcept>
#include <utility>

inline void check(const sunder::Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
}

template <class T>
T check(sunder::Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}
