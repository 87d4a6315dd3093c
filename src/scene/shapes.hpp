// The convex shapes of a scene's rigid bodies, and whether two sets of them overlap.
#pragma once

#include <sunder/scene_changes.hpp>

#include "math/aabb.hpp"

#include <memory>
#include <span>
#include <vector>

namespace sunder::detail {

/// A hull as it was fitted. It gets its id when the game first hears of it, and is retired with its last user.
struct SharedHull {
    SharedHull(Hull its_hull, const Matrix& its_frame) : hull(std::move(its_hull)), frame_to_rest(its_frame) {}
    SharedHull(const SharedHull&) = delete;
    SharedHull& operator=(const SharedHull&) = delete;
    ~SharedHull() {
        if (retired != nullptr) retired->push_back(id);
    }

    Hull hull;
    Matrix frame_to_rest;
    ShapeId id = ShapeId::none;
    std::vector<ShapeId>* retired = nullptr;  ///< Where to note its end, once it has an id.
};

/// A hull, and where a pose has moved it within the rest frame.
struct SceneShape {
    std::shared_ptr<SharedHull> shared;
    Matrix move = identity_matrix;
    Aabb box;  ///< In the rest frame.
};

SceneShape scene_shape_of(const Hull& hull, const Matrix& frame_to_rest);
SceneShape moved_shape(const SceneShape& shape, const Matrix& move);

/// A box that holds this one after an affine transform.
Aabb transformed_box(const Aabb& box, const Matrix& transform);

/// About how far the farthest point of a box is between two of its places.
float distance_between_places(const Aabb& box, const Matrix& a, const Matrix& b);

/// The shapes of one rigid body.
struct ShapeSet {
    std::span<const SceneShape> shapes;
    Aabb box;  ///< Of them all.
};

/// Whether any two shapes, one of each set, reach into each other by more than `depth`.
bool shapes_overlap(const ShapeSet& a, const ShapeSet& b, const Matrix& a_to_b, float depth);

}  // namespace sunder::detail
