// The time of whole shots, after much earlier damage. Each shot's time is its best of several plays of the same shots.
#include "bench/baselines.hpp"
#include "bench/row.hpp"
#include "bench/shooting.hpp"
#include "math/vec.hpp"
#include "script/script.hpp"
#include "script/stopwatch.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <optional>
#include <random>
#include <tuple>
#include <utility>

namespace sunder::bench {
namespace {

using namespace detail;

using Engine = std::unique_ptr<Physics> (*)();

constexpr Vec3 wall_size{3, 3, 0.25F};
constexpr float rifle_radius = 0.015F;
constexpr std::size_t late_shot = 600;
constexpr double never = std::numeric_limits<double>::max();

/// From -1 to 1.
float scatter(std::mt19937& random) {
    return static_cast<float>(random() % 20001) / 10000 - 1;
}

/// The kit's wall, scaled to `wall_size`, in 64 pieces. It is anchored on y = 0, about the y axis.
Asset bake_wall(BakeOptions options = stone(), float thickness = wall_size.z) {
    script::Subject wall = shared_subject("kit/wall.glb", 64);
    const BakeReport report = value_of(bake(wall.parts, wall.options)).report();
    const Vec3 size = report.bounds_max - report.bounds_min;
    const Vec3 foot = report.bounds_min + Vec3{size.x / 2, 0, size.z / 2};
    // It may lie along either axis.
    const bool lies_along_x = size.x > size.z;
    const auto placed = [&](Vec3 v) {
        const Vec3 unit{v.x / size.x, v.y / size.y, v.z / size.z};
        const Vec3 turned = lies_along_x ? unit : Vec3{unit.z, unit.y, -unit.x};
        return Vec3{turned.x * wall_size.x, turned.y * wall_size.y, turned.z * thickness};
    };
    for (Part& part : wall.parts) {
        for (std::size_t column = 0; column < 4; ++column) {
            float* const numbers = &part.transform[4 * column];
            const Vec3 moved = placed(Vec3{numbers[0], numbers[1], numbers[2]} - (column == 3 ? foot : Vec3{}));
            std::ranges::copy(std::array{moved.x, moved.y, moved.z}, numbers);
        }
    }
    options.pieces = 64;
    options.anchors = {{{-2, -1, -1}, {2, 0.01F, 1}}};
    return value_of(bake(wall.parts, options));
}

/// From a gun that is 10 m away, through a point of the wall's middle plane.
Bore shot_at(float x, float y, float radius) {
    const Vec3 at{x, y, 0};
    const Vec3 step = (at - Vec3{0, 1.6F, 10}) * 0.05F;
    return {.from = at - step, .to = at + step, .radius = radius};
}

/// Spread evenly over the wall. A longer list starts with a shorter one.
std::vector<Bore> rifle_shots(std::size_t count) {
    std::mt19937 random(1);
    std::vector<Bore> shots;
    while (shots.size() < count) {
        const float x = 1.45F * scatter(random);
        shots.push_back(shot_at(x, 1.5F + 1.45F * scatter(random), rifle_radius));
    }
    return shots;
}

template <class Shots>
std::vector<double> best_shot_times(const Asset& asset, const Shots& shots, Engine engine, int plays) {
    std::vector<double> best(shots.size(), never);
    for (int play = 0; play < plays; ++play) {
        Target target(Body(asset), engine());
        for (std::size_t shot = 0; shot < shots.size(); ++shot) {
            best[shot] = std::min(best[shot], target.shoot(shots[shot]));
        }
        target.check();
    }
    return best;
}

double median_of(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

/// A shot's time depends on how many fragments it happens to cross, so the median of this many around it stands for it.
constexpr std::ptrdiff_t window = 200;

double time_of_shot(const std::vector<double>& times, std::ptrdiff_t shot) {
    return median_of({times.begin() + shot - window / 2, times.begin() + shot + window / 2});
}

Figures against_manifold(Engine engine) {
    const std::vector<double> times = best_shot_times(bake_wall(), rifle_shots(late_shot + window / 2), engine, 5);
    return {time_of_shot(times, late_shot), manifold_late_bore_time(wall_size, rifle_shots(late_shot), 5)};
}

Figures much_later() {
    const std::vector<double> times =
        best_shot_times(bake_wall(), rifle_shots(4 * late_shot + window / 2), jolt_physics, 5);
    return {time_of_shot(times, 4 * late_shot), time_of_shot(times, late_shot)};
}

Figures slowest() {
    const std::vector<double> times = best_shot_times(bake_wall(), rifle_shots(late_shot), jolt_physics, 5);
    return {std::ranges::max(times), median_of(times)};
}

/// Those of `rifle_shots`, as 5.56 mm rounds and as bores of the same ends and radius. It gives the median of the last
/// third of each.
Figures bullets_against_bores(const Asset& wall, std::size_t count) {
    constexpr float round_radius = 0.00285F;
    std::vector<Harm> bullets;
    std::vector<Bore> bores = rifle_shots(count);
    for (Bore& bore : bores) {
        bullets.emplace_back(Bullet{bore.from, bore.to, round_radius, 1800});
        bore.radius = round_radius;
    }
    const auto time_of = [&](const auto& shots) {
        const std::vector<double> times = best_shot_times(wall, shots, jolt_physics, 5);
        return median_of({times.end() - std::ssize(times) / 3, times.end()});
    };
    return {time_of(bullets), time_of(bores)};
}

/// In materials that a round goes through, where it leaves more than a crater. Few shots are needed to bring glass
/// down.
std::string describe_bullets() {
    std::string text = "a bullet against a bore, in ms:";
    for (const auto& [name, options, thickness, count] : {std::tuple{"metal", metal(), 0.004F, late_shot},
                                                          {"plaster", plaster(), 0.1F, late_shot},
                                                          {"wood", wood(), 0.04F, late_shot},
                                                          {"glass", glass(), 0.006F, 6}}) {
        const auto [bullet, bore] = bullets_against_bores(bake_wall(options, thickness), count);
        text += fmt::format(" {} {:.2f} and {:.2f};", name, bullet, bore);
    }
    text.pop_back();
    return text;
}

/// The mean over 20 places, each on a copy of the wall.
std::string describe_explosions() {
    const Asset wall = bake_wall();
    Target shot(Body(wall), jolt_physics());
    for (const Bore& bore : rifle_shots(late_shot)) {
        shot.shoot(bore);
    }
    const auto time_on = [](const Body& body) {
        double sum = 0;
        for (const Bore& line : rifle_shots(20)) {
            Target target(body.clone(), jolt_physics());
            const Vec3 middle = lerp(line.from, line.to, 0.5F);
            sum += target.shoot(Explosion{{middle.x, middle.y, wall_size.z / 2}, 0.4F, 50'000});
        }
        return sum / 20;
    };
    return fmt::format(
        "a whole explosion of 0.4 m and 50 kJ takes {:.1f} ms on the new wall, and {:.1f} ms after 600 shots",
        time_on(Body(wall)), time_on(shot.body()));
}

Target shot_wall(const Asset& wall, std::unique_ptr<Physics> physics) {
    Target target(Body(wall), std::move(physics));
    for (const Bore& shot : rifle_shots(late_shot)) {
        target.shoot(shot);
    }
    return target;
}

/// The mean over 20 groups, each 40 cm across, of pellets 9 mm wide.
Figures pellets() {
    Target wall = shot_wall(bake_wall(), jolt_physics());
    constexpr int group_count = 20;
    std::mt19937 random(2);
    Figures mean;
    for (int group = 0; group < group_count; ++group) {
        const float x = 1.2F * scatter(random);
        const float y = 1.5F + 1.2F * scatter(random);
        std::vector<Bore> bores(12);
        for (Bore& bore : bores) {
            const float across = 0.2F * scatter(random);
            bore = shot_at(x + across, y + 0.2F * scatter(random), 0.0045F);
        }
        Figures best{never, never};
        for (int play = 0; play < 5; ++play) {
            best.ours = std::min(best.ours, Target(wall.body().clone(), jolt_physics()).shoot(bores));
            Target target(wall.body().clone(), jolt_physics());
            const auto add_shot = [&](double sum, const Bore& bore) { return sum + target.shoot(bore); };
            best.baseline = std::min(best.baseline, std::accumulate(bores.begin(), bores.end(), 0.0, add_shot));
        }
        mean.ours += best.ours / group_count;
        mean.baseline += best.baseline / group_count;
    }
    return mean;
}

/// The joiner has the asset already, as the players do.
Figures late_joiner() {
    const Asset wall = bake_wall();
    std::vector<std::byte> bytes;
    shot_wall(wall, jolt_physics()).body().snapshot(bytes);
    const Work join = [&] {
        std::unique_ptr<Physics> physics = jolt_physics();
        const script::Stopwatch stopwatch;
        Target target(value_of(Body::restore(wall, bytes)), std::move(physics));
        return Sample{stopwatch.milliseconds(), target.body().digest()};
    };
    const Work play = [&] {
        std::unique_ptr<Physics> physics = jolt_physics();
        const script::Stopwatch stopwatch;
        Target target = shot_wall(wall, std::move(physics));
        return Sample{stopwatch.milliseconds(), target.body().digest()};
    };
    return best_times_of_twins(join, play, 7);
}

Figures crossing_bores() {
    const script::Script script = value_of(script::read_script(shared_file("cases/crossing_bores.json")));
    std::vector<Bore> shots;
    shots.reserve(script.events.size());
    for (const script::Event& event : script.events) {
        shots.push_back(std::get<Bore>(std::get<Cut>(event.action)));
    }
    const script::Subject subject = value_of(script::builtin_subject("wall"));
    const Asset wall = value_of(bake(subject.parts, subject.options));
    Target target(Body(wall), jolt_physics());
    for (const Bore& shot : shots) {
        target.shoot(shot);
    }
    if (target.body().fragment_count() > 300) throw std::runtime_error("the bores left over 300 fragments");
    const std::vector<double> times = best_shot_times(wall, shots, jolt_physics, 5);
    return {std::accumulate(times.begin(), times.end(), 0.0), std::accumulate(times.begin(), times.begin() + 100, 0.0)};
}

/// The medians over 41 mannequins. Each takes 9 mm rounds, from the front and at random, one in each sixth of a second
/// of its walk.
Figures walking_character() {
    const script::Subject figure = builtin("mannequin", 32);
    const Asset asset = value_of(bake(figure.parts, figure.options));
    std::vector<double> first(41, never);
    std::vector<double> last(first.size(), never);
    std::vector<Matrix> pose;
    for (std::size_t play = 0; play < 3 * first.size(); ++play) {
        const std::size_t seed = play % first.size();
        std::mt19937 random(static_cast<std::uint32_t>(seed));
        Body start(asset);
        io::animated_pose(*figure.rig, figure.rig->animations.front(), 0, pose);
        require(start.pose(start.standing(), pose));
        Target target(std::move(start), jolt_physics());
        Body& body = target.body();
        for (int shot = 1; shot <= 30; ++shot) {
            io::animated_pose(*figure.rig, figure.rig->animations.front(), static_cast<float>(shot) / 6, pose);
            require(body.pose(body.standing(), pose));
            Bore bore{.radius = 0.0045F};
            for (std::optional<Hit> hit; !hit; require(body.cast_ray(body.standing(), bore.from, bore.to, hit))) {
                const float x = 0.4F * scatter(random);
                bore.from = {x, 0.9F + 0.9F * scatter(random), 1};
                bore.to = bore.from - Vec3{0, 0, 2};
            }
            const double time = target.shoot(bore);
            if (shot == 1) first[seed] = std::min(first[seed], time);
            if (shot == 30) last[seed] = std::min(last[seed], time);
        }
        target.check();
    }
    return {median_of(last), median_of(first)};
}

double heap_megabytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

/// The grenade is the smallest blast at the wall's middle that frees four pieces of it when it is whole.
std::string describe_wall() {
    std::unique_ptr<Physics> physics = jolt_physics();
    const double heap_before = heap_megabytes();
    const Asset wall = bake_wall();
    Target target = shot_wall(wall, std::move(physics));
    const double megabytes = heap_megabytes() - heap_before;
    const std::string state = fmt::format("{} fragments and {} triangles, in {:.1f} MB with its asset and colliders",
                                          target.body().fragment_count(), target.triangle_count(), megabytes);
    Blast grenade{{0, 1.5F, 0}, 0, 0};
    std::size_t freed_when_whole = 0;
    while (freed_when_whole < 4) {
        grenade.outer += 0.02F;
        grenade.inner = grenade.outer / 2;
        freed_when_whole = Target(Body(wall), jolt_physics()).strike(grenade);
    }
    return fmt::format("after 600 shots: {}; a grenade then frees {} bodies, and {} of the whole wall", state,
                       target.strike(grenade), freed_when_whole);
}

}  // namespace

std::vector<Row> shot_rows() {
    return {
        {"shot/jolt", "the 600th shot, with Jolt", "manifold-3d", "ms", Ratio::speedup, 20, 100,
         [] { return against_manifold(jolt_physics); }},
        {"shot/bullet", "the same with Bullet", "manifold-3d", "ms", Ratio::speedup, 20, 100,
         [] { return against_manifold(bullet_physics); }},
        {"shot/later", "the 2,400th shot", "the 600th", "ms", Ratio::cost, 1.5, 1, much_later},
        {"shot/slowest", "the slowest of 600 shots", "their median", "ms", Ratio::cost, 8, 3, slowest},
        {"shot/pellets", "12 pellets in one call", "12 single shots", "ms", Ratio::cost, 1, 0.5, pellets},
        {"shot/joiner", "joining after 600 shots", "playing them", "ms", Ratio::speedup, 10, 50, late_joiner},
        {"shot/crossing", "800 crossing bores", "the first 100", "ms", Ratio::cost, 20, 8, crossing_bores},
        {"shot/character", "the 30th shot, walking", "the first", "ms", Ratio::cost, 2, 1, walking_character},
        {"harm/bullet", "a rifle round into stone", "a bore", "ms", Ratio::cost, 2, 1,
         [] { return bullets_against_bores(bake_wall(), late_shot); }},
        {.name = "harm/materials", .describe = describe_bullets},
        {.name = "harm/explosion", .describe = describe_explosions},
        {.name = "shot/wall", .describe = describe_wall},
    };
}

}  // namespace sunder::bench
