#include "rough/crack_field.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

/// Nodes that are 65,536 apart are taken for one, and so are those of lattices 32,768 apart. That only moves them less.
Edge key_of_node(Index lattice, const LatticeNode& node) {
    const auto low_bits = [&](std::size_t axis) { return static_cast<Index>(node[axis]) & 0xFFFFU; };
    return {(lattice & 0x7FFFU) << 16U | low_bits(0), low_bits(1) << 16U | low_bits(2)};
}

/// What one node knows of the skin around it.
struct SkinAtNode {
    void add(Vec3 normal, float weight) {
        rows[0] += normal * (normal.x * weight);
        rows[1] += normal * (normal.y * weight);
        rows[2] += normal * (normal.z * weight);
    }

    /// Takes away all of the offset that is at right angles to flat skin, and nearly all that would leave a sharp
    /// crease. Little is lost along a gentle curve.
    Vec3 tangent_offset() const {
        const float total = rows[0].x + rows[1].y + rows[2].z;
        if (is_pinned) return {};
        constexpr int rounds = 4;
        Vec3 left = offset;
        for (int round = 0; round < rounds && total > 0; ++round) {
            left = left - Vec3{dot(rows[0], left), dot(rows[1], left), dot(rows[2], left)} / total;
        }
        return lattice->limited(left);
    }

    Vec3 offset;
    const CrackLattice* lattice = nullptr;
    std::array<Vec3, 3> rows{};  ///< The covariance of the normals.
    bool is_pinned = false;      ///< It is near a border.
};

/// Samples the skin, and tells the nodes around each sample which way the skin faces there.
class SkinSampler {
public:
    SkinSampler(const CrackLattices& lattices, const SkinMesh& skin, PairMap& places, Memory* scratch)
        : lattices_(lattices), skin_(skin), places_(places), nodes_(scratch), touches_(scratch) {}

    void add_triangle(Index source, Index shell) {
        std::array<Vec3, 3> corners = skin_.corners_of(source);
        for (Index side = 0; side < 3; ++side) {
            if (skin_.twin_of(3 * source + side) == no_index) pin(corners[side], corners[(side + 1) % 3], shell);
        }
        const Vec3 doubled_area = area_vector(corners[0], corners[1], corners[2]);
        const Vec3 normal = unit(doubled_area, Vec3{});
        const auto span_of = [&](std::size_t a, std::size_t b) { return samples_along(corners[a], corners[b], shell); };
        while (span_of(1, 2) > std::min(span_of(0, 1), span_of(2, 0))) {
            std::rotate(corners.begin(), corners.begin() + 1, corners.end());
        }

        // The rows are parallel to the shortest side, so a sliver takes few samples.
        const Index rows = std::max(span_of(0, 1), span_of(2, 0));
        for (Index row = 0; row < rows; ++row) {
            const float down = (static_cast<float>(row) + (rows == 1 ? 0.667F : 0.5F)) / static_cast<float>(rows);
            const Vec3 left = lerp(corners[0], corners[1], down);
            const Vec3 right = lerp(corners[0], corners[2], down);
            const Index count = samples_along(left, right, shell);
            const float area = length(doubled_area) * down / static_cast<float>(rows * count);
            for (Index i = 0; i < count; ++i) {
                const Vec3 sample = lerp(left, right, (static_cast<float>(i) + 0.5F) / static_cast<float>(count));
                for_each_node(sample, shell, [&](Index node, float weight) {
                    nodes_[node].add(normal, weight * area);
                    touches_.push_back({node, normal * weight});
                });
            }
        }
    }

    /// One for each node, as near to tangent as it can be. It is then shortened until it moves no sample far off the
    /// skin, or a crack would come out through a ledge or a hollow.
    void write_offsets(Array<Vec3>& offsets) const {
        constexpr float max_stray = 0.2F;
        offsets.resize(nodes_.size());
        std::ranges::transform(nodes_, offsets.begin(), &SkinAtNode::tangent_offset);
        for (const auto& [node, normal] : touches_) {
            const float stray = std::abs(dot(offsets[node], normal)) / nodes_[node].lattice->pitch();
            if (stray > max_stray) offsets[node] = offsets[node] * (max_stray / stray);
        }
    }

private:
    /// A sample's normal, times the weight that a node has there.
    struct Touch {
        Index node = 0;
        Vec3 normal;
    };

    Index samples_along(Vec3 from, Vec3 to, Index shell) const {
        constexpr double samples_per_cell = 1.5;
        constexpr double max_samples = 2048;
        const CrackLattice& lattice = lattices_[shell];
        const double cells = length(lattice.coordinates_of(to) - lattice.coordinates_of(from));
        return 1 + static_cast<Index>(std::min(cells * samples_per_cell, max_samples));
    }

    template <class Visit>
    void for_each_node(Vec3 point, Index shell, Visit visit) {
        const CrackLattice& lattice = lattices_[shell];
        for (const auto& [node, weight] : CrackLattice::nodes_around(lattice.coordinates_of(point))) {
            const Edge key = key_of_node(lattices_.of_shell[shell], node);
            Index& place = places_.at(key.from, key.to);
            if (place == no_index) {
                place = count_of(nodes_);
                nodes_.push_back({lattice.random_offset(node), &lattice});
            }
            visit(place, weight);
        }
    }

    void pin(Vec3 from, Vec3 to, Index shell) {
        const Index count = 2 * samples_along(from, to, shell);
        for (Index i = 0; i <= count; ++i) {
            for_each_node(lerp(from, to, static_cast<float>(i) / static_cast<float>(count)), shell,
                          [&](Index node, float /*weight*/) { nodes_[node].is_pinned = true; });
        }
    }

    const CrackLattices& lattices_;
    const SkinMesh& skin_;
    PairMap& places_;  ///< From a node to its place in `nodes_`.
    Array<SkinAtNode> nodes_;
    Array<Touch> touches_;
};

}  // namespace

CrackField::CrackField(const CrackLattices& lattices, std::span<const Solid* const> solids, const Subject& subject,
                       Memory* memory, Memory* scratch)
    : lattices_(lattices), skin_(solids, subject, memory, scratch), near_skin_(1024, memory), offsets_(memory) {
    SkinSampler sampler(lattices, skin_, near_skin_, scratch);
    for (Index source = 0; source < skin_.source_count(); ++source) {
        if (!skin_.has(source)) continue;
        const Index shell = subject.table().shell_of(source);
        if (lattices.is_rough(shell)) sampler.add_triangle(source, shell);
    }
    sampler.write_offsets(offsets_);
}

Vec3 CrackField::offset_at(Index shell, Vec3d coordinates) const {
    Vec3 sum;
    for (const auto& [node, weight] : CrackLattice::nodes_around(coordinates)) {
        const Edge key = key_of_node(lattices_.of_shell[shell], node);
        const Index place = near_skin_.find(key.from, key.to);
        sum += (place != no_index ? offsets_[place] : lattices_[shell].random_offset(node)) * weight;
    }
    return sum;
}

}  // namespace sunder::detail
