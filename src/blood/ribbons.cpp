// Ribbon trails. A ring buffer keeps each ribbon's position at every recent tick, and `vertices` turns those into
// strips that face the camera.
#include <sunder/ribbons.hpp>

#include "base/guarded_memory.hpp"
#include "blood/checked_options.hpp"
#include "math/portable.hpp"

#include <array>
#include <cassert>

namespace sunder {
namespace detail {
namespace {

/// The two vertices across a strand at one of its points.
using Rung = std::array<RibbonVertex, 2>;

Rung rung_at(Vec3 at, Vec3d heading, double width, Vec3 eye, Vec3 color) {
    const Vec3d to_eye = unit(widen(eye) - widen(at));
    const Vec3d across = unit(cross(heading, to_eye), widen(perpendicular(narrow(to_eye))));
    const auto edge = [&](double side) {
        const Vec3d normal = unit(across * side + to_eye * 0.35);
        return RibbonVertex{saturated(widen(at) + across * (side * width / 2)), narrow(normal), color};
    };
    return {edge(-1), edge(1)};
}

}  // namespace

// NOLINTNEXTLINE(misc-use-internal-linkage): `RibbonData` holds it, and a public header names that.
struct RibbonPoint {
    RibbonId ribbon = RibbonId::none;
    Vec3 at{};
    float width = 0;
};

struct RibbonData {
    explicit RibbonData(const BloodOptions& options)
        : life(std::max<std::uint32_t>(ticks_in(0.9, options), 1)),
          color(options.color),
          memory(options.memory),
          heads(options.fluid ? options.max_ribbons : 0, &memory),
          points(heads.size() * (life + 1), &memory) {}

    RibbonPoint* head_of(RibbonId id) {
        if (id == RibbonId::none) return nullptr;
        const auto slot =
            std::find_if(heads.begin(), heads.end(), [&](const RibbonPoint& head) { return head.ribbon == id; });
        return slot != heads.end() ? &*slot : nullptr;
    }

    const RibbonPoint& point(std::size_t slot, std::uint32_t age) const {
        assert(slot < heads.size() && age <= life);
        const std::size_t row = (newest + life + 1 - age) % (life + 1);
        return points[row * heads.size() + slot];
    }

    std::uint32_t life;  ///< Of a point, in ticks.
    Vec3 color;
    std::uint32_t next_id = 0;
    std::uint32_t newest = 0;  ///< The row of `points` that the last tick wrote.
    GuardedMemory memory;
    Array<RibbonPoint> heads;   ///< One for each slot: the point that its ribbon will leave at the next tick.
    Array<RibbonPoint> points;  ///< A ring buffer of copies of `heads`, one for each tick of a point's life.
};

}  // namespace detail

using detail::RibbonPoint;

Ribbons::Ribbons(const BloodOptions& options)
    : data_(std::make_unique<detail::RibbonData>(detail::in_range(options))) {}

Ribbons::Ribbons(Ribbons&& other) noexcept = default;
Ribbons& Ribbons::operator=(Ribbons&& other) noexcept = default;
Ribbons::~Ribbons() = default;

RibbonId Ribbons::start(Vec3 at, float width) {
    const auto is_free = [](const RibbonPoint& head) { return head.ribbon == RibbonId::none; };
    const auto slot = std::find_if(data_->heads.begin(), data_->heads.end(), is_free);
    const bool has_ids = RibbonId{data_->next_id} != RibbonId::none;
    if (slot == data_->heads.end() || !has_ids || !detail::is_finite(at) || !detail::is_positive(width))
        return RibbonId::none;
    *slot = {RibbonId{data_->next_id++}, at, width};
    return slot->ribbon;
}

void Ribbons::move(RibbonId id, Vec3 to) {
    RibbonPoint* head = data_->head_of(id);
    if (head != nullptr && detail::is_finite(to)) head->at = to;
}

void Ribbons::stop(RibbonId id) {
    if (RibbonPoint* head = data_->head_of(id)) *head = {};
}

void Ribbons::step() {
    data_->newest = (data_->newest + 1) % (data_->life + 1);
    std::copy(data_->heads.begin(), data_->heads.end(), data_->points.data() + data_->newest * data_->heads.size());
}

std::uint32_t Ribbons::running() const {
    const auto is_taken = [](const RibbonPoint& head) { return head.ribbon != RibbonId::none; };
    return static_cast<std::uint32_t>(std::count_if(data_->heads.begin(), data_->heads.end(), is_taken));
}

void Ribbons::vertices(Vec3 eye, std::vector<RibbonVertex>& out) const {
    using namespace detail;
    out.clear();
    if (!is_finite(eye)) eye = {};
    for (std::size_t slot = 0; slot < data_->heads.size(); ++slot) {
        Rung newer_rung;
        for (std::uint32_t age = 0; age <= data_->life; ++age) {
            const RibbonPoint& here = data_->point(slot, age);
            if (here.ribbon == RibbonId::none) continue;
            const auto neighbour = [&](std::uint32_t its_age) {
                return its_age <= data_->life && data_->point(slot, its_age).ribbon == here.ribbon
                           ? &data_->point(slot, its_age)
                           : &here;
            };
            // At age 0 the subtraction wraps round to an age that no point has.
            const RibbonPoint* newer = neighbour(age - 1);
            const RibbonPoint* older = neighbour(age + 1);
            const bool has_newer = newer != &here;

            // A strand tapers to a point at each end, except where it is still attached to what leaves it.
            const bool is_held = age == 0 && data_->heads[slot].ribbon == here.ribbon;
            const bool is_end = older == &here || !(has_newer || is_held);
            const double width = is_end ? 0 : here.width * (1 - static_cast<double>(age) / data_->life);
            const Vec3d heading = widen(newer->at) - widen(older->at);
            const Rung rung = rung_at(here.at, heading, width, eye, data_->color);
            if (has_newer) {
                out.insert(out.end(), {rung[0], rung[1], newer_rung[1], rung[0], newer_rung[1], newer_rung[0]});
            }
            newer_rung = rung;
        }
    }
}

void Ribbons::clear() {
    std::fill(data_->heads.begin(), data_->heads.end(), RibbonPoint{});
    std::fill(data_->points.begin(), data_->points.end(), RibbonPoint{});
}

}  // namespace sunder
