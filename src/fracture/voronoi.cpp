// A site's Voronoi cell is built by clipping a box with the bisector planes of nearby sites, nearest first. The solid
// is then clipped to each cell's planes with the ordinary cutter.
#include "fracture/voronoi.hpp"

#include <sunder/bake.hpp>

#include "fracture/merge_crumbs.hpp"
#include "fracture/sites.hpp"
#include "geometry/bvh.hpp"
#include "geometry/convex_cell.hpp"
#include "geometry/cut.hpp"
#include "piece/separate.hpp"
#include "subject/grain.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// The sites, and the bisector planes between them. With grain, distances are measured squashed along it.
class Diagram {
public:
    Diagram(std::span<const Vec3> sites, Vec3 grain_axis, float grain, Memory* scratch)
        : grain_axis_(grain_axis), grain_(grain), sites_(squash_all(sites, scratch)), tree_(sites_, scratch) {}

    bool has_grain(Vec3 axis, float grain) const { return axis == grain_axis_ && grain == grain_; }

    /// The sites whose cells may overlap the box, in ascending order. Such a site is at most the box's diagonal farther
    /// from its centre than the nearest site is.
    Array<Index> sites_near(const Aabb& box, Memory* scratch) const {
        const Vec3 center = squashed(box.center(), grain_axis_, grain_);
        const auto distance_to = [&](Index site) { return length(sites_[site].low - center); };
        const float range = distance_to(tree_.nearest({center, center}, distance_to)) + box.diagonal();
        Array<Index> near(scratch);
        tree_.for_each_overlap(Aabb{center, center}.grown(range), [&](Index site) { near.push_back(site); });
        std::sort(near.begin(), near.end());
        return near;
    }

    /// Clips `region` to the site's cell. Empty if an earlier site stands at the same place.
    Solid clip_to_cell(const Solid& region, Index site, Memory* scratch) const {
        const Vec3 here = sites_[site].low;
        Solid cell(region, scratch);
        Array<std::pair<float, Index>> ring(scratch);
        // Search outward in rings. A site farther away than twice the cell's radius cannot cut it.
        float inner = -1;
        float outer = 1 / 64.0F;
        while (!cell.empty() && inner < 2 * radius_of(cell, here)) {
            ring.clear();
            tree_.for_each_overlap(sites_[site].grown(outer), [&](Index other) {
                const float apart = length(sites_[other].low - here);
                if (other != site && apart > inner && apart <= outer) ring.emplace_back(apart, other);
            });
            std::sort(ring.begin(), ring.end());
            for (const auto& [apart, other] : ring) {
                if (apart <= rounding_noise && other < site) return Solid(scratch);
                if (apart > rounding_noise) clip(cell, bisector(site, other), scratch);
            }
            inner = std::exchange(outer, 1.5F * outer);
        }
        return cell;
    }

private:
    Array<Aabb> squash_all(std::span<const Vec3> sites, Memory* scratch) const {
        Array<Aabb> boxes(scratch);
        for (const Vec3 site : sites) {
            boxes.push_back({squashed(site, grain_axis_, grain_), squashed(site, grain_axis_, grain_)});
        }
        return boxes;
    }

    float radius_of(const Solid& cell, Vec3 site) const {
        float farthest = 0;
        for (const Vec3 corner : cell.points) {
            farthest = std::max(farthest, length_squared(squashed(corner, grain_axis_, grain_) - site));
        }
        return std::sqrt(farthest);
    }

    /// The normal points away from `site`. Swapping the two negates the plane exactly, so neighbouring cells meet
    /// exactly.
    Plane bisector(Index site, Index other) const {
        const Vec3 step = sites_[other].low - sites_[site].low;
        const Vec3 normal = squashed(step, grain_axis_, grain_);
        return {normal / length(normal), dot(step, sites_[site].low + sites_[other].low) / (2 * length(normal))};
    }

