#include "bullet/collider.hpp"

#include "bullet/convert.hpp"
#include "rigid/principal_axes.hpp"

#include <optional>
#include <utility>

namespace sunder::bullet::detail {

void Compound::set_child(int index, const btTransform& frame, btCollisionShape* shape) {
    m_children[index].m_childShape = shape;
    m_children[index].m_childMargin = shape->getMargin();
    updateChildTransform(index, frame, false);
}

void Compound::finish_changes() {
    m_localAabbMin = m_dynamicAabbTree->m_root->volume.Mins();
    m_localAabbMax = m_dynamicAabbTree->m_root->volume.Maxs();
    ++m_updateRevision;
}

btScalar Compound::getContactBreakingThreshold(btScalar share) const {
    if (getNumChildShapes() == 1) return getChildShape(0)->getContactBreakingThreshold(share);
    return btCompoundShape::getContactBreakingThreshold(share);
}

Collider::Collider(std::vector<PlacedHull> hulls, const MassProperties& properties) {
    change({.added = std::move(hulls)}, properties);
}

bool Collider::change(const rigid::HullChanges<PlacedHull>& changes, const MassProperties& properties) {
    const btTransform before = to_rest_;
    const bool has_frame = !hulls_.empty();
    change_hulls(changes);
    const bool is_bare = take_mass(properties, has_frame);
    const bool has_moved = !(to_rest_ == before);
    if (changes.empty() && !has_moved) return false;

    if (is_bare) {
        compound_.reset();
    } else if (!compound_) {
        compound_ = std::make_unique<Compound>();
        for (const PlacedHull& hull : hulls_) {
            compound_->addChildShape(frame_of(hull), hull.shape.get());
        }
    } else if (has_moved) {
        for (std::size_t i = 0; i < hulls_.size(); ++i) {
            compound_->set_child(static_cast<int>(i), frame_of(hulls_[i]), hulls_[i].shape.get());
        }
    }
    if (compound_) compound_->finish_changes();

    btVector3 center;
    shape()->getBoundingSphere(center, radius_);
    core_ =
        rigid::thickest_after(changes, hulls_, core_, [](const PlacedHull& hull) { return hull.shape->inner_radius; });
    core_frame_ = frame_of(hulls_[core_]);
    return has_moved;
}

void Collider::change_hulls(const rigid::HullChanges<PlacedHull>& changes) {
    for (const auto& [index, hull] : changes.replaced) {
        hulls_[index] = hull;
        if (compound_) compound_->set_child(static_cast<int>(index), frame_of(hull), hull.shape.get());
    }
    for (const std::size_t index : changes.removed) {
        if (compound_) compound_->removeChildShapeByIndex(static_cast<int>(index));
        rigid::swap_remove(hulls_, index);
    }
    for (const PlacedHull& hull : changes.added) {
        hulls_.push_back(hull);
        if (compound_) compound_->addChildShape(frame_of(hull), hull.shape.get());
    }
}

bool Collider::take_mass(const MassProperties& properties, bool has_frame) {
    mass_ = properties.mass;
    const auto try_frame = [&](const btTransform& frame) {
        const std::optional<Vec3> moments = rigid::moments_in(to_sunder(frame), properties);
        if (!moments) return false;
        to_rest_ = frame;
        moments_ = to_bullet(*moments);
        return true;
    };
    if (hulls_.size() == 1 && try_frame(hulls_[0].to_rest)) return true;
    if (has_frame && try_frame(to_rest_)) return false;
    const rigid::PrincipalAxes principal = rigid::principal_axes(properties);
    to_rest_ = to_bullet(principal.to_rest);
    moments_ = to_bullet(principal.moments);
    return false;
}

btDbvtVolume Collider::bounds_of(const rigid::HullChanges<PlacedHull>& changes) const {
    btVector3 low(BT_LARGE_FLOAT, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
    btVector3 high = -low;
    const auto add = [&](const PlacedHull& hull) {
        btVector3 its_low;
        btVector3 its_high;
        hull.shape->getAabb(hull.to_rest, its_low, its_high);
        low.setMin(its_low);
        high.setMax(its_high);
    };
    for (const auto& [index, hull] : changes.replaced) {
        add(hulls_[index]);
        add(hull);
    }
    for (const std::size_t index : changes.removed) {
        add(hulls_[index]);
    }
    for (const PlacedHull& hull : changes.added) {
        add(hull);
    }
    return btDbvtVolume::FromMM(low, high);
}

btCollisionShape* Collider::shape() const {
    if (compound_) return compound_.get();
    return hulls_[0].shape.get();
}

}  // namespace sunder::bullet::detail
