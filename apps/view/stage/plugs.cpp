#include "view/stage/plugs.hpp"

#include "view/failure.hpp"
#include "view/stage/scatter.hpp"

namespace sunder::app::view {

void Plugs::launch(const Plug& plug, const Matrix& rest_to_world, const std::shared_ptr<const Look>& look,
                   float speed) {
    if (plugs_.size() == most) plugs_.pop_front();

    auto rigid = must(
        bullet::RigidHull::create(physics_.world(), plug.cell, plug.mass, rest_to_world, physics_.rigid_options()));
    const vec3 wander = vec3(scatter(launched_, 1), scatter(launched_, 2), scatter(launched_, 3)) - 0.5F;
    const vec3 heading = direction_through(to_glm(rest_to_world), to_glm(plug.direction)) + 0.22F * wander;
    physics_.set_motion(rigid.rigid_body(), heading * speed * (0.7F + 0.5F * scatter(launched_)), 30.0F * wander);

    plugs_.push_back({std::move(rigid), std::make_shared<Mesh>(plug.mesh), look, plug.volume, plug.material.bleeds});
    ++launched_;
}

void Plugs::land(Blood& blood, std::uint32_t tick) {
    for (auto plug = plugs_.begin(); plug != plugs_.end();) {
        if (!plug->bleeds || !plug->rigid.touches_anything()) {
            ++plug;
            continue;
        }
        const Vec3 at = world_point(plug->rigid.rest_to_world(), plug->mesh->origin);
        blood.add(plug_stain(plug->volume, {{at.x, 0, at.z}}, tick));
        plug = plugs_.erase(plug);
    }
}

void Plugs::add_pieces(std::vector<Piece>& pieces) const {
    for (const Thrown& plug : plugs_) {
        pieces.push_back({plug.mesh, plug.look, physics_.to_stage(plug.rigid.rest_to_world())});
    }
}

}  // namespace sunder::app::view
