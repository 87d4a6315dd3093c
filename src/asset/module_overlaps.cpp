#include "asset/module_overlaps.hpp"

#include "asset/module_bonds.hpp"
#include "asset/turned_shape.hpp"
#include "geometry/cut.hpp"
#include "geometry/winding.hpp"
#include "math/kernels.hpp"
#include "piece/fragments.hpp"

namespace sunder::detail {

namespace {

// Solids of different subjects are sampled together with these shells, each of which is also its faces' source.
constexpr Index losing_shell = 0;
constexpr Index taking_shell = 1;
constexpr Index ignored_shell = 2;
constexpr std::array<Shell, 3> overlap_shells{{{.size = 2, .material = losing_shell},
                                               {.size = 1, .material = taking_shell},
                                               {.sheet = true, .material = ignored_shell}}};
constexpr std::array overlap_sources{losing_shell, taking_shell, ignored_shell};
constexpr ShellTable overlap_table{overlap_shells, overlap_sources};

/// The part of a fragment that is in a box of model space, as one of those shells, in the given work space.
Solid part_in(const AssetData& assembly, Index fragment, const Aabb& box, Index shell, const WorkSpace& space,
              Memory* scratch) {
    const Subject& subject = assembly.instance_of(fragment).subject;
    const Aabb own_box{subject.space.to_work(widen(box.low)), subject.space.to_work(widen(box.high))};
    Solid part = clip_behind(assembly.piece(fragment).solid, subject.table(), planes_of(own_box), scratch);
    const SpaceMap map(subject.space, space);
    for (Vec3& point : part.points) {
        point = map(point);
    }
    const auto relabel = [&](Index& source) {
        source = subject.table().of_source(source).sheet ? ignored_shell : shell;
    };
    for (Triangle& triangle : part.triangles) {
        relabel(triangle.source);
    }
    for (Polygon& polygon : part.polygons) {
        relabel(polygon.source);
    }
    for (Cap& cap : part.caps) {
        cap.shell = shell;
        cap.plane = map(cap.plane);
    }
    part.seams.clear();
    return part;
}

class OverlapFinder {
public:
    OverlapFinder(const AssetData& assembly, Memory* scratch)
        : assembly_(assembly), boxes_(fragment_boxes(assembly, scratch)), tree_(boxes_, scratch) {}

    std::optional<Overlapped> measure(Index id, Memory* scratch) const {
        const Subject& subject = assembly_.instance_of(id).subject;
        Array<Index> takers(scratch);
        Aabb region;
        tree_.for_each_overlap(boxes_[id], [&](Index other) {
            const Aabb shared = intersection(boxes_[id], boxes_[other]);
            const auto [x, y, z] = shared.size();
            if (rank_of(other) >= rank_of(id) || std::min({x, y, z}) <= placing_noise(assembly_)) return;
            takers.push_back(other);
            region.add(shared);
        });
        if (takers.empty()) return std::nullopt;

        constexpr int rays_across = 2 * few_rays_across;
        Solid all = part_in(assembly_, id, region, losing_shell, subject.space, scratch);
        if (all.empty()) return std::nullopt;
        const double part_volume = measure_bulk(all, overlap_table, scratch).volume;
        for (const Index other : takers) {
            merge_into(all, part_in(assembly_, other, region, taking_shell, subject.space, scratch));
        }
        const Piece& shared_piece = assembly_.piece(id);
        const Bulk& bulk = shared_piece.bulk;
        const double fraction = sample_lost_fraction(all, losing_shell, overlap_table, scratch, rays_across) *
                                part_volume / std::max(bulk.volume, 1e-30);
        // Modules that only touch still overlap by their rounding.
        if (!(fraction > 1e-4)) return std::nullopt;

        Piece piece = turned_piece(shared_piece, Affine(identity_matrix), scratch);
        const double volume = std::min(fraction, 1.0) * bulk.filled_volume();
        piece.bulk.surplus.add({volume, volume * subject.shells[bulk.main_shell].density});
        return Overlapped{id, piece.bulk.surplus, to_model(weigh(piece, subject, scratch), subject.space)};
    }

private:
    std::pair<double, Index> rank_of(Index fragment) const {
        const WorkSpace& space = assembly_.instance_of(fragment).subject.space;
        return {space.size * space.scale, assembly_.fragments[fragment].instance};
    }

    const AssetData& assembly_;
    Array<Aabb> boxes_;
    Bvh tree_;
};

}  // namespace

Array<Overlapped> find_overlapped(const AssetData& assembly, const Workers& workers, Memory* scratch) {
    const OverlapFinder finder(assembly, scratch);
    Array<std::optional<Overlapped>> found(assembly.fragments.size(), scratch);
    workers.for_each(found.size(), [&](Index id, Memory* own_scratch) { found[id] = finder.measure(id, own_scratch); });
    Array<Overlapped> overlapped(scratch);
    for (const std::optional<Overlapped>& entry : found) {
        if (entry) overlapped.push_back(*entry);
    }
    return overlapped;
}

void set_overlapped(AssetData& assembly, std::span<const Overlapped> overlapped) {
    assembly.assembly.overlapped.assign(overlapped.begin(), overlapped.end());
    // Fragments point into it, so it must not grow.
    assembly.pieces.reserve(overlapped.size());
    for (const auto& [id, surplus, mass] : overlapped) {
        Piece& piece =
            assembly.pieces.emplace_back(turned_piece(assembly.piece(id), Affine(identity_matrix), &assembly.memory));
        piece.bulk.surplus = surplus;
        assembly.assembly.pieces[id] = &piece;
        assembly.fragments[id].volume =
            assembly.instance_of(id).subject.space.volume_to_model(piece.bulk.filled_volume());
        assembly.fragments[id].mass = mass;
    }
}

}  // namespace sunder::detail
