#include "view/demos/picture.hpp"

#include "script/stress_colors.hpp"
#include "view/failure.hpp"

namespace sunder::app::view {
namespace {

const Verdict& verdict_of(const HullAudit& audit) {
    if (!audit.watertight) return verdicts[2];
    return audit.manifold ? verdicts[0] : verdicts[1];
}

/// Where each fragment of one island is drawn. In an exploded view they stand apart, and rise clear of the floor.
class Spread {
public:
    Spread(const Actor& actor, IslandId island, float explosion)
        : transform_(actor.transform_of(island)),
          foot_(actor.center_of(island) * vec3(1, 0, 1)),
          explosion_(explosion),
          hulls_(must(actor.body().hulls(island))) {
        must(actor.body().fragments(island, fragments_));
    }

    const std::vector<FragmentId>& fragments() const { return fragments_; }
    /// In the island's pose.
    const Hull& collider_of(FragmentId id) const {
        return hulls_.at(static_cast<std::size_t>(std::ranges::lower_bound(fragments_, id) - fragments_.begin()));
    }

    mat4 transform_of(FragmentId id) const {
        const vec3 away = point_through(transform_, middle_of(id)) - foot_;
        return glm::translate(mat4(1), away * explosion_) * transform_;
    }

    vec3 center_of(FragmentId id) const { return point_through(transform_of(id), middle_of(id)); }

private:
    vec3 middle_of(FragmentId id) const {
        const Hull& hull = collider_of(id);
        vec3 sum{};
        for (const Vec3 point : hull.points) {
            sum += to_glm(point);
        }
        return to_glm(hull.origin) + sum / static_cast<float>(hull.points.size());
    }

