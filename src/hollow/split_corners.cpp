#include "hollow/split_corners.hpp"

#include "math/pair_map.hpp"

namespace sunder::detail {
namespace {

class CornerSplitter {
public:
    CornerSplitter(const ShellMesh& mesh, std::span<const std::uint8_t> is_marked, float distance, Memory* scratch)
        : is_marked_(is_marked),
          distance_(distance),
          split_(mesh, scratch),
          is_repeated_(3 * mesh.triangles.size(), scratch),
          point_on_(64, scratch),
          outline_(scratch) {
        for (const IndexTriple& triangle : mesh.triangles) {
            for (std::size_t i = 0; i < 3; ++i) {
                Index& is_repeated = is_repeated_.at(triangle[i], triangle[(i + 1) % 3]);
                is_repeated = is_repeated == no_index ? 0 : 1;
            }
        }
    }

    /// It cuts off the corners, and fans what is left from its middle.
    void add(const IndexTriple& triangle) {
        outline_.clear();
        for (std::size_t i = 0; i < 3; ++i) {
            const Index corner = triangle[i];
            const Index before = point_toward(corner, triangle[(i + 2) % 3]);
            const Index after = point_toward(corner, triangle[(i + 1) % 3]);
            const bool is_cut_off = before != no_index && after != no_index;
            if (is_cut_off) split_.triangles.push_back({before, corner, after});
            for (const Index point : {before, is_cut_off ? no_index : corner, after}) {
                if (point != no_index) outline_.push_back(point);
            }
        }
        if (outline_.size() == 3) return split_.triangles.push_back(triangle);
        const Index middle = copy_point(outline_[0]);
        for (std::size_t i = 1; i < outline_.size(); ++i) {
            move_toward(middle, outline_[i], 1 / static_cast<float>(i + 1));
        }
        for (std::size_t i = 0; i < outline_.size(); ++i) {
            split_.triangles.push_back({middle, outline_[i], outline_[(i + 1) % outline_.size()]});
        }
    }

    InnerWall finish() { return std::move(split_); }

private:
    void move_toward(Index point, Index to, float fraction) {
        split_.points[point] = lerp(split_.points[point], split_.points[to], fraction);
        if (split_.influences.empty()) return;
        split_.influences[point] = blend(split_.influences[point], split_.influences[to], fraction);
    }

    Index copy_point(Index point) {
        split_.points.push_back(split_.points[point]);
        if (!split_.influences.empty()) split_.influences.push_back(split_.influences[point]);
        return count_of(split_.points) - 1;
    }

    /// The new point near `from` on that edge, or `no_index`.
    Index point_toward(Index from, Index to) {
        if (from >= is_marked_.size() || is_marked_[from] == 0) return no_index;
        const float size = length(split_.points[to] - split_.points[from]);
        if (size < 2.5F * distance_ || is_repeated_.at(from, to) != 0 || is_repeated_.at(to, from) != 0)
            return no_index;
        Index& point = point_on_.at(from, to);
        if (point == no_index) {
            point = copy_point(from);
            move_toward(point, to, distance_ / size);
        }
        return point;
    }

    std::span<const std::uint8_t> is_marked_;
    float distance_;
    InnerWall split_;
    PairMap is_repeated_;  ///< For each directed edge: 0 if one triangle has it, and 1 if several do.
    PairMap point_on_;
    Array<Index> outline_;
};

}  // namespace

InnerWall split_corners(const ShellMesh& mesh, std::span<const std::uint8_t> is_marked, float distance,
                        Memory* scratch) {
    CornerSplitter splitter(mesh, is_marked, distance, scratch);
    for (const IndexTriple& triangle : mesh.triangles) {
        splitter.add(triangle);
    }
    return splitter.finish();
}

}  // namespace sunder::detail
