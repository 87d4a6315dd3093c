#include "common/units.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sunder::app {
namespace {

// Of the longest side. The largest is just under what a cube of 1 m measures in centimetres.
constexpr double least_likely_size = 0.003;
constexpr double most_likely_size = 99;
constexpr double most_likely_rigged_size = 50;

}  // namespace

std::optional<std::string> doubt_units(const BakeReport& report, bool has_rig, const script::BakeRequest& request) {
    if (request.gives("scale") && request.scale == 1) return std::nullopt;
    const Vec3 low = report.bounds_min;
    const Vec3 high = report.bounds_max;
    const double size = std::max({double{high.x} - low.x, double{high.y} - low.y, double{high.z} - low.z});
    const bool is_small = size < least_likely_size;
    if (!is_small && size <= (has_rig ? most_likely_rigged_size : most_likely_size)) return std::nullopt;

    const std::string doubt =
        fmt::format("it is {:.4g} across, which is very {} for a model in metres", size, is_small ? "small" : "large");
    if (request.scale != 1) return fmt::format("{}; is --scale {} right?", doubt, request.scale);
    const char* example = is_small ? "100" : "0.01 for centimetres or 0.001 for millimetres";
    return fmt::format("{}; masses and strengths need --scale, such as {}, or 1 if the size is right", doubt, example);
}

}  // namespace sunder::app