    static void clip(Solid& cell, const Plane& plane, Memory* scratch) {
        const ShellTable no_shells;
        const PlaneCut cut(cell, no_shells, plane, scratch);
        if (cut.has_front()) cell = cut.has_back() ? cut.halves(scratch).back : Solid(scratch);
    }

    Vec3 grain_axis_;
    float grain_;
    Array<Aabb> sites_;
    Bvh tree_;
};

/// Cuts one root by the diagram.
class RootCutter {
public:
    RootCutter(const Piece& root, const CutContext& context, const Workers& workers, Memory* scratch)
        : root_(root),
          context_(context),
          table_(context.subject.table()),
          workers_(workers),
          scratch_(scratch),
          regions_(scratch) {}

    Array<Piece> cut(const Diagram& diagram) {
        find_regions(diagram);
        Array<Index> live(scratch_);
        for (Index site = 0; site < regions_.size(); ++site) {
            if (!regions_[site].planes.empty()) live.push_back(site);
        }
        if (live.size() > 1) cut_group(root_.solid, live, workers_.is_parallel() ? &workers_ : nullptr, scratch_);

        Array<Piece> children(context_.memory);
        Array<std::uint8_t> is_fixed(scratch_);
        Index cell_count = 0;
        for (Region& region : regions_) {
            if (region.pieces.empty()) continue;
            ++cell_count;
            // Each site that the game chose keeps a piece.
            const auto largest = std::ranges::max_element(region.pieces, {}, [](auto& own) { return own.bulk.matter; });
            for (Piece& piece : region.pieces) {
                is_fixed.push_back(&piece == &*largest && !context_.options.sites.empty() ? 1 : 0);
                children.push_back(std::move(piece));
            }
        }
        merge_crumbs(children, is_fixed, cell_count, root_, context_, scratch_);
        return children;
    }

private:
    struct Region {
        Aabb box;
        Array<Plane> planes;  ///< Empty if it misses the root's box.
        Array<Piece> pieces;
    };

    void find_regions(const Diagram& diagram) {
        Aabb box = bounds(root_.solid.points);
        box.add(bounds(root_.cell_corners()));
        const Solid region = make_cell(corners_of(box.grown(0.01F)), rounding_noise, scratch_);
        const Array<Index> sites = diagram.sites_near(box, scratch_);
        for (std::size_t site = 0; site < sites.size(); ++site) {
            regions_.push_back({{}, Array<Plane>(context_.memory), Array<Piece>(context_.memory)});
        }
        workers_.for_each(sites.size(), [&](Index site, Memory* scratch) {
            const Solid cell = diagram.clip_to_cell(region, sites[site], scratch);
            regions_[site].box = bounds(cell.points);
            append(regions_[site].planes, planes_of_cell(cell, scratch));
        });
    }

    /// Divides the sites recursively, and trims the solid to each group's AABB, so that no cell has to clip the whole
    /// mesh. The trimming planes lie outside every cell of their group, so they leave no trace in the result.
    void cut_group(const Solid& solid, std::span<Index> sites, const Workers* workers, Memory* scratch) {
        if (solid.empty() || workers_.is_cancelled()) return;
        constexpr std::size_t few = 4;
        if (sites.size() <= few) {
            for (const Index site : sites) {
                cut_site(solid, regions_[site], scratch);
            }
            return;
        }
        constexpr int halvings = 3;
        Array<std::span<Index>> groups(1, sites, scratch);
        for (int round = 0; round < halvings; ++round) {
            for (std::size_t i = 0, count = groups.size(); i < count; ++i) {
                if (groups[i].size() > few) groups.push_back(halve(groups[i]));
            }
        }
        const auto descend = [&](Index i, Memory* own_scratch) {
            Aabb box;
            for (const Index site : groups[i]) {
                box.add(regions_[site].box.grown(1e-3F));
            }
            cut_group(clip_behind(solid, table_, planes_of(box), own_scratch), groups[i], nullptr, own_scratch);
        };
        if (workers != nullptr) return workers->for_each(groups.size(), descend);
        for (Index i = 0; i < groups.size(); ++i) {
            descend(i, scratch);
        }
    }

