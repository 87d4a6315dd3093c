// What can be seen of a subject from outside, found by casting rays from its surface.
#pragma once

#include "base/workers.hpp"
#include "geometry/ray.hpp"
#include "repair/soup.hpp"

namespace sunder::detail {

/// How far off a surface of this size a ray must start to clear it, and faces that would flicker with it.
float clearance_for(float size);

/// Every face of the source hides what is behind it, whichever way it is wound. Patches hide nothing. Nothing is built
/// until the first ray, so a subject that needs none pays nothing. Faces must not move after that, but may be flipped.
/// Once the bake is cancelled it sees nothing, so that repair soon ends.
class Sight {
public:
    Sight(const Soup& soup, const Workers& workers, Memory* scratch)
        : soup_(soup), workers_(workers), scratch_(scratch), positions_(scratch) {}

    /// How many of `ray_count` rays from each side of some faces reached the open air.
    struct Exposure {
        int front = 0;
        int back = 0;
    };

    Exposure exposure_of(std::span<const Index> faces, Index ray_count);

    /// The area of a patch that would change the picture: where it would hide a face's front, lie on one, or fill an
    /// opening that could be seen through. It may hide a face's back, which a renderer culls. Things stand on the
    /// ground, so the view from below counts for little. `shell_area` sets how finely it is measured.
    double visible_area(std::span<const PatchTriangle> patch, double shell_area);

    /// How far behind the patch the farthest of the faces lies whose front it would hide. 0 if there is none.
    float depth_of_hidden_fronts(std::span<const PatchTriangle> patch, double shell_area);

    struct Hit {
        float distance = 0;
        Index face = 0;
        bool is_front = false;  ///< As the face is now wound. Both sides of a two-sided face are fronts.
    };

    /// The nearest face for which `accept(hit)` is true.
    template <class Accept>
    std::optional<Hit> cast(const Ray& ray, Accept accept) {
        if (workers_.is_cancelled()) return std::nullopt;
        const std::optional<RayHit> hit = caster().cast(ray, [&](const RayHit& own) { return accept(hit_of(own)); });
        return hit ? std::optional(hit_of(*hit)) : std::nullopt;
    }

    std::optional<Hit> cast(const Ray& ray) {
        return cast(ray, [](const Hit& /*hit*/) { return true; });
    }

    template <class Visit>
    void for_each_face_near(const Aabb& box, Visit visit) {
        caster().tree().for_each_overlap(box, visit);
    }

private:
    const RayCaster& caster();
    Hit hit_of(const RayHit& hit) const;
    Array<SurfaceSample> sample_patch(std::span<const PatchTriangle> patch, Index count) const;

    const Soup& soup_;
    const Workers& workers_;
    Memory* scratch_;
    Array<Vec3> positions_;  ///< A copy, since patches add to the soup's.
    std::optional<RayCaster> caster_;
};

}  // namespace sunder::detail
