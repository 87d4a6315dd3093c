// The vector kernels beside their scalar twins, on the vertices of a mesh about as large as a game's prop.
#include "bench/row.hpp"
#include "bench/workloads.hpp"
#include "blood/checked_options.hpp"
#include "blood/landing.hpp"
#include "math/hash.hpp"
#include "math/kernels.hpp"
#include "script/stopwatch.hpp"

#include <benchmark/benchmark.h>

namespace sunder::bench {
namespace {

using detail::Digest;
using detail::Index;
using detail::Plane;

constexpr int kernel_repeats = 50;

struct Inputs {
    std::vector<Vec3> points;
    std::vector<Vec3> directions;  ///< As many as the search for concave places uses.
    std::vector<Plane> planes;     ///< One for each direction.
};

Inputs make_inputs() {
    const script::Subject ring = ring_subject(8010);
    Inputs inputs;
    inputs.points = Cell::from_points(ring.parts.front().positions).points;
    for (std::uint32_t i = 0; i < 48; ++i) {
        inputs.directions.push_back(detail::hash_direction(i));
        inputs.planes.push_back({inputs.directions.back(), 0.25F});
    }
    return inputs;
}

/// The time of one call, as the mean of enough calls for the clock to resolve.
template <class Call>
double time_call(const Call& call) {
    constexpr int calls = 20;
    const script::Stopwatch stopwatch;
    for (int i = 0; i < calls; ++i) {
        call();
        benchmark::ClobberMemory();
    }
    return stopwatch.milliseconds() / calls;
}

Sample time_classify(const Inputs& inputs, decltype(&detail::classify) kernel) {
    std::vector<detail::Sides> sides(inputs.points.size());
    detail::Sides seen = 0;
    const double milliseconds = time_call([&] { seen = kernel(inputs.points, inputs.planes.front(), 1e-6F, sides); });
    Digest digest;
    digest.add(seen);
    digest.add_all(sides);
    return {milliseconds, digest.value()};
}

Sample time_bounds(const Inputs& inputs, decltype(&detail::bounds) kernel) {
    detail::Aabb box;
    const double milliseconds = time_call([&] { box = kernel(inputs.points); });
    Digest digest;
    digest.add(box.low, box.high);
    return {milliseconds, digest.value()};
}

Sample time_supports(const Inputs& inputs, decltype(&detail::support_points) kernel) {
    std::vector<Index> supports(inputs.directions.size());
    const double milliseconds = time_call([&] { kernel(inputs.points, inputs.directions, supports); });
    Digest digest;
    digest.add_all(supports);
    return {milliseconds, digest.value()};
}

Sample time_farthest(const Inputs& inputs, decltype(&detail::farthest_planes) kernel) {
    std::vector<Index> farthest(inputs.points.size());
    std::vector<float> distances(inputs.points.size());
    const double milliseconds = time_call([&] { kernel(inputs.points, inputs.planes, farthest, distances); });
    Digest digest;
    digest.add_all(farthest);
    digest.add_all(distances);
    return {milliseconds, digest.value()};
}

Sample time_droplets(const Inputs& /*inputs*/, decltype(&detail::land_on_floor) kernel) {
    const Spray spray = spray_from({.at = {0, 1.4F, 0}, .normal = {1, 0.2F, 0.3F}, .area = 1}, 0);
    const detail::Nozzle nozzle(spray, detail::in_range({}));
    const detail::Floor floor(nozzle, {.normal = {0, 1, 0}});
    std::vector<Stain> stains(spray.count);
    std::size_t landed = 0;
    const double milliseconds = time_call([&] { landed = kernel(nozzle, floor, stains); });
    if (landed != stains.size()) throw std::runtime_error("some drops did not land");
    Digest digest;
    for (const Stain& stain : stains) {
        digest.add(stain.at, stain.normal, stain.along, stain.radius, stain.aspect, stain.tick, stain.seed);
    }
    return {milliseconds, digest.value()};
}

template <class Kernel>
Row kernel_row(const std::string& name, const std::string& work, Sample (*time)(const Inputs&, Kernel), Kernel vector,
               Kernel scalar) {
    const auto measure = [=] {
        const Inputs inputs = make_inputs();
        const Figures milliseconds = best_times_of_twins([&] { return time(inputs, vector); },
                                                         [&] { return time(inputs, scalar); }, kernel_repeats);
        return Figures{1000 * milliseconds.ours, 1000 * milliseconds.baseline};
    };
    return {"kernel/" + name, work, "its scalar twin", "us", Ratio::speedup, 2, 5, measure};
}

}  // namespace

std::vector<Row> kernel_rows() {
    namespace scalar = detail::scalar;
    return {
        kernel_row("classify", "4,000 points, one plane", time_classify, detail::classify, scalar::classify),
        kernel_row("bounds", "4,000 points", time_bounds, detail::bounds, scalar::bounds),
        kernel_row("supports", "4,000 points, 48 axes", time_supports, detail::support_points, scalar::support_points),
        kernel_row("farthest", "4,000 points, 48 planes", time_farthest, detail::farthest_planes,
                   scalar::farthest_planes),
        kernel_row("droplets", "512 drops to their stains", time_droplets, detail::land_on_floor,
                   scalar::land_on_floor),
    };
}

}  // namespace sunder::bench
