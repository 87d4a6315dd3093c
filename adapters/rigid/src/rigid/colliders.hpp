#pragma once

#include "rigid/engine.hpp"
#include "rigid/succession.hpp"

#include <map>
#include <vector>

namespace sunder::rigid {

/// Makes islands' colliders. A fragment never changes, so its shape passes from island to island.
template <PhysicsEngine Engine>
class ColliderMaker {
public:
    using Shape = typename Engine::Shape;
    using Collider = typename Engine::Collider;

    explicit ColliderMaker(const Body& body) : body_(body) {}

    /// Offers the shapes of an island that has one for each of its fragments, at rest.
    void inherit(const std::vector<FragmentId>& fragments, const std::vector<Shape>& shapes) {
        for (std::size_t i = 0; i < fragments.size(); ++i) {
            inherited_.emplace(fragments[i], shapes[i]);
        }
    }

    /// Adds one to `out` for each island.
    Status make(const std::vector<Successor>& islands, std::map<IslandId, Collider>& out) const {
        for (const Successor& island : islands) {
            Result<std::vector<Shape>> shapes = island.posed ? posed_shapes(island) : rest_shapes(island);
            if (!shapes) return shapes.error();
            out.try_emplace(island.id, *std::move(shapes), island.mass);
        }
        return {};
    }

private:
    Result<Shape> rest_shape(FragmentId id) const {
        if (const auto found = inherited_.find(id); found != inherited_.end()) return found->second;
        const Result<LiveFragment> fragment = body_.fragment(id);
        if (!fragment) return fragment.error();
        Hull hull;
        if (const Status status = body_.collider(id, hull); !status) return status.error();
        return Engine::shape_of(hull, fragment->mass);
    }

    Result<std::vector<Shape>> rest_shapes(const Successor& island) const {
        std::vector<Shape> shapes;
        for (const FragmentId id : island.fragments) {
            Result<Shape> shape = rest_shape(id);
            if (!shape) return shape.error();
            shapes.push_back(*std::move(shape));
        }
        return shapes;
    }

    /// Each of several hulls lies along the island's axes, about one of its own corners.
    Result<std::vector<Shape>> posed_shapes(const Successor& island) const {
        const Result<std::vector<Hull>> hulls = body_.hulls(island.id);
        if (!hulls) return hulls.error();
        MassProperties frame = island.mass;
        std::vector<Shape> shapes;
        for (const Hull& hull : *hulls) {
            if (hulls->size() > 1) frame.center = narrow(widen(hull.origin) + widen(hull.points.front()));
            shapes.push_back(Engine::shape_of(hull, frame));
        }
        return shapes;
    }

    const Body& body_;
    std::map<FragmentId, Shape> inherited_;
};

}  // namespace sunder::rigid
