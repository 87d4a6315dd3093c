// Conversions between the game's model space and the normalised space in which all geometry is processed.
#pragma once

#include "math/aabb.hpp"
#include "math/portable.hpp"

namespace sunder::detail {

/// Work space is centred on the subject, and scaled by a power of two so that the subject is 1 to 2 units across. One
/// set of tolerances then serves models of any size and position, and the scaling itself causes no rounding.
struct WorkSpace {
    Vec3d center;
    double scale = 1;  ///< Model units in one work unit.
    float size = 1;    ///< The subject's diagonal, in work units.
    /// The rounding error of the input's float positions, in work units. It grows with distance from the model's
    /// origin.
    float input_noise = 0;
    /// An assembly's space has the scale and the `size` of its largest module, so that no tolerance grows with it. This
    /// is then the diagonal of the whole, in work units.
    float assembly_size = 0;

    /// The diagonal of everything, in work units.
    float extent() const { return std::max(size, assembly_size); }

    Vec3 to_work(Vec3d model) const { return narrow((model - center) / scale); }
    /// For a position that may be far from the subject.
    Vec3d to_precise_work(Vec3 model) const { return (widen(model) - center) / scale; }
    Vec3 to_model(Vec3d work) const { return narrow(work * scale + center); }
    Vec3 to_model(Vec3 work) const { return to_model(widen(work)); }

    float area_to_model(double area) const { return static_cast<float>(area * scale * scale); }
    float volume_to_model(double volume) const { return static_cast<float>(volume * scale * scale * scale); }

    /// Faces that the caller meant to be coplanar are within this of each other.
    float flatness() const { return 4e-6F + 2 * input_noise; }
    /// Shells as large as the subject touch if they are this near to each other. Smaller ones must be nearer.
    float touching_distance() const { return 1e-3F * size; }
};

/// Takes geometry from one work space to another. Directions are the same in all of them.
class SpaceMap {
public:
    /// It changes nothing.
    SpaceMap() = default;
    SpaceMap(const WorkSpace& from, const WorkSpace& to)
        : ratio_(from.scale / to.scale),
          shift_((from.center - to.center) / to.scale),
          is_identity_(ratio_ == 1 && shift_ == Vec3d{}) {}

    /// What a length of 1 becomes: a power of two.
    double ratio() const { return ratio_; }
    Vec3d shift() const { return shift_; }

    float operator()(float length) const { return saturated(length * ratio_); }
    Vec3 operator()(Vec3 point) const { return is_identity_ ? point : saturated(widen(point) * ratio_ + shift_); }
    Aabb operator()(const Aabb& box) const { return {(*this)(box.low), (*this)(box.high)}; }
    Plane operator()(const Plane& plane) const {
        if (is_identity_) return plane;
        return {plane.normal, saturated(plane.offset * ratio_ + dot(widen(plane.normal), shift_))};
    }

private:
    double ratio_ = 1;
    Vec3d shift_;
    bool is_identity_ = true;
};

}  // namespace sunder::detail
