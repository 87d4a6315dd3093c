// The massacre: a crowd is baked, bored, blasted and bled out, and every tick is timed.
#include "bench/row.hpp"
#include "bench/workloads.hpp"
#include "script/stopwatch.hpp"

#include <sunder/blood.hpp>
#include <sunder/body.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

namespace sunder::bench {
namespace {

constexpr std::uint32_t victim_count = 16;
constexpr std::uint32_t ticks_between_victims = 12;
constexpr std::uint32_t massacre_ticks = 600;

class Massacre {
public:
    explicit Massacre(script::Subject subject) : subject_(std::move(subject)) {}

    void run_tick(std::uint32_t tick) {
        const std::uint32_t victim = tick / ticks_between_victims;
        if (tick % ticks_between_victims == 0 && victim < victim_count) kill(victim);
        blood_.step(tick);
    }

    const Blood& blood() const { return blood_; }
    std::size_t fragments() const { return fragments_; }

private:
    /// With a bake of its own, and the mesh and the hulls of every island that is left.
    void kill(std::uint32_t victim) {
        subject_.options.seed = victim;
        Body body(value_of(bake(subject_.parts, subject_.options)));
        const std::uint32_t row = victim / 4;
        Matrix place = identity_matrix;
        place[12] = 2.0F * static_cast<float>(victim % 4);
        place[14] = 2.0F * static_cast<float>(row);
        blood_.place(victim, body.standing(), place);

        for (const Vec2 aim : {Vec2{0.06F, 0.14F}, Vec2{-0.09F, -0.05F}}) {
            require(body.cut(body.standing(), Bore{{aim.x, aim.y, 0.6F}, {aim.x, aim.y, -0.6F}, 0.035F}, outcome_));
            blood_.follow(victim, outcome_);
        }
        require(body.strike(body.standing(), Blast{{}, 0.15F, 1.1F}, outcome_));
        blood_.follow(victim, outcome_);

        body.islands(islands_);
        for (const Island& island : islands_) {
            require(body.mesh(island.id, mesh_));
            require(body.hulls(island.id, hulls_));
        }
        fragments_ += body.fragment_count();
    }

    script::Subject subject_;
    Blood blood_{{.floor = SurfacePoint{{0, -0.92F, 0}}},
                 {.speed_scale = 0.25F, .gravity = 18, .stain_scale = 1, .max_wounds = 16'384}};
    std::size_t fragments_ = 0;
    Outcome outcome_;
    std::vector<Island> islands_;
    Mesh mesh_;
    std::vector<Hull> hulls_;
};

std::string describe_massacre() {
    script::Subject humanoid = builtin("humanoid", 34);
    humanoid.options.min_fraction = 0.08F;

    std::string counts;
    double worst_tick = std::numeric_limits<double>::infinity();
    const Work work = [&] {
        Massacre massacre(humanoid);
        std::vector<double> times;
        for (std::uint32_t tick = 0; tick < massacre_ticks; ++tick) {
            const script::Stopwatch stopwatch;
            massacre.run_tick(tick);
            times.push_back(stopwatch.milliseconds());
        }
        const Blood& blood = massacre.blood();
        std::vector<OpenWound> open;
        blood.wounds(open);
        if (!open.empty() || blood.totals().stains != blood.totals().drops) {
            throw std::runtime_error("the crowd has not bled out");
        }
        counts =
            fmt::format("{} fragments, {} wounds, {} drops, {} stains, {} pools", massacre.fragments(),
                        blood.totals().wounds, blood.totals().drops, blood.totals().stains, blood.pools().all().size());
        worst_tick = std::min(worst_tick, *std::max_element(times.begin(), times.end()));
        return Sample{std::accumulate(times.begin(), times.end(), 0.0) / massacre_ticks, blood.digest()};
    };
    const double mean_tick = best_time(work, 10);
    return fmt::format("16 humanoids over 600 ticks: {:.3f} ms a tick, {:.2f} ms at worst; {}", mean_tick, worst_tick,
                       counts);
}

}  // namespace

std::vector<Row> blood_rows() {
    Row massacre;
    massacre.name = "massacre";
    massacre.describe = describe_massacre;
    return {massacre};
}

}  // namespace sunder::bench
