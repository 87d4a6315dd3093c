// The faces and patches of all the solid shells, for rays.
#pragma once

#include "geometry/ray.hpp"
#include "repair/soup.hpp"

#include <optional>
#include <utility>

namespace sunder::detail {

/// The soup must gain no position while this is in use.
class SolidFaces {
public:
    SolidFaces(std::span<const ShellDraft> shells, const Soup& soup, Memory* scratch)
        : triangles_(scratch), owners_(scratch) {
        for (Index shell = 0; shell < shells.size(); ++shell) {
            if (!shells[shell].is_solid()) continue;
            append(triangles_, wound_faces(shells[shell].faces, soup, scratch));
            owners_.resize(triangles_.size(), {shell, false});
            for (const PatchTriangle& patch : shells[shell].patches) {
                triangles_.push_back(patch.points);
            }
            owners_.resize(triangles_.size(), {shell, true});
        }
        caster_.emplace(soup.positions, triangles_, scratch);
    }

    const RayCaster& caster() const { return *caster_; }
    Index shell_of(const RayHit& hit) const { return owners_[hit.triangle].first; }
    bool is_patch(const RayHit& hit) const { return owners_[hit.triangle].second; }

    bool encloses(Vec3 point) const {
        int winding = 0;
        caster_->cast({point, {0.137F, 0.971F, 0.196F}}, [&](const RayHit& hit) {
            winding += hit.entering ? -1 : 1;
            return false;
        });
        return winding > 0;
    }

private:
    Array<IndexTriple> triangles_;
    Array<std::pair<Index, bool>> owners_;
    std::optional<RayCaster> caster_;
};

}  // namespace sunder::detail
