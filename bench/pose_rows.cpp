// The time of a cut through a character in mid-animation.
#include "bench/baselines.hpp"
#include "bench/row.hpp"
#include "bench/workloads.hpp"
#include "script/stopwatch.hpp"

#include <sunder/audit.hpp>
#include <sunder/body.hpp>

#include <array>

namespace sunder::bench {
namespace {

/// Posing, slicing, the meshes of the new fragments, and the frozen mesh of the part that comes off.
Work posed_slice_work(const Asset& asset, const std::vector<Matrix>& pose, const Slice& slice) {
    return [=, meshes = std::vector<Mesh>(), frozen = Mesh(), outcome = Outcome()]() mutable {
        Body body(asset);
        const script::Stopwatch stopwatch;
        require(body.pose(body.standing(), pose));
        require(body.cut(body.standing(), slice, outcome));
        const std::vector<FragmentChange>& created = outcome.fragments.created;
        meshes.resize(created.size());
        for (std::size_t i = 0; i < created.size(); ++i) {
            require(body.mesh(created[i].id, meshes[i], {created[i].form}));
        }
        if (outcome.detached.size() != 1) throw std::runtime_error("a slice did not take one limb off");
        require(body.mesh(outcome.detached[0], frozen));
        const double milliseconds = stopwatch.milliseconds();

        for (const Mesh& mesh : meshes) {
            if (!value_of(audit(mesh)).closed) throw std::runtime_error("a slice left a mesh open");
        }
        return Sample{milliseconds, body.digest()};
    };
}

/// The mean over an arm, a thigh, the waist and the neck. It has no look options, as the baseline has none.
Figures posed_slice() {
    const script::Subject spot = shared_subject("props/spot.obj", 32);
    const script::Subject figure = builtin("mannequin", 32);
    const Asset asset = value_of(bake(figure.parts, {.joint_parents = io::joint_parents(*figure.rig)}));
    std::vector<Matrix> pose;
    io::animated_pose(*figure.rig, figure.rig->animations.front(), 0.25F, pose);

    const std::array<Vec3, 4> places{{{-0.22F, 1.25F, 0}, {0.1F, 0.7F, 0}, {0, 1.12F, 0}, {0, 1.54F, 0}}};
    Figures mean{.baseline = manifold_time(spot, 1, 20)};
    for (const Vec3 at : places) {
        mean.ours += best_time(posed_slice_work(asset, pose, {at, {0.1F, 1, 0.1F}, 0.3F}), 30) / places.size();
    }
    return mean;
}

}  // namespace

std::vector<Row> pose_rows() {
    return {{"slice/posed", "a slice of the mannequin", "manifold-3d", "ms", Ratio::speedup, 5, 30, posed_slice}};
}

}  // namespace sunder::bench
