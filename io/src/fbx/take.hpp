// One animation of an FBX file: the curves that drive its nodes, sampled into poses.
#pragma once

#include "fbx/curve.hpp"
#include "fbx/nodes.hpp"
#include "reading.hpp"

#include <map>
#include <vector>

namespace sunder::io::detail::fbx {

/// A node's poses, so close together that straight lines between them follow its curves.
struct Track {
    std::vector<float> times{};  ///< From the start of the take, ascending.
    std::vector<NodePose> poses{};
    std::array<bool, 3> is_keyed{};  ///< For each of the node's values, whether a curve with several keys drives it.
};

class Take {
public:
    /// Warns of what it cannot follow. The nodes must outlive it.
    Take(const Object& stack, const Document& document, const std::vector<SceneNode>& nodes, Reading& reading);

    bool has_curves() const { return has_curves_; }

    /// It has one pose if nothing moves the node.
    Track track_of(std::size_t node, const Budget& budget) const;

private:
    /// What drives one of a node's three values.
    struct Driver {
        std::array<Curve, 3> curves;
        std::array<std::optional<double>, 3> constants;  ///< For the axes that have no curve.
    };
    using Drivers = std::array<std::optional<Driver>, 3>;

    bool read_layer(const Object& layer, bool is_base, const Document& document, Reading& reading);
    void add_driver(const Object& curve_node, const Object& model, std::size_t which, const Document& document,
                    Reading& reading);
    Vector value_at(std::size_t node, std::size_t which, double time) const;
    std::vector<const Curve*> curves_of(std::size_t node, std::size_t which) const;
    std::vector<const Curve*> curves_moving(std::size_t node) const;
    std::vector<double> sample_times(const std::vector<const Curve*>& curves, const Budget& budget) const;

    const std::vector<SceneNode>& nodes_;
    std::map<const Object*, Drivers> drivers_;
    bool has_curves_ = false;
    double frame_rate_;
    double start_;
    double stop_;
};

}  // namespace sunder::io::detail::fbx
