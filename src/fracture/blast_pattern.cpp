// Every random number is a hash of a cell's place in the pattern, so no cell depends on how many others there are.
#include "fracture/blast_pattern.hpp"

#include "math/hash.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

constexpr Index wedge_count = 6;
constexpr double ring_growth = 1.66;
constexpr double layer_growth = 1.6;
constexpr Index max_rings = 12;
constexpr Index max_layers = 12;
/// Layers slope up toward the rim by about this, so that a crater is a bowl.
constexpr double layer_slope = 0.55;

/// A convex polygon across the axis, relative to the centre.
class Section {
public:
    Section(std::initializer_list<Vec3d> corners, Memory* memory) : corners_(corners, memory) {}

    /// The part that is behind a line.
    Section behind(Vec3d normal, double offset) const {
        Section part({}, corners_.get_allocator().resource());
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            const Vec3d next = corners_[(i + 1) % corners_.size()];
            const double here = dot(normal, corners_[i]) - offset;
            const double there = dot(normal, next) - offset;
            if (here <= 0) part.corners_.push_back(corners_[i]);
            if ((here <= 0) != (there <= 0)) part.corners_.push_back(lerp(corners_[i], next, here / (here - there)));
        }
        return part;
    }

    double area() const {
        double sum = 0;
        for (std::size_t i = 2; i < corners_.size(); ++i) {
            sum += length(area_vector(corners_[0], corners_[i - 1], corners_[i])) / 2;
        }
        return sum;
    }

    Vec3d middle() const {
        Vec3d sum;
        for (const Vec3d corner : corners_) {
            sum += corner / static_cast<double>(corners_.size());
        }
        return sum;
    }

    double farthest() const {
        double found = 0;
        for (const Vec3d corner : corners_) {
            found = std::max(found, length(corner));
        }
        return found;
    }

private:
    Array<Vec3d> corners_;
};

/// A number from -1 to 1.
double jitter_of(std::uint32_t seed, Index index) {
    return 2.0 * random_unit(seed, index) - 1;
}

class BlastPatternBuilder {
public:
    BlastPatternBuilder(const BlastPattern& pattern, Memory* scratch)
        : pattern_(pattern), axis_(unit(widen(pattern.axis))), made_(scratch), scratch_(scratch) {
        const Vec3d grain = reject(widen(pattern.grain), axis_);
        along_ = unit(grain, unit(reject(widen(perpendicular(pattern.axis)), axis_)));
        across_ = cross(axis_, along_) / (1 + 3.5 * length(grain));
    }

    BlastCells build() {
        const double start = hash_unit(pattern_.seed);
        made_.tree.nodes.push_back({plane_at(spoke_normal(start), 0), {}, {}});
        add_wedges(0, start, start + 0.5, wedge_count / 2, derive_seed(pattern_.seed, 1));
        add_wedges(1, start + 0.5, start + 1, wedge_count / 2, derive_seed(pattern_.seed, 2));
        return std::move(made_);
    }

private:
    /// The part of a wedge that is outside its rings so far.
    struct Sector {
        Index leaf = 0;
        double from = 0;  ///< With `to`, its spokes, in turns.
        double to = 0;
        std::uint32_t seed = 0;
    };

    Vec3d toward(double turns) const { return along_ * cos_turns(turns) + across_ * sin_turns(turns); }
    /// It faces the greater angles.
    Vec3d spoke_normal(double turns) const { return unit(cross(axis_, toward(turns))); }

    Plane plane_at(Vec3d normal, double offset) const {
        return {narrow(normal), static_cast<float>(dot(normal, widen(pattern_.center)) + offset)};
    }

    void add_wedges(Index leaf, double from, double to, Index count, std::uint32_t seed) {
        if (count == 1) {
            const double far = 1e4 * pattern_.core_radius;
            return add_rings({leaf, from, to, seed}, Section({{}, toward(from) * far, toward(to) * far}, scratch_), 0,
                             pattern_.core_radius);
        }
        const double middle = from + (to - from) * (1 + 0.25 * jitter_of(seed, 0)) / count;
        const Index front = made_.tree.split_leaf(leaf, plane_at(spoke_normal(middle), 0));
        add_wedges(front + 1, from, middle, 1, derive_seed(seed, 1));
        add_wedges(front, middle, to, count - 1, derive_seed(seed, 2));
    }

