// Where harm in joules is checked, and handed to the resolver of its kind.
#include "body/resolve/blast.hpp"
#include "body/resolve/bore_targets.hpp"
#include "body/resolve/bullet_holes.hpp"
#include "body/resolve/resolve.hpp"
#include "subject/validate.hpp"

#include <string>
#include <variant>

namespace sunder::detail {
namespace {

/// A visitor of `Harm`.
class HarmCheck {
public:
    explicit HarmCheck(const WorkSpace& space) : min_radius_(1e-5 * space.size * space.scale) {}

    Status operator()(const Bullet& bullet) const {
        if (!is_in_range(bullet.from) || !is_in_range(bullet.to)) {
            return refusal("a bullet's ends must be numbers within 1e15");
        }
        if (bullet.from == bullet.to) return refusal("a bullet's from and to must be apart");
        if (Status status = check_radius("a bullet", bullet.radius); !status) return status;
        return check_energy("a bullet", bullet.energy);
    }

    Status operator()(const Explosion& explosion) const {
        if (!is_in_range(explosion.at)) return refusal("an explosion's position must be numbers within 1e15");
        if (Status status = check_radius("an explosion", explosion.radius); !status) return status;
        return check_energy("an explosion", explosion.energy);
    }

    Status operator()(const Collision& collision) const {
        if (!is_in_range(collision.at)) return refusal("a collision's position must be numbers within 1e15");
        if (!is_finite(collision.direction) || collision.direction == Vec3{}) {
            return refusal("a collision needs a direction that is finite and not zero");
        }
        return check_energy("a collision", collision.energy);
    }

private:
    static Error refusal(const std::string& cause) { return {ErrorCode::invalid_input, cause}; }

    static Status check_energy(const char* kind, float energy) {
        if (energy >= 0 && energy <= max_energy) return {};
        return refusal(std::string(kind) + "'s energy must be from 0 to 1e15 joules");
    }

    Status check_radius(const char* kind, float radius) const {
        if (radius >= min_radius_ && radius <= max_coordinate) return {};
        return refusal(std::string(kind) +
                       "'s radius must be at least 1e-5 of the subject's diagonal, and at most "
                       "1e15; is the model in metres?");
    }

    double min_radius_;
};

Status check_harm(const BodyData& body, IslandId island, const Harm& harm) {
    if (Status status = check(body, island); !status) return status;
    return validate(harm, body.space());
}

}  // namespace

Status validate(const Harm& harm, const WorkSpace& space) {
    return std::visit(HarmCheck(space), harm);
}

Status resolve_harm(const BodyData& body, IslandId island, const Harm& harm, const CutOptions& options,
                    EditRecord& edit, std::vector<Passage>& passages) {
    const ProfileScope profiled(body.profiler, "sunder.resolve");
    passages.clear();
    if (Status status = check_harm(body, island, harm); !status) return status;

    // Until a resolver makes it more, the edit is a miss: damage to no bond.
    edit.start(EditKind::damage, island, options.keeper);
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    if (const auto* bullet = std::get_if<Bullet>(&harm)) {
        for (const BulletRun& run : follow_bullet(body, edit.island, *bullet, passages, scratch.memory())) {
            add_bullet_hole(body, run, edit, scratch.memory());
        }
        if (!edit.bores.empty()) edit.kind = EditKind::bore;
        note_ancestors(body, edit);
    } else if (const auto* explosion = std::get_if<Explosion>(&harm)) {
        resolve_explosion(body, *explosion, edit, scratch.memory());
    } else if (const auto* collision = std::get_if<Collision>(&harm)) {
        resolve_collision(body, *collision, edit, scratch.memory());
    }
    return {};
}

Status trace_bullet(const BodyData& body, IslandId island, const Bullet& bullet, std::vector<Passage>& passages) {
    const ProfileScope profiled(body.profiler, "sunder.ray");
    passages.clear();
    if (Status status = check_harm(body, island, bullet); !status) return status;
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    follow_bullet(body, static_cast<Index>(island), bullet, passages, scratch.memory());
    return {};
}

}  // namespace sunder::detail
