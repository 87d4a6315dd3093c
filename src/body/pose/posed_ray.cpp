#include "body/pose/posed_ray.hpp"

#include "body/pose/posed_places.hpp"
#include "body/pose/posed_skin.hpp"
#include "body/query/hit_source.hpp"
#include "body/query/rays.hpp"

#include <optional>

namespace sunder::detail {

std::optional<Hit> cast_posed_ray(const BodyData& body, Index island, Vec3 from, Vec3 to) {
    if (body.islands.pose(island).empty()) {
        std::optional<Hit> hit = cast_ray(body, island, from, to);
        if (hit) set_influence(*hit, influence_in(body, static_cast<Index>(hit->fragment), hit->point));
        return hit;
    }
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    const PosedSkin skin(body, island, PosedSkin::Kept::included, scratch.memory());
    const std::optional<SkinPoint> skin_point = skin.first_crossing(from, to);
    if (!skin_point) return std::nullopt;

    const bool turns_round = skin_point->is_sheet && dot(widen(skin_point->normal), widen(to) - widen(from)) > 0;
    Hit hit{FragmentId{skin_point->fragment}, skin_point->rest, turns_round ? -skin_point->normal : skin_point->normal};
    const Index source = skin_point->source;
    describe_source(body, skin_point->fragment,
                    source != no_index ? body.skinned_subject().table().shell_of(source)
                                       : body.fragments.piece(skin_point->fragment).bulk.main_shell,
                    source, hit);
    hit.point = skin_point->posed;
    set_influence(hit, skin_point->influence);
    return hit;
}

}  // namespace sunder::detail
