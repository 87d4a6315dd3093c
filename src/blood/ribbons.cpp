#include <sunder/ribbons.hpp>

#include "blood/dials.hpp"
#include "math/portable.hpp"

#include <array>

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
}  // namespace detail

Ribbons::Ribbons(const BloodOptions& options)
    : life_(std::max<std::uint32_t>(detail::ticks_in(0.9, detail::in_range(options)), 1)),
      color_(detail::in_range(options).color),
      heads_(options.fluid ? detail::in_range(options).max_ribbons : 0, detail::in_range(options).memory),
      points_(heads_.size() * (life_ + 1), heads_.get_allocator()) {}

RibbonId Ribbons::start(Vec3 at, float width) {
    const auto is_free = [](const Point& head) { return head.ribbon == RibbonId::none; };
    const auto slot = std::find_if(heads_.begin(), heads_.end(), is_free);
    const bool has_ids = RibbonId{next_id_} != RibbonId::none;
    if (slot == heads_.end() || !has_ids || !detail::is_finite(at) || !detail::is_positive(width))
        return RibbonId::none;
    *slot = {RibbonId{next_id_++}, at, width};
    return slot->ribbon;
}

void Ribbons::move(RibbonId id, Vec3 to) {
    Point* head = head_of(id);
    if (head != nullptr && detail::is_finite(to)) head->at = to;
}

void Ribbons::stop(RibbonId id) {
    if (Point* head = head_of(id)) *head = {};
}

void Ribbons::step() {
    newest_ = (newest_ + 1) % (life_ + 1);
    std::copy(heads_.begin(), heads_.end(), points_.data() + newest_ * heads_.size());
}

std::uint32_t Ribbons::running() const {
    const auto is_taken = [](const Point& head) { return head.ribbon != RibbonId::none; };
    return static_cast<std::uint32_t>(std::count_if(heads_.begin(), heads_.end(), is_taken));
}

void Ribbons::vertices(Vec3 eye, std::vector<RibbonVertex>& out) const {
    using namespace detail;
    out.clear();
    if (!is_finite(eye)) eye = {};
    for (std::size_t slot = 0; slot < heads_.size(); ++slot) {
        Rung newer_rung;
        for (std::uint32_t age = 0; age <= life_; ++age) {
            const Point& here = point(slot, age);
            if (here.ribbon == RibbonId::none) continue;
            const auto neighbour = [&](std::uint32_t its_age) {
                return its_age <= life_ && point(slot, its_age).ribbon == here.ribbon ? &point(slot, its_age) : &here;
            };
            // Before the age of 0 the count wraps, to one that no point has.
            const Point* newer = neighbour(age - 1);
            const Point* older = neighbour(age + 1);
            const bool has_newer = newer != &here;

            // A strand comes to a point at each end, except where its piece still holds it.
            const bool is_held = age == 0 && heads_[slot].ribbon == here.ribbon;
            const bool is_end = older == &here || !(has_newer || is_held);
            const double width = is_end ? 0 : here.width * (1 - static_cast<double>(age) / life_);
            const Vec3d heading = widen(newer->at) - widen(older->at);
            const Rung rung = rung_at(here.at, heading, width, eye, color_);
            if (has_newer) {
                out.insert(out.end(), {rung[0], rung[1], newer_rung[1], rung[0], newer_rung[1], newer_rung[0]});
            }
            newer_rung = rung;
        }
    }
}

void Ribbons::clear() {
    std::fill(heads_.begin(), heads_.end(), Point{});
    std::fill(points_.begin(), points_.end(), Point{});
}

Ribbons::Point* Ribbons::head_of(RibbonId id) {
    if (id == RibbonId::none) return nullptr;
    const auto slot = std::find_if(heads_.begin(), heads_.end(), [&](const Point& head) { return head.ribbon == id; });
    return slot != heads_.end() ? &*slot : nullptr;
}

const Ribbons::Point& Ribbons::point(std::size_t slot, std::uint32_t age) const {
    const std::size_t row = (newest_ + life_ + 1 - age) % (life_ + 1);
    return points_[row * heads_.size() + slot];
}

}  // namespace sunder
