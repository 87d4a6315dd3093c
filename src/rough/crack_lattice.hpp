// The lattice of tetrahedra on which rough cracks are built. Each node is given a random offset, and every other point
// moves by interpolation within its tetrahedron. A plane then becomes flat facets, which depend on nothing but the
// plane, so the two sides of a crack fit however each is divided into fragments.
//
// The lattice is body-centred cubic. Its tetrahedra are what six families of evenly spaced planes cut space into.
#pragma once

#include "subject/subject.hpp"

namespace sunder::detail {

using LatticeNode = std::array<std::int32_t, 3>;

struct WeightedNode {
    LatticeNode node{};
    float weight = 0;
};

/// Of a usual fragment.
struct PieceSize {
    float diagonal = 1;
    float width = 1;  ///< Across its grain.
};

class CrackLattice {
public:
    static constexpr std::size_t family_count = 6;

    /// Along a grain the lattice is stretched, which makes splinters.
    CrackLattice(PieceSize piece, float roughness, Vec3 grain_axis, float grain);

    /// Whole numbers at the nodes.
    Vec3d coordinates_of(Vec3 point) const;
    /// A whole number on each plane of the family.
    static double height_in(std::size_t family, Vec3d coordinates) {
        const auto [u, v, w] = coordinates;
        return std::array{u, v, w, u - v, v - w, w - u}[family];
    }
    Vec3d normal_of(std::size_t family) const;
    /// The corners of the tetrahedron that holds a point, with its barycentric coordinates.
    static std::array<WeightedNode, 4> nodes_around(Vec3d coordinates);

    Vec3 random_offset(const LatticeNode& node) const;
    /// An offset that has been turned, made short enough that the cells do not fold. A splinter's is too long for any
    /// direction but the grain's.
    Vec3 limited(Vec3 offset) const;
    /// The farthest that a node moves.
    float max_offset() const { return max_offset_; }
    /// The same along one direction.
    float max_offset_along(Vec3 direction) const;
    /// The shortest distance between neighbouring nodes, roughly.
    float pitch() const { return pitch_; }

    friend bool operator==(const CrackLattice&, const CrackLattice&) = default;

private:
    std::array<Vec3d, 3> gradients_{};  ///< Of the coordinates.
    std::array<Vec3, 3> steps_{};       ///< A node moves by up to each of these, which are at right angles.
    float max_offset_ = 0;
    float pitch_ = 0;
};

/// The lattices of one subject. Shells of one material and one grain share theirs.
struct CrackLattices {
    explicit CrackLattices(Memory* memory) : lattices(memory), of_shell(memory) {}

    /// `leaves` are the solids of the bake's finest fragments.
    void choose(std::span<const Solid* const> leaves, const Subject& subject, Memory* scratch);
    bool is_rough(Index shell) const { return !of_shell.empty() && of_shell[shell] != no_index; }
    const CrackLattice& operator[](Index shell) const { return lattices[of_shell[shell]]; }

    Array<CrackLattice> lattices;
    Array<Index> of_shell;  ///< `no_index` for a shell whose cracks are flat. Empty if all are.
    std::uint64_t key = 0;  ///< A hash of them all.
    float reach = 0;        ///< Nothing moves that is farther than this from an open crack.
};

/// In multiples of the farthest that a crack moves: how far from it other things give way, so that it crosses none.
inline constexpr float reach_per_offset = 2;

}  // namespace sunder::detail
