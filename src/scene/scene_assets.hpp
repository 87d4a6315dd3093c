// The assets of a scene. Each is kept once, with what its bodies share, and has a number in saves and messages.
#pragma once

#include <sunder/body.hpp>

#include "base/memory.hpp"
#include "math/aabb.hpp"

#include <optional>

namespace sunder::detail {

class SceneAsset {
public:
    explicit SceneAsset(const Asset& asset);

    const Asset& asset() const { return asset_; }
    /// Whether the two are copies of one bake or one load. Digests would not do, since they leave out tags.
    bool is_same(const Asset& other) const;

    /// An intact body. If it has anchors and `is_primed`, its stresses have been solved, once for all of them.
    Body make_body(const BodyOptions& options, bool is_primed);

    /// What that solve took. It is 0 unless the last such body stood, under the gravity of its bake.
    std::uint64_t settle_work() const { return settle_work_; }

    /// A fragment with this material and tag, by which an event names the two. Failing that, the first.
    Index sample_of(const Material& material, std::uint64_t tag) const;

    bool is_skinned() const { return !joints_.empty(); }
    /// It holds the whole subject in the pose.
    Aabb posed_box(std::span<const Matrix> pose) const;

    Index users = 0;
    std::uint64_t last_used = 0;  ///< The tick at which its last body went.

private:
    /// A ball that holds all that one joint moves.
    struct JointBall {
        std::uint16_t joint = 0;
        Vec3 center;
        float radius = 0;
    };

    Asset asset_;
    std::vector<Index> samples_;
    std::vector<JointBall> joints_;
    std::optional<Body> primed_;
    BodyOptions primed_options_;
    std::uint64_t settle_work_ = 0;
};

}  // namespace sunder::detail
