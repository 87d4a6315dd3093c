// The time of blows and live cuts, and of loading.
#include "bench/baselines.hpp"
#include "bench/row.hpp"
#include "bench/workloads.hpp"
#include "script/shapes.hpp"
#include "script/stopwatch.hpp"

#include <sunder/body.hpp>

#include <algorithm>
#include <memory>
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

/// Eight blasts on a new body, `offset` from its middle on every axis, each of which frees eight cubes by breaking
/// their 36 bonds. The first warms the body up, and the time is the mean of the others.
Work hit_work(const Asset& grid, float offset) {
    return [grid, offset] {
        Body body(grid);
        Outcome outcome;
        double milliseconds = 0;
        for (unsigned hit = 0; hit < 8; ++hit) {
            const auto along = [&](unsigned bit) { return (hit & bit) != 0 ? offset : -offset; };
            const script::Stopwatch stopwatch;
            require(body.strike(body.standing(), Blast{{along(1), along(2), along(4)}, 1.3F, 1.3F}, outcome));
            if (hit > 0) milliseconds += stopwatch.milliseconds() / 7;
            if (outcome.broken.size() != 36 || outcome.detached.size() != 8)
                throw std::runtime_error("a hit went amiss");
        }
        return Sample{milliseconds, body.digest()};
    };
}

Figures hit() {
    const Figures times = best_times(hit_work(bake_grid(50, 50, 40), 12), hit_work(bake_grid(10, 10, 10), 2), 30);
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

Figures bore() {
    const script::Subject spot = shared_subject("props/spot.obj", 32);
    const Bore through_flank{.from = {1, 0, 0.2F}, .to = {-1, 0, 0.2F}, .radius = 0.035F};
    const auto shooter = std::make_shared<Shooter>(value_of(bake(spot.parts, spot.options)));
    const Work work = [=] {
        shooter->start_again();
        const double milliseconds = shooter->time(through_flank);
        shooter->check();
        return Sample{milliseconds, shooter->digest()};
    };
    return {best_time(work, 200), manifold_bore_time(spot, through_flank, 40)};
}

/// The mean time of the eleven bores around the `count`th, of 9 mm rounds all over a plank 2 m long.
Work plank_work(const Asset& plank, int count) {
    return [plank, count] {
        std::mt19937 random(1);
        const auto within = [&](float half) { return half * (static_cast<float>(random() % 2001) / 1000 - 1); };
        Shooter shooter(plank);
        double milliseconds = 0;
        for (int shot = 1; shot <= count + 5; ++shot) {
            const float x = within(0.98F);
            const float y = within(0.13F);
            const double time = shooter.time(Bore{.from = {x, y, 0.1F}, .to = {x, y, -0.1F}, .radius = 0.0045F});
            if (shot < count - 5) continue;
            milliseconds += time / 11;
            shooter.check();
        }
        return Sample{milliseconds, shooter.digest()};
    };
}

Figures late_bore() {
    const Asset plank = bake_box({1, 0.15F, 0.02F}, {});
    return best_times(plank_work(plank, 300), plank_work(plank, 10), 15);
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

}  // namespace

std::vector<Row> damage_rows() {
    return {
        {"hit", "36 bonds, 100,000 cubes", "1,000 cubes", "us", Ratio::cost, 2, 1, hit},
        {"bore/spot", "a bore through Spot", "manifold-3d", "ms", Ratio::speedup, 30, 200, bore},
        {"bore/plank", "the 300th bore in a plank", "the 10th", "ms", Ratio::cost, 2, 1, late_bore},
        {"load", "loading Spot's asset", "baking it", "ms", Ratio::speedup, 5, 50, load},
    };
}

}  // namespace sunder::bench
