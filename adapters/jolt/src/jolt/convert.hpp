// Between Sunder's values and Jolt's, whichever precision Jolt's positions have.
#pragma once

#include "rigid/arithmetic.hpp"

#include <Jolt/Jolt.h>

namespace sunder::jolt::detail {

/// A rotation, then a translation.
struct Frame {
    JPH::RVec3 position = JPH::RVec3::sZero();
    JPH::Quat rotation = JPH::Quat::sIdentity();

    bool operator==(const Frame& other) const { return position == other.position && rotation == other.rotation; }
};

inline JPH::Vec3 to_jolt(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline JPH::Vec3 to_jolt(rigid::Vec3d v) {
    return to_jolt(rigid::narrow(v));
}

inline JPH::Quat rotation_of(const Matrix& matrix) {
    const auto axis = [&](std::size_t index) { return JPH::Vec4(to_jolt(rigid::column(matrix, index)), 0); };
    return JPH::Mat44(axis(0), axis(1), axis(2), JPH::Vec3::sZero()).GetQuaternion().Normalized();
}

inline Frame to_jolt(const Matrix& matrix) {
    return {JPH::RVec3(matrix[12], matrix[13], matrix[14]), rotation_of(matrix)};
}

inline Vec3 to_sunder(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline Matrix to_sunder(const Frame& frame) {
    const JPH::Mat44 transform = JPH::Mat44::sRotationTranslation(frame.rotation, JPH::Vec3(frame.position));
    Matrix matrix{};
    for (JPH::uint i = 0; i < matrix.size(); ++i) {
        matrix[i] = transform(i % 4, i / 4);
    }
    return matrix;
}

}  // namespace sunder::jolt::detail
