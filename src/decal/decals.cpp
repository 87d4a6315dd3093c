// The public `Decals` class: a fixed ring buffer of bullet marks, which fade with time and follow moving bodies.
#include <sunder/decals.hpp>

#include "decal/decal_data.hpp"
#include "decal/decal_holders.hpp"
#include "math/affine.hpp"
#include "math/hash.hpp"
#include "math/portable.hpp"
#include "math/skinning.hpp"

#include <algorithm>

namespace sunder {
namespace detail {
namespace {

DecalOptions in_range(DecalOptions options) {
    constexpr DecalOptions defaults;
    options.slots = std::clamp<std::uint32_t>(options.slots, 1, max_mark_slots);
    options.mark_triangles = std::clamp<std::uint32_t>(options.mark_triangles, fan_triangles, max_mark_triangles);
    options.fade = clamp_option(options.fade, 0.001F, 1e6F, defaults.fade);
    options.lift = clamp_option(options.lift, 0, 1, defaults.lift);
    options.color = {clamp_option(options.color.x, 0, 1, defaults.color.x),
                     clamp_option(options.color.y, 0, 1, defaults.color.y),
                     clamp_option(options.color.z, 0, 1, defaults.color.z)};
    return options;
}

/// Binds a mark to the joints at the hit, and takes it from posed space back to the rest frame. False if the
/// skinning matrix there cannot be inverted.
bool bind_to_joints(Mark& mark, const Hit& face, Pose pose) {
    if (!is_finite(face.weights)) return false;
    mark.joints = face.joints;
    mark.weights = face.weights;
    const Affine skinning = blended(pose, face.joints, lanes_of(face.weights));
    const std::optional<Affine> to_rest = skinning.inverse();
    if (!to_rest) return false;
    mark.skinning = skinning.to_matrix();
    mark.at = saturated(to_rest->point(mark.at));
    Affine& frame = mark.shape.frame;
    for (Vec3d* axis : {&frame.x, &frame.y, &frame.z}) {
        *axis = to_rest->direction(saturated(*axis));
    }
    frame.translation = widen(mark.at);
    return true;
}

}  // namespace

DecalData::DecalData(const DecalOptions& its_options)
    : options(in_range(its_options)),
      memory(options.memory),
      marks(options.slots, &memory),
      corners((std::size_t{options.slots} + 1) * options.mark_triangles * 3, &memory),
      mesh(options.mark_triangles, &memory),
      vertices(&memory) {
    vertices.reserve(std::size_t{options.slots} * options.mark_triangles * 3);
}

float DecalData::strength_of(const Mark& mark) const {
    const double age = time - mark.time;
    if (mark.shape.corner_count == 0 || age < 0 || age >= options.fade) return 0;
    return static_cast<float>(1 - age / options.fade);
}

bool DecalData::add_mark(const Shot& shot, const Hit& face, std::uint32_t seed) {
    const Vec3 normal = direction_of(face.normal, {});
    if (!is_finite(face.point) || normal == Vec3{}) return false;

    // Build the mark in the spare slot, so that one which turns out empty does not overwrite another.
    const std::span<MarkCorner> shaped = corners_of(marks.size());
    const MarkPlace place{face.point, normal, shot.radius, options.lift, hash_unit(seed)};
    const MarkShape shape = shape_mark(place, shot.receiver, mesh, shaped);
    if (shape.corner_count == 0) return false;

    const bool is_on_body = shot.island != IslandId::none;
    Mark mark{shape, shot.time.value_or(time), face.point, shot.body, {face.fragment, shot.island}};
    if (is_on_body) mark.rest_to_world = shot.rest_to_world;
    if (is_on_body && !bind_to_joints(mark, face, shot.pose)) return false;
    std::copy_n(shaped.begin(), shape.corner_count, corners_of(oldest).begin());
    marks[oldest] = mark;
    oldest = (oldest + 1) % marks.size();
    return true;
}

void DecalData::subtract_cavities(const Outcome& outcome, std::size_t slot) {
    Mark& mark = marks[slot];
    if (std::ranges::count(outcome.detail_kept, mark.holder.fragment) > 0) return;
    for (const Cavity& cavity : outcome.detail_cavities) {
        if (cavity.island != mark.holder.island) continue;
        const auto planes = std::span(outcome.detail_cavity_planes).subspan(cavity.first_plane, cavity.plane_count);
        subtract_cavity(planes, mesh, mark.shape, corners_of(slot));
    }
}

void list_marked(const Decals& decals, std::vector<std::pair<std::uint64_t, IslandId>>& out) {
    const DecalData& data = DecalData::of(decals);
    for (const Mark& mark : data.marks) {
        if (mark.holder.island != IslandId::none && data.is_live(mark)) out.emplace_back(mark.body, mark.holder.island);
    }
}

}  // namespace detail

Decals::Decals(const DecalOptions& options) : data_(std::make_unique<detail::DecalData>(options)) {}

Decals::Decals(Decals&& other) noexcept = default;
Decals& Decals::operator=(Decals&& other) noexcept = default;
Decals::~Decals() = default;

void Decals::set_clock(double time, std::uint32_t round) {
    detail::DecalData& data = *data_;
    if (!std::isfinite(time)) time = data.time;
    if (data.round && (round != *data.round || time < data.time)) {
        std::fill(data.marks.begin(), data.marks.end(), detail::Mark{});
        data.oldest = 0;
        data.seen = {};
        data.last_round_end = time > data.time ? std::optional(data.time) : std::nullopt;
    }
    data.time = time;
    data.round = round;
}

std::uint32_t Decals::add(const Shot& shot) {
    using namespace detail;
    DecalData& data = *data_;
    const double time = shot.time.value_or(data.time);
    const bool is_sound = std::isfinite(time) && std::isfinite(shot.radius) && shot.radius > 0 &&
                          Affine(shot.rest_to_world).is_finite() && is_finite(shot.pose);
    const bool is_stale = data.last_round_end && time <= *data.last_round_end;
    if (!is_sound || is_stale || (shot.number && !data.seen.take(*shot.number))) return 0;

    const auto number = static_cast<std::uint32_t>(shot.number.value_or(data.oldest));
    std::uint32_t made = 0;
    if (shot.entry && data.add_mark(shot, *shot.entry, derive_seed(number, 0))) ++made;
    if (shot.exit && data.add_mark(shot, *shot.exit, derive_seed(number, 1))) ++made;
    return made;
}

void Decals::follow(std::uint64_t body, const Outcome& outcome) {
    for (std::size_t slot = 0; slot < data_->marks.size(); ++slot) {
        detail::Mark& mark = data_->marks[slot];
        if (!mark.is_on(body)) continue;
        if (const std::optional<Holder> holder = sunder::follow(outcome, mark.holder, mark.at)) {
            data_->subtract_cavities(outcome, slot);
            mark.holder = *holder;
        } else {
            mark = {};
        }
    }
}

void Decals::place(std::uint64_t body, IslandId island, const Matrix& rest_to_world) {
    if (!detail::Affine(rest_to_world).is_finite()) return;
    for (detail::Mark& mark : data_->marks) {
        if (mark.is_on(body) && mark.holder.island == island) mark.rest_to_world = rest_to_world;
    }
}

void Decals::pose(std::uint64_t body, IslandId island, std::span<const Matrix> joints) {
    if (!detail::is_finite(joints)) return;
    for (detail::Mark& mark : data_->marks) {
        if (!mark.is_on(body) || mark.holder.island != island) continue;
        mark.skinning = detail::blended(joints, mark.joints, detail::lanes_of(mark.weights)).to_matrix();
    }
}

void Decals::forget(std::uint64_t body) {
    for (detail::Mark& mark : data_->marks) {
        if (mark.is_on(body)) mark = {};
    }
}

std::span<const DecalVertex> Decals::vertices() {
    using namespace detail;
    DecalData& data = *data_;
    constexpr Vec3 white{1, 1, 1};
    data.vertices.clear();
    for (std::size_t i = 0; i < data.marks.size(); ++i) {
        const std::size_t slot = (data.oldest + i) % data.marks.size();
        const Mark& mark = data.marks[slot];
        const float strength = data.strength_of(mark);
        if (strength == 0) continue;

        const Affine placed(mark.rest_to_world);
        const Affine skinning(mark.skinning);
        const Vec3d lift = mark.shape.frame.z * mark.shape.lift;
        const auto first = static_cast<std::ptrdiff_t>(data.vertices.size());
        for (const MarkCorner& corner : data.corners_of(slot).first(mark.shape.corner_count)) {
            const Vec3 color = lerp(white, data.options.color, corner.darkness * strength);
            const Vec3 at_rest = saturated(mark.shape.frame.point(corner.position) + lift);
            data.vertices.push_back({saturated(placed.point(saturated(skinning.point(at_rest)))), color});
        }
        if (placed.mirrors() != skinning.mirrors()) std::reverse(data.vertices.begin() + first, data.vertices.end());
    }
    return data.vertices;
}

std::uint32_t Decals::count() const {
    const auto shows = [&](const detail::Mark& mark) { return data_->strength_of(mark) > 0; };
    return static_cast<std::uint32_t>(std::count_if(data_->marks.begin(), data_->marks.end(), shows));
}

}  // namespace sunder
