// The time to find fracture modes, and of one impact.
#include "bench/row.hpp"
#include "bench/workloads.hpp"
#include "math/hash.hpp"
#include "script/stopwatch.hpp"

#include <sunder/body.hpp>

namespace sunder::bench {
namespace {

/// A solid ring, whose fragments have about ten bonds each.
Asset bake_ring(std::uint32_t pieces) {
    const script::Subject ring = ring_subject(5000);
    return value_of(bake(ring.parts, {.pieces = pieces}));
}

Work modes_work(const Asset& asset) {
    return [asset] {
        const script::Stopwatch stopwatch;
        const Asset found = value_of(bake_modes(asset));
        const double milliseconds = stopwatch.milliseconds();
        if (found.modes()->modes.size() != 8) throw std::runtime_error("there are not eight modes");
        detail::Digest digest;
        for (const Mode& mode : found.modes()->modes) {
            digest.add_all(mode.values);
        }
        return Sample{milliseconds, digest.value()};
    };
}

Work impact_work(const Asset& plain) {
    const Asset asset = value_of(bake_modes(plain));
    const float impulse = value_of(least_impulse(*asset.modes(), 0, 4));
    const Impact impact{asset.fragment(asset.mode_cells()[0])->cell_center, impulse};
    return [asset, impact, outcome = Outcome()]() mutable {
        Body body(asset);
        const script::Stopwatch stopwatch;
        require(body.strike(body.standing(), impact, outcome));
        const double milliseconds = stopwatch.milliseconds();
        if (body.island_count() < 4) throw std::runtime_error("the impact left too few pieces");
        return Sample{milliseconds, body.digest()};
    };
}

Figures modes() {
    return best_times(modes_work(bake_ring(2000)), modes_work(bake_ring(200)), 3);
}

Figures impact() {
    const Figures times = best_times(impact_work(bake_ring(2000)), impact_work(bake_ring(200)), 100);
    return {1000 * times.ours, 1000 * times.baseline};
}

}  // namespace

std::vector<Row> mode_rows() {
    return {
        {"modes/find", "8 modes on 2,000 cells", "200 cells", "ms", Ratio::cost, 40, 12, modes},
        {"modes/impact", "an impact on 2,000 cells", "200 cells", "us", Ratio::cost, 13, 10, impact},
    };
}

}  // namespace sunder::bench
