// The subjects that the benchmarks bake, and the bake as work to be timed.
#pragma once

#include "bench/timing.hpp"
#include "script/pieces.hpp"
#include "script/subjects.hpp"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace sunder::bench {

/// The value, or an exception with the error's message.
template <class T>
T value_of(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}

inline void require(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
}

/// A file under ../shared. Throws `Skipped` if it is not there.
std::filesystem::path shared_file(const std::string& name);

/// A file under ../shared/models, with the options that `sunder shatter --pieces N` gives it.
script::Subject shared_subject(const std::string& name, std::uint32_t pieces);

script::Subject builtin(std::string_view name, std::uint32_t pieces);

/// A lumpy ring of about `triangles` triangles, the same shape at every count, to be baked to 32 pieces.
script::Subject ring_subject(std::uint32_t triangles);

/// Throws unless there are as many pieces as were asked for, and each passes the audit.
void check_pieces(const script::Subject& subject, const script::Shattered& shattered);

/// What `ms.bake` times.
Work bake_work(script::Subject subject, Services services = {});

}  // namespace sunder::bench
