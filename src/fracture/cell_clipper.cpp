// `clip_to_cells`, which divides a solid among the game's convex cells. A "portion" of the solid carries a list of
// "claimants": the cells that may hold some of it. Portions are cut along the cells' faces, as in building a BSP tree,
// until each has only one claimant.
#include "fracture/supplied_cells.hpp"
#include "geometry/bvh.hpp"
#include "geometry/convex_cell.hpp"
#include "geometry/cut.hpp"
#include "geometry/measure.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace sunder::detail {
namespace {

/// Holds the portions that wait to be divided, and what each cell has been given so far.
class CellClipper {
public:
    CellClipper(std::span<const Solid> cells, const Subject& subject, Memory* scratch)
        : cells_(cells),
          table_(subject.table()),
          tolerance_(subject.space.flatness()),
          scratch_(scratch),
          boxes_(boxes_of(cells, scratch)),
          tree_(boxes_, scratch),
          clipped_(scratch),
          waiting_(scratch) {
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            clipped_.emplace_back(scratch);
        }
    }

    /// A cavity must be cut together with its shell, so portions start as whole shells.
    void clip(Solid shell) {
        Array<Index> claimants(scratch_);
        const Aabb box = bounds(shell.points);
        tree_.for_each_overlap(box.grown(tolerance_), [&](Index cell) { claimants.push_back(cell); });
        std::sort(claimants.begin(), claimants.end());
        if (claimants.empty()) {
            const auto distance_to = [&](Index cell) { return gap_between(box, boxes_[cell]); };
            claimants.push_back(tree_.nearest(box, distance_to));
        }
        waiting_.push_back({std::move(shell), std::move(claimants)});
        while (!waiting_.empty()) {
            Portion portion = std::move(waiting_.back());
            waiting_.pop_back();
            settle(std::move(portion));
        }
    }

    Array<Solid> take_portions() { return std::move(clipped_); }

private:
    struct Portion {
        Solid solid;
        Array<Index> claimants;  ///< By ascending number; never empty.
    };

    static Array<Aabb> boxes_of(std::span<const Solid> cells, Memory* scratch) {
        Array<Aabb> boxes(scratch);
        for (const Solid& cell : cells) {
            boxes.push_back(bounds(cell.points));
        }
        return boxes;
    }

    Sides sides_of(std::span<const Vec3> points, const Plane& plane) const {
        Array<Sides> sides(points.size(), scratch_);
        return classify(points, plane, tolerance_, sides);
    }

    /// A conservative test of whether the cell holds some of the portion, by the cell's AABB and the planes of its
    /// faces.
    bool touches(Index cell, const Solid& portion, const Aabb& box) const {
        if (!boxes_[cell].overlaps(box.grown(tolerance_))) return false;
        const auto& faces = cells_[cell].caps;
        return std::all_of(faces.begin(), faces.end(), [&](const Cap& face) {
            const Sides seen = sides_of(portion.points, face.plane);
            return (seen & side_back) != 0 || seen == side_on;
        });
    }

    Index nearest(std::span<const Index> cells, Vec3 point) const {
        std::pair best{Aabb::far, cells[0]};
        for (const Index cell : cells) {
            const float height = max_signed_distance({&point, 1}, planes_of_cell(cells_[cell], scratch_), scratch_);
            best = std::min(best, {std::max(height, gap_between(boxes_[cell], {point, point})), cell});
        }
        return best.second;
    }

    /// Drops the claimants that miss the portion. Then it either splits the portion or gives it to its first claimant.
    void settle(Portion portion) {
        assert(!portion.claimants.empty());
        assert(std::is_sorted(portion.claimants.begin(), portion.claimants.end()));
        if (portion.solid.empty()) return;
        if (portion.claimants.size() > 1) {
            const Aabb box = bounds(portion.solid.points);
            Array<Index> touching(portion.claimants, scratch_);
            // With very many claimants, try a clean split before testing each against a large portion, as that shrinks
            // both.
            if (touching.size() > 32 && split_cleanly(portion)) return;
            std::erase_if(touching, [&](Index cell) { return !touches(cell, portion.solid, box); });
            if (touching.empty()) touching.push_back(nearest(portion.claimants, mean_of(portion.solid.points)));
            portion.claimants.swap(touching);
        }
        if (portion.claimants.size() > 1 && split_cleanly(portion)) return;
        if (portion.claimants.size() > 1 && split_off_rivals(portion)) return;
        merge_into(clipped_[portion.claimants[0]], portion.solid);
    }

    void split(Portion& portion, const Plane& plane, Array<Index> in_front, Array<Index> behind) {
        const PlaneCut cut(portion.solid, table_, plane, scratch_, tolerance_);
        if (cut.splits()) {
            Halves halves = cut.halves(scratch_);
            waiting_.push_back({std::move(halves.front), std::move(in_front)});
            waiting_.push_back({std::move(halves.back), std::move(behind)});
        } else {
            waiting_.push_back({std::move(portion.solid), std::move(cut.has_front() ? in_front : behind)});
        }
    }

