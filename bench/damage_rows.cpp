// The time of blows and live cuts, and of loading.
#include "bench/baselines.hpp"
#include "bench/row.hpp"
#include "bench/workloads.hpp"
#include "math/portable.hpp"
#include "math/vec.hpp"
#include "script/shapes.hpp"
#include "script/stopwatch.hpp"

#include <sunder/body.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <optional>
#include <random>

namespace sunder::bench {
namespace {

Asset bake_box(Vec3 half_extents, const BakeOptions& options) {
    const script::Shape box = script::box_shape({}, half_extents);
    return value_of(bake({.positions = box.positions, .indices = box.indices}, options));
}

/// Unit cubes about the origin. Each count is even, so that the cubes' corners are at whole numbers.
Asset bake_grid(int columns, int rows, int layers) {
    const auto place = [](int index, int count) { return static_cast<float>(2 * index + 1 - count) / 2; };
    BakeOptions options{.pieces = 1};
    for (int cube = 0; cube < columns * rows * layers; ++cube) {
        const Vec3 center{place(cube % columns, columns), place(cube / columns % rows, rows),
                          place(cube / columns / rows, layers)};
        options.cells.push_back(Cell::from_box(center, {0.5F, 0.5F, 0.5F}));
    }
    return bake_box({place(columns, columns) - 0.5F, place(rows, rows) - 0.5F, place(layers, layers) - 0.5F}, options);
}

enum class Caches : std::uint8_t { warm, cold };

/// As a frame of other work would.
void flush_caches() {
    static std::vector<std::uint64_t> ballast(std::size_t{8} << 20U);
    for (std::uint64_t& word : ballast) {
        ++word;
    }
}

/// Eight blasts on a new body, `offset` from its middle on every axis, each of which frees eight cubes by breaking
/// their 36 bonds. The first lets the body size its arrays, and the time is the mean of the others.
///
/// Left to themselves the caches would hold all of a small body and none of a large one, so they are set alike.
Work hit_work(const Asset& grid, float offset, Caches caches) {
    return [=] {
        Body body(grid);
        Body twin(grid);
        Outcome outcome;
        double milliseconds = 0;
        for (unsigned hit = 0; hit < 8; ++hit) {
            const auto along = [&](unsigned bit) { return (hit & bit) != 0 ? offset : -offset; };
            const Blast blast{{along(1), along(2), along(4)}, 1.3F, 1.3F};
            if (caches == Caches::cold) {
                flush_caches();
            } else {
                require(twin.strike(twin.standing(), blast, outcome));
                require(body.resolve(body.standing(), blast, outcome.edit));
            }
            const script::Stopwatch stopwatch;
            require(body.strike(body.standing(), blast, outcome));
            if (hit > 0) milliseconds += stopwatch.milliseconds() / 7;
            if (outcome.broken.size() != 36 || outcome.detached.size() != 8)
                throw std::runtime_error("a hit went amiss");
        }
        return Sample{milliseconds, body.digest()};
    };
}

Figures hit(Caches caches) {
    const Work large = hit_work(bake_grid(50, 50, 40), 12, caches);
    const Figures times = best_times(large, hit_work(bake_grid(10, 10, 10), 2, caches), 20);
    return {1000 * times.ours, 1000 * times.baseline};
}

/// A cut, with the meshes of the fragments that it makes and of its ejecta.
class Shooter {
public:
    explicit Shooter(const Asset& asset) : body_(asset) {}

    double time(const Cut& cut) {
        const script::Stopwatch stopwatch;
        require(body_.cut(body_.standing(), cut, outcome_));
        const std::vector<FragmentChange>& created = outcome_.fragments.created;
        meshes_.resize(std::max(meshes_.size(), created.size()));
        for (std::size_t i = 0; i < created.size(); ++i) {
            require(body_.mesh(created[i].id, meshes_[i], {created[i].form}));
        }
        outcome_.ejecta.plugs();
        return stopwatch.milliseconds();
    }

    /// Throws unless the last cut was a bore that went right through, and left closed meshes.
    void check() const {
        if (!outcome_.entry || !outcome_.exit) throw std::runtime_error("a bore did not go through");
        const auto is_closed = [](const Mesh& mesh) { return value_of(audit(mesh)).closed; };
        const auto is_closed_plug = [&](const Plug& plug) { return is_closed(plug.mesh); };
        if (!std::all_of(meshes_.begin(), meshes_.end(), is_closed) ||
            !std::all_of(outcome_.ejecta.begin(), outcome_.ejecta.end(), is_closed_plug)) {
            throw std::runtime_error("a bore left a mesh open");
        }
    }

