#include "view/stage/throws.hpp"

namespace sunder::app::view {
namespace {

class Tosser {
public:
    Tosser(const mat4& rest_to_stage, vec3 heading) : transform_(rest_to_stage), heading_(heading) {}

    Toss operator()(const Blow& blow) const { return std::visit(*this, blow); }
    Toss operator()(const Cut& cut) const { return std::visit(*this, cut); }
    Toss operator()(const Harm& harm) const { return std::visit(*this, harm); }
    Toss operator()(const std::vector<Bore>& bores) const { return (*this)(bores.front()); }
    Toss operator()(const script::Snapshot& /*snapshot*/) const { return {}; }
    Toss operator()(const script::Settling& /*settling*/) const { return {}; }
    Toss operator()(const script::Posing& /*posing*/) const { return {}; }

    Toss operator()(const Projectile& blow) const { return {heading_ * 2.2F + skyward * 2.0F, at(blow.at), 1.3F, 7}; }

    Toss operator()(const Slash& blow) const {
        const vec3 swing = unit_or(at(blow.to) - at(blow.from), heading_);
        return {swing * 1.3F + skyward * 1.8F, at(blow.from), 0.9F, 7};
    }

    Toss operator()(const Blade& blow) const {
        const vec3 edge = (at(blow.a) + at(blow.b)) / 2.0F;
        return {unit_or(at(blow.c) - edge, heading_) * 1.1F + skyward * 0.9F, (edge + at(blow.c)) / 2.0F, 0.8F, 4};
    }

    /// From a little behind, so that a wall's pieces come out of it instead of jamming sideways.
    Toss operator()(const Blast& blow) const {
        const float radius = blow.outer * glm::length(vec3(transform_[0]));
        return {skyward * 1.5F, at(blow.at) + heading_ * (0.25F * radius), 2.6F, 9};
    }

    Toss operator()(const Pull& blow) const {
        return {way(blow.direction) * 2.6F + skyward * 1.2F, at(blow.at), 0.4F, 4};
    }
    Toss operator()(const Impact& blow) const { return {heading_ * 1.3F + skyward * 1.4F, at(blow.at), 2, 3}; }
    Toss operator()(const Bore& cut) const {
        return {unit_or(at(cut.to) - at(cut.from), heading_), at(cut.from), 0, 3};
    }

    /// A part springs from the cut and slides off along it, however heavy it is.
    Toss operator()(const Slice& cut) const {
        const vec3 normal = way(cut.normal);
        const vec3 downhill = unit_or(normal * normal.y - skyward, heading_);
        return {.velocity = downhill * 1.7F + skyward * 1.5F,
                .center = at(cut.at),
                .radial_speed = 1.3F,
                .spin = 2,
                .heeds_mass = false};
    }

    /// From a little behind, so that the pieces spread as they spall off.
    Toss operator()(const Burst& cut) const {
        return {skyward * 0.7F - heading_ * 0.5F, at(cut.at) + heading_ * 0.5F, 1, 9};
    }

    Toss operator()(const Bullet& harm) const {
        return {0.4F * unit_or(at(harm.to) - at(harm.from), heading_), at(harm.from), 0, 3};
    }

    // The outcomes of these two say how fast each piece flies.
    Toss operator()(const Explosion& harm) const { return {.center = at(harm.at), .spin = 12}; }
    Toss operator()(const Collision& harm) const { return {.center = at(harm.at), .spin = 4}; }

private:
    vec3 at(Vec3 point) const { return point_through(transform_, to_glm(point)); }
    vec3 way(Vec3 direction) const { return direction_through(transform_, to_glm(direction)); }

    mat4 transform_;
    vec3 heading_;
};

}  // namespace

Toss toss_of(const script::Action& action, const mat4& rest_to_stage, vec3 heading) {
    return std::visit(Tosser(rest_to_stage, heading), action);
}

}  // namespace sunder::app::view