    /// Cuts a column off the sector with a chord, and goes on outward. A slanting chord leaves a point.
    void add_rings(const Sector& sector, const Section& section, Index ring, double radius) {
        const double slant = ring == 0 ? 1 : 1 + pattern_.sharpness * (0.3 + 0.9 * random_unit(sector.seed, 7));
        const double roughness = pattern_.is_fine && ring > 1 ? 0.08 : 0.16;
        const double lean = jitter_of(sector.seed, 8) > 0 ? slant : 1 / slant;
        const Vec3d first = toward(sector.from) * (radius * lean * (1 + roughness * jitter_of(sector.seed, 0)));
        const Vec3d second = toward(sector.to) * (radius / lean * (1 + roughness * jitter_of(sector.seed, 1)));
        const Vec3d normal = unit(cross(second - first, axis_));
        const double offset = dot(normal, first);
        const Section column = section.behind(normal, offset);
        if (ring == max_rings || (ring > 0 && length(column.middle()) > pattern_.radius)) return;

        const Index outside = made_.tree.split_leaf(sector.leaf, plane_at(normal, offset));
        add_column(outside + 1, column, derive_seed(sector.seed, 2), ring == 0);
        const Section rest = section.behind(-normal, -offset);
        const double next = radius * ring_growth;
        // A wedge forks in two outside its first ring and, if the pattern is fine, its second.
        if (ring >= (pattern_.is_fine ? 2U : 1U))
            return add_rings({outside, sector.from, sector.to, derive_seed(sector.seed, 3)}, rest, ring + 1, next);

        const double middle = sector.from + (sector.to - sector.from) * (0.5 + 0.15 * jitter_of(sector.seed, 4));
        const Vec3d fork = spoke_normal(middle);
        const Index front = made_.tree.split_leaf(outside, plane_at(fork, 0));
        add_rings({front + 1, sector.from, middle, derive_seed(sector.seed, 5)}, rest.behind(fork, 0), ring + 1, next);
        add_rings({front, middle, sector.to, derive_seed(sector.seed, 6)}, rest.behind(-fork, 0), ring + 1, next);
    }

    /// One chain of layers goes into the surface. Another goes the other way, for whatever is behind the blast.
    void add_column(Index leaf, const Section& column, std::uint32_t seed, bool is_innermost) {
        const std::size_t first = made_.cells.size();
        const double start = std::min(pattern_.surface_depth, 0.0) - 0.4 * pattern_.core_radius;
        const Index front = made_.tree.split_leaf(leaf, plane_at(axis_, start));
        add_layers(front, column, axis_, std::max(pattern_.surface_depth, 0.0), derive_seed(seed, 0));
        if (is_innermost && made_.cells.size() > first) made_.cells[first].is_core = true;
        add_layers(front + 1, column, -axis_, -start, derive_seed(seed, 1));
    }

    void add_layers(Index leaf, const Section& column, Vec3d axis, double depth, std::uint32_t seed) {
        const Vec3d middle = column.middle();
        const double width = column.farthest();
        double step = 0.8 * pattern_.core_radius;
        Index previous = no_index;
        for (Index layer = 0; layer < max_layers; ++layer, step *= layer_growth) {
            if (length(middle + axis * depth) > pattern_.radius && (layer > 0 || depth > pattern_.radius)) return;
            const std::uint32_t own = derive_seed(seed, layer);
            depth += step * (1 + 0.2 * jitter_of(own, 0));
            // A wide column slopes less, so that its layers do not cross.
            const double slope = layer_slope * std::min(1.0, 3 * step / width);
            const Vec3d tilt = unit(middle, Vec3d{}) + reject(widen(hash_direction(own)), axis) * 0.5;
            const Vec3d normal = unit(axis + tilt * slope);
            leaf = made_.tree.split_leaf(leaf, plane_at(normal, dot(normal, middle + axis * depth)));
            made_.cells.push_back({leaf + 1, previous, column.area()});
            previous = count_of(made_.cells) - 1;
            made_.extent = std::max(made_.extent, std::sqrt(width * width + (depth + step) * (depth + step)));
        }
    }

    const BlastPattern& pattern_;
    Vec3d axis_;
    Vec3d along_;   ///< Along the grain, if there is one.
    Vec3d across_;  ///< The more grain there is, the shorter.
    BlastCells made_;
    Memory* scratch_;
};

}  // namespace

BlastCells build_blast_pattern(const BlastPattern& pattern, Memory* scratch) {
    return BlastPatternBuilder(pattern, scratch).build();
}

void prune_to_chunks(const BspTree& tree, BspTree& pruned, Memory* scratch) {
    // A node's children come after it.
    Array<Index> new_id(tree.nodes.size(), no_index, scratch);
    const auto has_chunk = [&](Branch branch) {
        return branch.node == no_index ? branch.zone == Zone::chunk : new_id[branch.node] != no_index;
    };
    Index count = 0;
    for (std::size_t id = tree.nodes.size(); id-- > 0;) {
        if (has_chunk(tree.nodes[id].front) || has_chunk(tree.nodes[id].back)) new_id[id] = count++;
    }
    const auto renumbered = [&](Branch branch) {
        if (branch.node == no_index) return branch;
        return has_chunk(branch) ? Branch{count - 1 - new_id[branch.node]} : Branch{};
    };
    for (std::size_t id = 0; id < tree.nodes.size(); ++id) {
        const BspTree::Node& node = tree.nodes[id];
        if (new_id[id] != no_index) pruned.nodes.push_back({node.plane, renumbered(node.front), renumbered(node.back)});
    }
}

}  // namespace sunder::detail
