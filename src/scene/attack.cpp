#include "scene/attack.hpp"

#include "body/resolve/cut_at_rest.hpp"
#include "body/resolve/reach.hpp"
#include "body/resolve/resolve.hpp"
#include "rigid/checks.hpp"
#include "scene/scene_bytes.hpp"

namespace sunder::detail {
namespace {

/// Calls `visit` with each field of one kind of attack, as a `point`, a `direction`, a `radius` or any `other`.
template <class Kind, class Visitor>
void visit_own_fields(Kind& attack, Visitor& visit) {
    if constexpr (requires { attack.at; }) visit.point(attack.at);
    if constexpr (requires { attack.from; }) {
        visit.point(attack.from);
        visit.point(attack.to);
    }
    if constexpr (requires { attack.a; }) {
        visit.point(attack.a);
        visit.point(attack.b);
        visit.point(attack.c);
    }
    if constexpr (requires { attack.direction; }) visit.direction(attack.direction);
    if constexpr (requires { attack.normal; }) visit.direction(attack.normal);
    if constexpr (requires { attack.radius; }) visit.radius(attack.radius);
    if constexpr (requires { attack.outer; }) {
        visit.other(attack.inner);
        visit.radius(attack.outer);
    }
    if constexpr (requires { attack.energy; }) visit.other(attack.energy);
    if constexpr (requires { attack.impulse; }) visit.other(attack.impulse);
    if constexpr (requires { attack.pieces; }) visit.other(attack.pieces);
    if constexpr (requires { attack.sides; }) {
        visit.other(attack.sides);
        visit.other(attack.jaggedness);
        visit.other(attack.flare);
        visit.other(attack.shatter);
        visit.other(attack.split);
    }
}

template <class Visitor>
void visit_fields(Attack& attack, Visitor& visit) {
    std::visit([&](auto& family) { std::visit([&](auto& kind) { visit_own_fields(kind, visit); }, family); }, attack);
}

struct AttackExtent {
    void point(Vec3 at) {
        if (!first) first = at;
        last = at;
        box.add(at);
    }
    void direction(Vec3 way) { heading = direction_of(way, {}); }
    void radius(std::optional<float> value) { reach = value; }
    static void other(const auto& /*value*/) {}

    std::optional<Vec3> first;
    Vec3 last;
    Vec3 heading;
    Aabb box;
    std::optional<float> reach = 0.0F;
};

AttackExtent extent_of(Attack attack) {
    AttackExtent extent;
    visit_fields(attack, extent);
    return extent;
}

struct IntoRestFrame {
    void point(Vec3& at) const { at = rest_point(rest_to_world, at); }
    void direction(Vec3& way) const { way = rest_direction(rest_to_world, direction_of(way, {})); }
    void radius(float& value) const { value = std::max(value, min_radius); }
    void radius(std::optional<float>& value) const {
        if (value) radius(*value);
    }
    static void other(const auto& /*value*/) {}

    const Matrix& rest_to_world;
    float min_radius;
};

template <class Bytes>
struct FieldBytes {
    void point(Vec3& at) const { transfer_vector(bytes, at); }
    void direction(Vec3& way) const { transfer_vector(bytes, way); }
    void radius(float& value) const { bytes.number(value); }
    void radius(std::optional<float>& value) const {
        transfer_optional(bytes, value, [&](float& given) { bytes.number(given); });
    }
    void other(float& value) const { bytes.number(value); }
    void other(std::uint32_t& value) const { bytes.varint(value); }
    void other(Split& value) const { bytes.choice(value, Split::never); }

    Bytes& bytes;
};

template <class Bytes>
void transfer_attack(Bytes& bytes, WaitingAttack& waiting) {
    transfer_kind(bytes, waiting.attack);
    std::visit([&](auto& family) { transfer_kind(bytes, family); }, waiting.attack);
    FieldBytes<Bytes> fields{bytes};
    visit_fields(waiting.attack, fields);

    AttackOptions& options = waiting.options;
    transfer_wide(bytes, options.tag);
    transfer_id(bytes, options.only);
    transfer_id(bytes, options.ignored);
    transfer_optional(bytes, options.thrown, [&](Throw& thrown) {
        transfer_vector(bytes, thrown.velocity);
        transfer_vector(bytes, thrown.at);
        bytes.number(thrown.radial_speed);
        bytes.number(thrown.reference_mass);
        bytes.number(thrown.spin);
    });
    bytes.number(options.threshold);
    fields.radius(options.amount);
    transfer_island(bytes, waiting.target);
    bytes.flag(waiting.only_cracks);
    transfer_owned_blob(bytes, waiting.holes.bytes);
}

}  // namespace

Status validate(const Attack& attack, const AttackOptions& options) {
    if (options.thrown) {
        if (Status status = check_scene_throw(*options.thrown); !status) return status;
    }
    if (Status status = validate(StrikeOptions{.threshold = options.threshold, .amount = options.amount}); !status) {
        return status;
    }
    // Any radius above zero passes here. Each body later raises one that is too small for it.
    const WorkSpace space{.center = {}, .scale = 1e-6};
    if (const auto* harm = std::get_if<Harm>(&attack)) return validate(*harm, space);
    if (const auto* blow = std::get_if<Blow>(&attack)) return validate(*blow);
    if (Status status = validate(*std::get_if<Cut>(&attack), space); !status) return status;
    if (reach_of(attack) || options.only != BodyId::none) return {};
    return Error{ErrorCode::invalid_input,
                 "a slice with no radius would cut the whole level; give it one, or name its body in `only`"};
}

std::optional<Aabb> reach_of(const Attack& attack) {
    const AttackExtent extent = extent_of(attack);
    if (!extent.reach) return std::nullopt;
    const auto* bore = attack_as<Bore>(attack);
    return extent.box.grown(bore != nullptr ? bore->radius * (1 + bore->flare) : *extent.reach);
}

Vec3 origin_of(const Attack& attack) {
    return extent_of(attack).first.value_or(Vec3{});
}

// These are tuned by eye, so that what was hit is seen to part.
Throw default_throw(const Attack& attack) {
    const AttackExtent extent = extent_of(attack);
    const Vec3 at = extent.first.value_or(Vec3{});
    const Vec3 along = direction_of(extent.last - at, {});
    // An explosion's or a collision's outcome says how fast each piece flies.
    if (std::holds_alternative<Harm>(attack)) return {.velocity = along * 0.5F, .spin = along == Vec3{} ? 6.0F : 2.0F};
    if (attack_as<Slice>(attack) != nullptr) return {.at = at, .radial_speed = 0.5F, .spin = 0.5F};
    if (along != Vec3{}) return {.velocity = along, .spin = 2};
    return {.velocity = extent.heading * 1.5F, .at = at, .radial_speed = 2, .spin = 4};
}

Attack in_rest_frame(Attack attack, const Matrix& rest_to_world, float min_radius) {
    IntoRestFrame into{rest_to_world, min_radius};
    visit_fields(attack, into);
    return attack;
}

void write_attack(ByteWriter& bytes, const WaitingAttack& waiting) {
    WaitingAttack copy = waiting;
    transfer_attack(bytes, copy);
}

void read_attack(ByteReader& bytes, WaitingAttack& waiting) {
    transfer_attack(bytes, waiting);
    bytes.require(static_cast<bool>(validate(waiting.attack, waiting.options)));
}

}  // namespace sunder::detail