    /// Looks for a cell's face whose plane has cells on both sides and crosses none, and splits there. Abutting cells
    /// usually have one, and cutting along it leaves no inner walls in any cell.
    bool split_cleanly(Portion& portion) {
        const auto& cells = portion.claimants;
        Aabb centers;
        for (const Index cell : cells) {
            centers.add(boxes_[cell].center());
        }
        Array<std::pair<float, Index>> central(scratch_);
        for (const Index cell : cells) {
            central.emplace_back(length(boxes_[cell].center() - centers.center()), cell);
        }
        std::sort(central.begin(), central.end());

        std::pair<std::size_t, const Plane*> best{0, nullptr};
        for (std::size_t i = 0; i < std::min<std::size_t>(central.size(), 4) && best.second == nullptr; ++i) {
            for (const Cap& face : cells_[central[i].second].caps) {
                const std::size_t evenness = lesser_side_count(cells, face.plane);
                if (evenness > best.first) best = {evenness, &face.plane};
            }
        }
        if (best.second == nullptr) return false;

        Array<Index> in_front(scratch_);
        Array<Index> behind(scratch_);
        for (const Index cell : cells) {
            ((sides_of(cells_[cell].points, *best.second) & side_front) != 0 ? in_front : behind).push_back(cell);
        }
        // The plane is a face of a cell behind it. Half of any gap up to the cells in front goes to each side.
        float gap = Aabb::far;
        for (const Index cell : in_front) {
            const Plane facing_back = flipped(*best.second);
            gap = std::min(gap, -max_signed_distance(cells_[cell].points, {&facing_back, 1}, scratch_));
        }
        const Plane between{best.second->normal, best.second->offset + (gap > 2 * tolerance_ ? gap / 2 : 0)};
        split(portion, between, std::move(in_front), std::move(behind));
        return true;
    }

    /// How many cells lie on the side of the plane that has fewer, or 0 if the plane crosses a cell.
    std::size_t lesser_side_count(std::span<const Index> cells, const Plane& plane) const {
        std::size_t in_front = 0;
        for (const Index cell : cells) {
            const Sides seen = sides_of(cells_[cell].points, plane) & ~side_on;
            if (seen == (side_front | side_back)) return 0;
            in_front += seen == side_front ? 1 : 0;
        }
        return std::min(in_front, cells.size() - in_front);
    }

    /// Cuts along that face of the first claimant beyond which the other claimants hold the most. Returns false if they
    /// hold nothing beyond any face, in which case the whole portion belongs to the first.
    bool split_off_rivals(Portion& portion) {
        const Solid& first = cells_[portion.claimants[0]];
        const auto rivals = std::span(portion.claimants).subspan(1);
        const Array<Vec3> contested = points_held_by(rivals, portion.solid);
        if (contested.empty()) return false;

        std::pair<float, const Plane*> best{0, nullptr};
        for (const Cap& face : first.caps) {
            float weight = 0;
            for (const Vec3 point : contested) {
                weight += std::max(distance(face.plane, point) - 2 * tolerance_, 0.0F);
            }
            const bool cuts_portion =
                weight > best.first && (sides_of(portion.solid.points, face.plane) & side_front) != 0;
            if (cuts_portion) best = {weight, &face.plane};
        }
        if (best.second == nullptr) return false;
        split(portion, *best.second, Array<Index>(rivals.begin(), rivals.end(), scratch_),
              Array<Index>(portion.claimants, scratch_));
        return true;
    }

    /// The portion's points that are in one of the cells, and the cells' middles that are in the portion's box.
    Array<Vec3> points_held_by(std::span<const Index> cells, const Solid& portion) const {
        const Aabb box = bounds(portion.points).grown(tolerance_);
        Array<Vec3> held(scratch_);
        Array<Index> faces(portion.points.size(), scratch_);
        Array<float> heights(portion.points.size(), scratch_);
        for (const Index cell : cells) {
            farthest_planes(portion.points, planes_of_cell(cells_[cell], scratch_), faces, heights);
            for (std::size_t i = 0; i < heights.size(); ++i) {
                if (heights[i] <= tolerance_) held.push_back(portion.points[i]);
            }
            const Vec3 middle = mean_of(cells_[cell].points);
            if (box.contains(middle)) held.push_back(middle);
        }
        return held;
    }

    std::span<const Solid> cells_;
    ShellTable table_;
    float tolerance_;
    Memory* scratch_;
    Array<Aabb> boxes_;
    Bvh tree_;
    Array<Solid> clipped_;
    Array<Portion> waiting_;
};

}  // namespace

Array<Solid> clip_to_cells(const Solid& solid, std::span<const Solid> cells, const Subject& subject, Memory* scratch) {
    CellClipper clipper(cells, subject, scratch);
    for (Solid& shell : split_by_shell(solid, subject.table(), scratch)) {
        if (!shell.empty()) clipper.clip(std::move(shell));
    }
    return clipper.take_portions();
}

}  // namespace sunder::detail
