// Putting a `Model` together from a format's nodes and meshes.
#pragma once

#include "appearance.hpp"
#include "geometry.hpp"
#include "reading.hpp"
#include "rigger.hpp"
#include "transform.hpp"

#include <sunder/io/model.hpp>

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sunder::io::detail {

struct ModelData {
    std::deque<Geometry> geometries;  ///< A deque, since parts point into it while it grows.
    std::shared_ptr<const Appearance> appearance;
    std::deque<Joints> rigid_joints;  ///< Each serves all the vertices of a part.
};

class ModelBuilder {
public:
    /// As a slot. Such a part gets the one after the last material.
    static constexpr std::uint32_t no_material = 0xFFFFFFFF;

    ModelBuilder(Reading& reading, const ReadOptions& options) : reading_(reading), options_(options) {}

    double scale() const { return options_.scale; }

    /// Call it once, before any part is added. `conversion` is from the file's space to model space.
    Rigger& begin_rig(const Transform& conversion) { return rigger_.emplace(conversion, options_.bind_pose); }

    /// The result lives as long as the model, and any number of parts may share it.
    const Geometry& keep(Geometry geometry);

    /// Names the node to which the next parts belong. `mark` is for one that the file says is not drawn.
    void begin_node(std::vector<std::string> path, std::optional<Undrawn> mark = {});

    /// Adds nothing for a geometry with no triangle. `node` is the rigger's, and `instance` is relative to it.
    void add_part(const Geometry& geometry, std::uint32_t node, const Transform& instance, std::uint32_t slot);

    /// Refuses a model with no triangle.
    Model finish(Appearance appearance);

private:
    void bind_rigidly(Part& part, std::uint32_t node);
    void settle_carried();

    Reading& reading_;
    const ReadOptions& options_;
    std::optional<Rigger> rigger_;
    Model model_;
    std::shared_ptr<ModelData> data_ = std::make_shared<ModelData>();
    std::uint64_t triangle_count_ = 0;
    std::vector<std::optional<Undrawn>> marks_;  ///< For each node.
};

[[noreturn]] void refuse_no_triangles();

}  // namespace sunder::io::detail
