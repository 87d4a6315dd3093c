#include "jolt/compound.hpp"

#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

#include <algorithm>
#include <numeric>

namespace sunder::jolt::detail {
namespace {

constexpr std::size_t max_group_size = 32;

JPH::AABox bounds_of(const HullShape& hull) {
    return hull.shape->GetWorldSpaceBounds(JPH::Mat44::sRotationTranslation(hull.rotation, hull.middle()),
                                           JPH::Vec3::sReplicate(1));
}

}  // namespace

JPH::AABox Compound::change(const rigid::HullChanges<HullShape>& changes) {
    JPH::AABox changed;
    for (const auto& [index, hull] : changes.replaced) {
        changed.Encapsulate(bounds_of(hulls_[index]));
        changed.Encapsulate(bounds_of(hull));
        hulls_[index] = hull;
        groups_[group_of_[index]].shape = nullptr;
    }
    for (const std::size_t index : changes.removed) {
        changed.Encapsulate(bounds_of(hulls_[index]));
        remove(index);
    }
    for (const HullShape& hull : changes.added) {
        changed.Encapsulate(bounds_of(hull));
        add(hull);
    }
    regroup();
    make_shapes();
    return changed;
}

void Compound::remove(std::size_t hull) {
    Group& own = groups_[group_of_[hull]];
    std::erase(own.hulls, hull);
    own.shape = nullptr;
    std::vector<std::size_t>& with_last = groups_[group_of_.back()].hulls;
    std::replace(with_last.begin(), with_last.end(), hulls_.size() - 1, hull);
    rigid::swap_remove(hulls_, hull);
    rigid::swap_remove(group_of_, hull);
}

void Compound::add(const HullShape& hull) {
    const auto nearest = std::min_element(groups_.begin(), groups_.end(), [&](const Group& a, const Group& b) {
        return (a.center - hull.position).LengthSq() < (b.center - hull.position).LengthSq();
    });
    nearest->hulls.push_back(hulls_.size());
    nearest->shape = nullptr;
    group_of_.push_back(static_cast<std::size_t>(nearest - groups_.begin()));
    hulls_.push_back(hull);
}

/// Leaves no group empty or too large, and only one if that can hold every hull.
void Compound::regroup() {
    if (groups_.size() > 1 && hulls_.size() <= max_group_size) {
        groups_.assign(1, {});
        groups_[0].hulls.resize(hulls_.size());
        std::iota(groups_[0].hulls.begin(), groups_[0].hulls.end(), 0);
        claim_hulls(0);
    }
    for (std::size_t group = 0; group < groups_.size();) {
        if (groups_[group].hulls.empty()) {
            rigid::swap_remove(groups_, group);
            if (group < groups_.size()) claim_hulls(group);
        } else if (groups_[group].hulls.size() > max_group_size) {
            split(group);
        } else {
            ++group;
        }
    }
}

/// At the median along its longest side.
void Compound::split(std::size_t group) {
    std::vector<std::size_t>& hulls = groups_[group].hulls;
    JPH::AABox box;
    for (const std::size_t hull : hulls) {
        box.Encapsulate(hulls_[hull].position);
    }
    const auto axis = static_cast<JPH::uint>(box.GetSize().GetHighestComponentIndex());
    std::stable_sort(hulls.begin(), hulls.end(),
                     [&](std::size_t a, std::size_t b) { return hulls_[a].position[axis] < hulls_[b].position[axis]; });
    const auto middle = hulls.begin() + static_cast<std::ptrdiff_t>(hulls.size() / 2);
    Group upper;
    upper.hulls.assign(middle, hulls.end());
    hulls.erase(middle, hulls.end());
    groups_.push_back(std::move(upper));
    claim_hulls(groups_.size() - 1);
}

/// For a group that is new at this index.
void Compound::claim_hulls(std::size_t group) {
    groups_[group].shape = nullptr;
    for (const std::size_t hull : groups_[group].hulls) {
        group_of_[hull] = group;
    }
}

void Compound::make_shape(Group& group) const {
    if (group.hulls.size() == 1) {
        const HullShape& hull = hulls_[group.hulls[0]];
        group.shape = new JPH::RotatedTranslatedShape(hull.position, hull.rotation, hull.shape);
    } else {
        JPH::MutableCompoundShapeSettings settings;
        settings.mSubShapes.reserve(group.hulls.size());
        for (const std::size_t index : group.hulls) {
            settings.AddShape(hulls_[index].position, hulls_[index].rotation, hulls_[index].shape);
        }
        group.shape = settings.Create().Get();
    }
    group.center = group.shape->GetCenterOfMass();
}

void Compound::make_shapes() {
    if (groups_.size() == 1) {
        root_ = nullptr;
        if (groups_[0].shape == nullptr) make_shape(groups_[0]);
        return;
    }
    root_ = root_ != nullptr ? root_->Clone() : JPH::Ref(new JPH::MutableCompoundShape);
    while (root_->GetNumSubShapes() > groups_.size()) {
        root_->RemoveShape(root_->GetNumSubShapes() - 1);
    }
    for (JPH::uint index = 0; index < groups_.size(); ++index) {
        Group& group = groups_[index];
        if (group.shape == nullptr) make_shape(group);
        if (index == root_->GetNumSubShapes()) {
            root_->AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), group.shape);
        } else if (root_->GetSubShape(index).mShape != group.shape) {
            root_->ModifyShape(index, JPH::Vec3::sZero(), JPH::Quat::sIdentity(), group.shape);
        }
    }
}

}  // namespace sunder::jolt::detail
