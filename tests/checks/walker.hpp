// The built-in mannequin, and the poses of its walk.
#pragma once

#include "checks/checks.hpp"
#include "script/subjects.hpp"

#include <vector>

namespace sunder::test {

class Walker {
public:
    Walker() : subject_(must(script::builtin_subject("mannequin"))) {}

    Asset baked() const {
        BakeOptions options = subject_.options;
        options.joint_parents = io::joint_parents(*subject_.rig);
        return must(bake(subject_.parts, options));
    }

    /// At a fraction of its stride, and moved along z, as root motion would move it.
    std::vector<Matrix> pose(float fraction, float ahead = 0) const {
        const io::Animation& walk = subject_.rig->animations.at(0);
        std::vector<Matrix> joints;
        io::animated_pose(*subject_.rig, walk, fraction * io::duration_of(walk), joints);
        for (Matrix& joint : joints) {
            joint[14] += ahead;
        }
        return joints;
    }

private:
    script::Subject subject_;
};

}  // namespace sunder::test