    /// A median split along the longest axis. It leaves the lower half in `sites`, and returns the upper.
    std::span<Index> halve(std::span<Index>& sites) const {
        Aabb centers;
        for (const Index site : sites) {
            centers.add(regions_[site].box.center());
        }
        const int axis = major_axis(centers.size());
        const auto key = [&](Index site) { return std::pair{component(regions_[site].box.center(), axis), site}; };
        std::sort(sites.begin(), sites.end(), [&](Index a, Index b) { return key(a) < key(b); });
        const std::span<Index> upper = sites.subspan(sites.size() / 2);
        sites = sites.first(sites.size() / 2);
        return upper;
    }

    void cut_site(const Solid& solid, Region& region, Memory* scratch) const {
        Solid portion = clip_behind(solid, table_, region.planes, scratch);
        if (portion.empty()) return;
        const Separation parts = separate(std::move(portion), no_index, context_, scratch);
        const bool keeps_cell = root_.cell.is_exact() && parts.components.size() == 1;
        const Solid cell = keeps_cell ? clip_behind(root_.cell.exact(), {}, region.planes, scratch) : Solid(scratch);
        for (const Component& component : parts.components) {
            region.pieces.push_back(make_piece(component, cell.empty() ? nullptr : &cell, false, context_, scratch));
        }
    }

    const Piece& root_;
    const CutContext& context_;
    ShellTable table_;
    const Workers& workers_;
    Memory* scratch_;
    Array<Region> regions_;
};

}  // namespace

Result<Shortfall> cut_by_sites(Array<Piece>& pieces, std::span<const Index> roots, const CutContext& context,
                               const Workers& workers, Memory* scratch) {
    const BakeOptions& options = context.options;
    const WorkSpace& space = context.subject.space;
    const auto kept_count = static_cast<Index>(std::ranges::count_if(roots, [&](Index id) { return pieces[id].kept; }));
    const Index site_count = std::max(context.piece_count, kept_count + 1) - kept_count;
    Array<Vec3> sites =
        options.sites.empty() ? seed_sites(pieces, roots, site_count, context, scratch) : Array<Vec3>(scratch);
    for (const Vec3 site : options.sites) {
        if (length(widen(site) - space.center) > 1000 * space.scale) {
            return Error{ErrorCode::invalid_option,
                         "site " + std::to_string(sites.size()) + " lies far outside the subject"};
        }
        sites.push_back(space.to_work(widen(site)));
    }
    if (sites.empty()) return roots.size() >= context.piece_count ? Shortfall::none : Shortfall::kept;
    if (options.max_depth == 0) return Shortfall::max_depth;

    const Index step = pieces.back().step + 1;
    std::size_t live_count = roots.size();
    std::optional<Diagram> diagram;
    for (std::size_t i = 0; i < roots.size() && !workers.is_cancelled(); ++i) {
        const Index root = roots[i];
        if (pieces[root].kept) continue;
        const Index shell = pieces[root].bulk.main_shell;
        const Vec3 axis = context.subject.grain_of_shell[shell];
        const float grain = context.subject.part_of_shell(shell).material.grain;
        if (!diagram || !diagram->has_grain(axis, grain)) diagram.emplace(sites, axis, grain, scratch);
        Array<Piece> children = RootCutter(pieces[root], context, workers, scratch).cut(*diagram);
        if (children.size() < 2) continue;
        live_count += children.size() - 1;
        if (live_count > max_fragments) {
            return Error{ErrorCode::limit_exceeded,
                         "the sites free more than " + std::to_string(max_fragments) + " fragments"};
        }
        append_children(pieces, root, children, step);
        workers.report(context.progress.at(static_cast<float>(i + 1) / static_cast<float>(roots.size())));
    }
    return live_count >= sites.size() ? Shortfall::none : Shortfall::missed;
}

}  // namespace sunder::detail