    void start_again() { body_ = Body(body_.asset()); }
    std::uint64_t digest() const { return body_.digest(); }

private:
    Body body_;
    Outcome outcome_;
    std::vector<Mesh> meshes_;
};

/// From directions even over the sphere, through a point of the solid. The direction matters to manifold-3d, which is
/// several times quicker along an axis.
std::vector<Bore> bores_through(Vec3 point, float reach, float radius) {
    std::array<Vec3, 16> directions;
    detail::spread_over_sphere(directions);
    std::vector<Bore> bores;
    for (const Vec3 direction : directions) {
        using detail::operator*;
        using detail::operator+;
        bores.push_back({.from = point + direction * -reach, .to = point + direction * reach, .radius = radius});
    }
    return bores;
}

/// Each bore is the first in its body.
Figures bore() {
    script::Subject spot = shared_subject("props/spot.obj", 32);
    spot.options.ejecta_soften = flesh().ejecta_soften;  // Rounded plugs are the dearer kind.
    const std::vector<Bore> bores = bores_through({0, 0, 0.2F}, 1.3F, 0.035F);
    const auto shooter = std::make_shared<Shooter>(value_of(bake(spot.parts, spot.options)));
    Figures mean;
    for (const Bore& shot : bores) {
        const Work work = [&] {
            shooter->start_again();
            const double milliseconds = shooter->time(shot);
            shooter->check();
            return Sample{milliseconds, shooter->digest()};
        };
        const Figures best =
            best_of_turns([&] { return best_time(work, 50); }, [&] { return manifold_bore_time(spot, shot, 10); });
        mean.ours += best.ours / static_cast<double>(bores.size());
        mean.baseline += best.baseline / static_cast<double>(bores.size());
    }
    return mean;
}

Asset bake_plank() {
    return bake_box({1, 0.15F, 0.02F}, {.ejecta_soften = flesh().ejecta_soften});
}

/// A 9 mm round, anywhere on the plank.
Bore shot_at_plank(std::mt19937& random) {
    const auto within = [&](float half) { return half * (static_cast<float>(random() % 2001) / 1000 - 1); };
    const float x = within(0.98F);
    const float y = within(0.13F);
    return {.from = {x, y, 0.1F}, .to = {x, y, -0.1F}, .radius = 0.0045F};
}

/// The mean time of the eleven bores around the `count`th, of 9 mm rounds all over a plank 2 m long.
Work plank_work(const Asset& plank, int count, std::uint32_t seed) {
    return [plank, count, seed] {
        std::mt19937 random(seed);
        Shooter shooter(plank);
        double milliseconds = 0;
        for (int shot = 1; shot <= count + 5; ++shot) {
            const double time = shooter.time(shot_at_plank(random));
            if (shot < count - 5) continue;
            milliseconds += time / 11;
            shooter.check();
        }
        return Sample{milliseconds, shooter.digest()};
    };
}

/// A bore's time follows how many fragments it happens to cross, from one to six, so one plank is too small a sample.
Figures late_bore() {
    const Asset plank = bake_plank();
    constexpr std::uint32_t planks = 10;
    Figures mean;
    for (std::uint32_t seed = 1; seed <= planks; ++seed) {
        const Figures best = best_times(plank_work(plank, 300, seed), plank_work(plank, 10, seed), 15);
        mean.ours += best.ours / planks;
        mean.baseline += best.baseline / planks;
    }
    return mean;
}

/// `make` gives an asset.
template <class Make>
Work asset_work(Make make) {
    return [make] {
        const script::Stopwatch stopwatch;
        const Asset asset = value_of(make());
        const double milliseconds = stopwatch.milliseconds();
        return Sample{milliseconds, asset.digest()};
    };
}

Figures load() {
    const script::Subject spot = shared_subject("props/spot.obj", 32);
    std::vector<std::byte> bytes;
    require(value_of(bake(spot.parts, spot.options)).save(bytes));
    return best_times_of_twins(asset_work([&] { return Asset::load(bytes); }),
                               asset_work([&] { return bake(spot.parts, spot.options); }), 50);
}

void shoot_all_over(Body& plank, int count, std::uint32_t seed) {
    std::mt19937 random(seed);
    Outcome outcome;
    for (int shot = 0; shot < count; ++shot) {
        require(plank.cut(plank.standing(), shot_at_plank(random), outcome));
    }
}

/// The plank after 300 bores. Each repeat starts from a new body, whose hulls are still to be fitted.
std::string describe_snapshot() {
    const Asset plank = bake_plank();
    std::array<double, 3> best{};
    best.fill(std::numeric_limits<double>::max());
    std::vector<std::byte> bytes;
    std::uint32_t fragment_count = 0;
    for (std::uint32_t repeat = 0; repeat < 20; ++repeat) {
        const auto timed = [&](double& milliseconds, const auto& work) {
            const script::Stopwatch stopwatch;
            work();
            milliseconds = std::min(milliseconds, stopwatch.milliseconds());
        };
        Body body(plank);
        timed(best[0], [&] { shoot_all_over(body, 300, 1); });
        timed(best[1], [&] { body.snapshot(bytes); });
        std::optional<Body> restored;
        timed(best[2], [&] { restored = value_of(Body::restore(plank, bytes)); });
        if (restored->digest() != body.digest()) throw std::runtime_error("the restored body is another");
        fragment_count = body.fragment_count();
    }
    return fmt::format("{} fragments, cut in {:.3g} ms: {} KB, taken in {:.3g} ms and restored in {:.3g} ms",
                       fragment_count, best[0], bytes.size() / 1000, best[1], best[2]);
}

}  // namespace

std::vector<Row> damage_rows() {
    return {
        {"hit/warm", "36 bonds, 100,000 cubes", "1,000 cubes", "us", Ratio::cost, 2, 1,
         [] { return hit(Caches::warm); }},
        {"hit/cold", "36 bonds, 100,000 cubes", "1,000 cubes", "us", Ratio::cost, 2, 1,
         [] { return hit(Caches::cold); }},
        {"bore/spot", "a bore through Spot", "manifold-3d", "ms", Ratio::speedup, 30, 200, bore},
        {"bore/plank", "the 300th bore in a plank", "the 10th", "ms", Ratio::cost, 2, 1, late_bore},
        {"load", "loading Spot's asset", "baking it", "ms", Ratio::speedup, 5, 50, load},
        {.name = "snapshot", .describe = describe_snapshot},
    };
}

}  // namespace sunder::bench
