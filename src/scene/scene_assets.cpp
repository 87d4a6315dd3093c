#include "scene/scene_assets.hpp"

#include "body/state/body_data.hpp"

#include <algorithm>
#include <map>

namespace sunder::detail {

SceneAsset::SceneAsset(const Asset& asset) : asset_(asset) {
    const std::span<const Fragment> fragments = asset.fragments();
    for (Index id = 0; id < fragments.size(); ++id) {
        const Fragment& found = fragments[sample_of(fragments[id].material, fragments[id].tag)];
        const bool is_known = id > 0 && found.tag == fragments[id].tag && found.material == fragments[id].material;
        if (!is_known) samples_.push_back(id);
    }

    const Subject& subject = AssetData::of(asset).subject;
    if (subject.source.influences.empty()) return;
    const Body body(asset);
    std::map<std::uint16_t, Aabb> boxes;
    for (const FragmentId id : asset.finest().fragments) {
        for (const auto& [joint, box] : BodyData::of(body).fragments.joint_bounds(static_cast<Index>(id))) {
            boxes[joint].add(Aabb{subject.space.to_model(box.low), subject.space.to_model(box.high)});
        }
    }
    for (const auto& [joint, box] : boxes) {
        joints_.push_back({joint, box.center(), box.diagonal() / 2});
    }
}

bool SceneAsset::is_same(const Asset& other) const {
    return asset_.fragments().data() == other.fragments().data() && asset_.modes() == other.modes();
}

Body SceneAsset::make_body(const BodyOptions& options, bool is_primed) {
    if (primed_ && primed_options_.frontier == options.frontier && primed_options_.budget == options.budget) {
        return primed_->clone();
    }
    primed_.reset();
    settle_work_ = 0;
    Body body(asset_, options);
    if (!is_primed || !body.island(body.standing())->anchored) return body;

    // One that cannot stand is left to fall in the scene, where that is seen.
    Outcome outcome;
    if (!body.settle(outcome) || BodyData::of(body).edit_count > 0) return Body(asset_, options);
    primed_options_ = options;
    settle_work_ = std::max<std::uint64_t>(outcome.work, 1);
    return primed_.emplace(std::move(body)).clone();
}

Index SceneAsset::sample_of(const Material& material, std::uint64_t tag) const {
    const std::span<const Fragment> fragments = asset_.fragments();
    Index best = 0;
    for (const Index id : samples_) {
        if (fragments[id].material != material) continue;
        if (fragments[id].tag == tag) return id;
        best = id;
    }
    return best;
}

// It works on whole columns of four, which the compiler does at once.
Aabb SceneAsset::posed_box(std::span<const Matrix> pose) const {
    std::array low{Aabb::far, Aabb::far, Aabb::far, Aabb::far};
    std::array high{-Aabb::far, -Aabb::far, -Aabb::far, -Aabb::far};
    for (const auto& [joint, center, radius] : joints_) {
        const Matrix& m = joint < pose.size() ? pose[joint] : identity_matrix;
        for (std::size_t row = 0; row < 4; ++row) {
            const float middle = m[row] * center.x + m[4 + row] * center.y + m[8 + row] * center.z + m[12 + row];
            const float extent = (std::abs(m[row]) + std::abs(m[4 + row]) + std::abs(m[8 + row])) * radius;
            low[row] = std::min(low[row], middle - extent);
            high[row] = std::max(high[row], middle + extent);
        }
    }
    return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

}  // namespace sunder::detail
