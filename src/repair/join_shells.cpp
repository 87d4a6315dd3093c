#include "repair/join_shells.hpp"

#include "base/buffer.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail {
namespace {

class ShellJoiner {
public:
    ShellJoiner(std::span<const ShellDraft> shells, const Soup& soup, Source& source, Memory* scratch)
        : soup_(soup),
          source_(source),
          scratch_(scratch),
          solid_(scratch),
          point_of_(soup.positions.size(), 0, scratch),
          position_of_(scratch),
          next_patch_(count_of(soup.faces)) {
        std::size_t triangle_count = 0;
        for (const ShellDraft& shell : shells) {
            triangle_count += shell.faces.size() + shell.patches.size();
        }
        solid_.triangles.reserve(triangle_count);
        position_of_.resize(3 * triangle_count + soup.edge_points.size() + 1);
    }

    void add(const ShellDraft& shell) {
        first_point_ = point_count_;
        const std::size_t first = solid_.triangles.size();
        solid_.triangles.resize(first + shell.faces.size() + shell.patches.size());
        Triangle* next = solid_.triangles.data() + first;
        const bool has_edge_points = !soup_.edge_points.empty();
        for (const Index face : shell.faces) {
            if (has_edge_points && !soup_.edge_points_of(face).empty()) {
                add_split(face);
                continue;
            }
            const auto [a, b, c] = soup_.wound(face);
            *next++ = {{point_at(a), point_at(b), point_at(c)}, face};
        }
        for (const PatchTriangle& patch : shell.patches) {
            const auto [a, b, c] = patch.points;
            *next++ = {{point_at(a), point_at(b), point_at(c)}, next_patch_++};
        }
        solid_.triangles.resize(static_cast<std::size_t>(next - solid_.triangles.data()));
        if (!source_.influences.empty()) add_influences(shell);
    }

    Solid finish() {
        solid_.points.resize(point_count_);
        std::transform(position_of_.begin(), position_of_.begin() + point_count_, solid_.points.begin(),
                       [positions = soup_.positions.data()](Index position) { return positions[position]; });
        return std::move(solid_);
    }

private:
    /// Branchless, since whether a point is new is unpredictable.
    Index point_at(Index position) {
        const bool is_new = point_of_[position] <= first_point_;
        position_of_[point_count_] = position;
        point_count_ += is_new ? 1 : 0;
        return (point_of_[position] = std::max(point_of_[position], is_new ? point_count_ : 0)) - 1;
    }

    void add_split(Index face) {
        Array<std::array<Corner, 3>> triangles(scratch_);
        soup_.split(face, triangles);
        for (std::array<Corner, 3>& corners : triangles) {
            if (soup_.flipped[face] != 0) std::swap(corners[1], corners[2]);
            solid_.polygons.push_back({count_of(solid_.corners), 3, face});
            for (auto [position, barycentric] : corners) {
                if (soup_.flipped[face] != 0) std::swap(barycentric.y, barycentric.z);
                solid_.corners.push_back({point_at(position), barycentric});
            }
        }
    }

    /// A point moves as the first of the shell's vertices that was welded into it. One that no vertex of the shell was,
    /// moves as the vertex that it came from.
    void add_influences(const ShellDraft& shell) {
        const std::size_t vertex_count = soup_.positions.size() - soup_.origins.size();
        for (Index point = first_point_; point < point_count_; ++point) {
            const Index position = position_of_[point];
            solid_.influences.push_back(position < vertex_count ? source_.influences[position] : Influence{});
        }
        Array<std::uint8_t> is_set(point_count_ - first_point_, 0, scratch_);
        for (const Index face : shell.faces) {
            SourceTriangle& triangle = source_.triangles[face];
            const IndexTriple corners = soup_.wound(face);
            for (std::size_t i = 0; i < 3; ++i) {
                const Index point = point_of_[corners[i]] - 1;
                const Influence& own = source_.influences[triangle.vertices[i]];
                if (std::exchange(is_set[point - first_point_], 1) == 0) solid_.influences[point] = own;
                triangle.moves_apart = triangle.moves_apart || own != solid_.influences[point];
            }
        }
        for (Index point = first_point_; point < point_count_; ++point) {
            if (position_of_[point] < vertex_count) continue;
            const Index origin = soup_.origins[position_of_[point] - vertex_count];
            assert(point_of_[origin] > first_point_);
            solid_.influences[point] = solid_.influences[point_of_[origin] - 1];
        }
    }

    const Soup& soup_;
    Source& source_;
    Memory* scratch_;
    Solid solid_;
    /// It counts points from 1. An entry at or below the shell's first point is unset or an earlier shell's, so the
    /// position is new to this shell.
    Buffer<Index, 0> point_of_;
    PlainArray<Index> position_of_;
    Index point_count_ = 0;
    Index first_point_ = 0;
    Index next_patch_;
};

}  // namespace

Solid join_shells(std::span<const ShellDraft> shells, const Soup& soup, Source& source, Memory* scratch) {
    ShellJoiner joiner(shells, soup, source, scratch);
    for (const ShellDraft& shell : shells) {
        joiner.add(shell);
    }
    return joiner.finish();
}

}  // namespace sunder::detail
