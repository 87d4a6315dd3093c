// Putting a `Model` together from a format's nodes and meshes.
#pragma once

#include "geometry.hpp"
#include "reading.hpp"
#include "transform.hpp"

#include <sunder/io/model.hpp>

#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace sunder::io::detail {

struct Appearance;

struct ModelData {
    std::deque<Geometry> geometries;  ///< A deque, since parts point into it while it grows.
    std::shared_ptr<const Appearance> appearance;
};

class ModelBuilder {
public:
    ModelBuilder(Reading& reading, double scale) : reading_(reading), scale_(uniform_scale(scale)) {}

    /// The result lives as long as the model, and any number of parts may share it.
    const Geometry& keep(Geometry geometry);

    /// Names the node to which the next parts belong.
    void begin_node(std::vector<std::string> path);

    /// Adds nothing for a geometry with no triangle.
    void add_part(const Geometry& geometry, const Transform& transform, std::uint32_t slot);

    /// Refuses a model with no triangle.
    Model finish(std::shared_ptr<const Appearance> appearance);

private:
    Reading& reading_;
    Transform scale_;
    Model model_;
    std::shared_ptr<ModelData> data_ = std::make_shared<ModelData>();
    std::uint64_t triangle_count_ = 0;
};

[[noreturn]] void refuse_no_triangles();

}  // namespace sunder::io::detail
