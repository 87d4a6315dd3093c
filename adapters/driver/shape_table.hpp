// A scene's shapes as an engine's own, and where each is in its rigid body's collider.
#pragma once

#include "rigid/engine.hpp"

#include <sunder/scene_changes.hpp>

#include <algorithm>
#include <functional>
#include <unordered_map>
#include <utility>
#include <vector>

namespace sunder::driver {

template <rigid::PhysicsEngine Engine>
class ShapeTable {
public:
    using Shape = typename Engine::Shape;

    void add(const NewShape& shape) { records_[shape.id].shape = Engine::shape_of(shape.hull, shape.frame_to_rest); }
    void retire(ShapeId id) { records_.erase(id); }

    /// Applies the change to `own`, a collider's shapes in their order, and returns what the collider must do.
    rigid::HullChanges<Shape> change(const RigidBodyChange& change, std::vector<ShapeId>& own) {
        rigid::HullChanges<Shape> hulls;
        for (const ShapeId id : change.removed) {
            records_.at(id).is_leaving = true;
        }
        arriving_.clear();
        for (const PlacedShape& placed : change.added) {
            Record& record = records_.at(placed.id);
            Shape shape = placed.move == identity_matrix ? record.shape : Engine::moved(record.shape, placed.move);
            if (std::exchange(record.is_leaving, false)) {
                hulls.replaced.emplace_back(index_of(placed.id, record, own), std::move(shape));
            } else {
                hulls.added.push_back(std::move(shape));
                arriving_.push_back(placed.id);
            }
        }
        for (const ShapeId id : change.removed) {
            Record& record = records_.at(id);
            if (std::exchange(record.is_leaving, false)) hulls.removed.push_back(index_of(id, record, own));
        }

        std::sort(hulls.removed.begin(), hulls.removed.end(), std::greater<>());
        for (const std::size_t index : hulls.removed) {
            rigid::swap_remove(own, index);
            if (index < own.size()) records_.at(own[index]).index = index;
        }
        for (const ShapeId id : arriving_) {
            records_.at(id).index = own.size();
            own.push_back(id);
        }
        return hulls;
    }

private:
    struct Record {
        Shape shape{};
        std::size_t index = 0;
        bool is_leaving = false;  ///< Only within `change`.
    };

    /// A shape may have joined its next collider before it leaves this one, and then it must be searched for.
    static std::size_t index_of(ShapeId id, const Record& record, const std::vector<ShapeId>& own) {
        if (record.index < own.size() && own[record.index] == id) return record.index;
        return static_cast<std::size_t>(std::find(own.begin(), own.end(), id) - own.begin());
    }

    std::unordered_map<ShapeId, Record> records_;
    std::vector<ShapeId> arriving_;
};

}  // namespace sunder::driver