    mat4 transform_;
    vec3 foot_;
    float explosion_;
    std::vector<Hull> hulls_;
    std::vector<FragmentId> fragments_;
};

void add_line(std::vector<DecalVertex>& lines, vec3 from, vec3 to, vec3 color) {
    lines.push_back({to_sunder(from), to_sunder(color)});
    lines.push_back({to_sunder(to), to_sunder(color)});
}

void add_collider(const Hull& hull, const mat4& transform, Picture& picture) {
    const auto corner = [&](std::size_t index) {
        return point_through(transform, to_glm(hull.origin) + to_glm(hull.points[hull.indices[index]]));
    };
    for (std::size_t from = 0; from < hull.indices.size(); ++from) {
        const std::size_t to = from % 3 == 2 ? from - 2 : from + 1;
        if (hull.indices[from] > hull.indices[to]) continue;
        add_line(picture.lines, corner(from), corner(to), {0.02F, 0.85F, 0.3F});
    }
}

void add_bonds(const Body& body, FragmentId id, const Spread& spread, Picture& picture) {
    std::vector<LiveBond> bonds;
    must(body.bonds(id, bonds));
    for (const LiveBond& bond : bonds) {
        if (bond.a != id || bond.health <= 0) continue;
        const vec3 color = bond.kind == BondKind::surface ? vec3(1, 0.62F, 0.02F) : vec3(0.05F, 0.55F, 1);
        add_line(picture.x_rays, spread.center_of(bond.a), spread.center_of(bond.b), color);
    }
}

vec4 audit_tint(const Body& body, FragmentId id) {
    Hull cell;
    must(body.cell(id, cell));
    return {verdict_of(must(audit(cell))).color, 1};
}

vec4 use_tint(Actor& actor, FragmentId id) {
    const Body& body = actor.body();
    if (!must(body.island(must(body.fragment(id)).island)).anchored) return {loose_color, 1};
    const auto found = actor.uses().find(id);
    return {to_glm(script::use_color(found != actor.uses().end() ? found->second : 0)), 1};
}

vec4 tint_of(Actor& actor, FragmentId id, Tint tint) {
    if (tint == Tint::none) return {};
    return tint == Tint::audit ? audit_tint(actor.body(), id) : use_tint(actor, id);
}

/// A pane shows only real breaks, but the borders between a sheet's batches would be taken for its edges. An assembly's
/// batches follow its modules, which share their meshes, so it is never joined.
bool is_drawn_joined(const Actor& actor) {
    if (actor.is_assembly()) return false;
    const std::vector<Paint>& paints = actor.look()->paints;
    if (std::ranges::find(paints, Finish::glass, &Paint::finish) != paints.end()) return !actor.is_cracked();
    const bool has_panes = actor.baked().asset.report().sheets > 0 && std::ranges::any_of(paints, &Paint::is_clear);
    return has_panes && actor.is_intact();
}

void add_batches(Actor& actor, const ParallelFor& parallel_for, Picture& picture) {
    if (is_drawn_joined(actor)) {
        for (const Island& island : actor.islands()) {
            picture.pieces.push_back({actor.meshes().joined(actor.body(), island.id),
                                      actor.look(),
                                      actor.transform_of(island.id),
                                      {},
                                      actor.pose_of(island.id),
                                      false});
        }
        return;
    }
    for (const auto& [id, batch] : actor.meshes().batches(actor.body(), parallel_for)) {
        if (!batch.mesh) continue;
        picture.pieces.push_back(
            {batch.mesh, actor.look(), actor.transform_of(batch), {}, actor.pose_of(id.island), false});
    }
}

bool draws_fragments_apart(const Knobs& knobs) {
    return knobs.explosion > 0 || knobs.tint != Tint::none;
}

/// All that the knobs show of each fragment.
void add_fragments(Actor& actor, IslandId island, const Knobs& knobs, Picture& picture) {
    const bool is_apart = draws_fragments_apart(knobs);
    if (!is_apart && !knobs.shows_colliders && !knobs.shows_bonds) return;

    const std::span<const Matrix> pose = actor.pose_of(island);
    const Body& body = actor.body();
    const Spread spread(actor, island, knobs.explosion);
    for (const FragmentId id : spread.fragments()) {
        const mat4 transform = spread.transform_of(id);
        const vec4 tint = tint_of(actor, id, knobs.tint);
        if (is_apart)
            picture.pieces.push_back({actor.meshes().fragment(body, id), actor.look(), transform, tint, pose});
        if (knobs.shows_colliders) add_collider(spread.collider_of(id), transform, picture);
        if (knobs.shows_bonds) add_bonds(body, id, spread, picture);
    }
}

/// A thin wedge that faces the eye, and whose tail catches up with its head.
void add_tracer(const Tracer& tracer, std::uint32_t tick, Picture& picture) {
    const float age = static_cast<float>(tick - tracer.tick) / 7;
    const vec3 tail = glm::mix(tracer.from, tracer.to, 1 - (1 - age) * (1 - age));
    const vec3 to_eye = picture.camera.eye() - tracer.to;
    const vec3 across = unit_or(glm::cross(tracer.to - tail, to_eye), skyward) * (0.0022F * glm::length(to_eye));
    picture.tracers.push_back({to_sunder(tail), {1, 0.3F, 0.02F}});
    picture.tracers.push_back({to_sunder(tracer.to - across), {1, 0.9F, 0.5F}});
    picture.tracers.push_back({to_sunder(tracer.to + across), {1, 0.9F, 0.5F}});
}

Sun sun_beside(const Camera& camera) {
    const Sun fixed;
    const mat4 turn = glm::rotate(mat4(1), glm::radians(camera.yaw), skyward);
    return {direction_through(turn, fixed.toward), camera.target, std::min(1 + camera.distance, fixed.reach)};
}

}  // namespace

Picture picture_of(Viewer& viewer, const ParallelFor& parallel_for) {
    Stage& stage = viewer.stage();
    Picture picture;
    picture.camera = viewer.camera;
    picture.camera.target += stage.shake();
    // It backs away as the fragments spread, so that each stays where it was in the picture.
    picture.camera.target *= 1 + viewer.knobs.explosion;
    picture.camera.distance *= 1 + viewer.knobs.explosion;
    if (viewer.show.demo->has_close_ups) picture.sun = sun_beside(viewer.camera);
    picture.is_outdoors = viewer.show.demo->is_outdoors;
    if (picture.is_outdoors) picture.sun = {glm::normalize(vec3(0.55F, 0.62F, 0.56F)), {0, 0.6F, 0}, 6.5F};
    for (const std::unique_ptr<Actor>& actor : stage.actors()) {
        if (!draws_fragments_apart(viewer.knobs)) add_batches(*actor, parallel_for, picture);
        for (const Island& island : actor->islands()) {
            add_fragments(*actor, island.id, viewer.knobs, picture);
        }
    }
    stage.plugs().add_pieces(picture.pieces);
    for (const DecalVertex& vertex : stage.scene().marks().vertices()) {
        picture.marks.push_back({to_sunder(to_glm(vertex.position) / stage.unit()), vertex.color});
    }
    for (const Tracer& tracer : stage.tracers()) {
        add_tracer(tracer, stage.tick(), picture);
    }
    return picture;
}

}  // namespace sunder::app::view
