// The fragments near the blast are carved by the whole pattern, on trial, to weigh what each cell holds. A cell's load
// is the energy that arrives on a square metre there, over what its column's matter takes down to that cell. Overloaded
// cells come free, the most loaded first, for as long as there is energy for their cracks.
//
// Neither the cells nor their order depend on the energy, so more of it never frees less. Nor do they depend on the
// fragments, so the bake's count of pieces does not matter.
#include "body/resolve/crater.hpp"

#include "body/pose/posed_places.hpp"
#include "body/query/locate.hpp"
#include "body/query/rays.hpp"
#include "geometry/cut.hpp"
#include "math/hash.hpp"
#include "mesh/cap_planes.hpp"
#include "subject/grain.hpp"
#include "subject/strength.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <list>
#include <numbers>
#include <optional>
#include <tuple>

namespace sunder::detail {
namespace {

/// A chunk is halved each time that its load is this many times higher, until there are `max_chunks`.
constexpr double halving_load = 8;
constexpr Index max_chunks = 64;

/// Some of one fragment, in scratch memory or in the fragment itself.
struct Portion {
    Index fragment = 0;
    const Solid* solid = nullptr;  ///< In the space of the fragment's instance.
};

/// What one cell holds, or a block that leaves whole.
struct Chunk {
    Index leaf = 0;  ///< `no_index` for a block.
    Array<Portion> portions;
    Moments moments{};      ///< In the work space of the whole asset.
    double resistance = 0;  ///< In joules.
    double load = 0;
    Index main_fragment = 0;  ///< That of its largest portion.
    double main_volume = -1;
    std::uint32_t seed = 0;  ///< Of its halving.
};

class CraterMaker {
public:
    CraterMaker(const BodyData& body, const BlastPattern& pattern, const CraterLoad& load, Index island,
                Memory* scratch)
        : body_(body),

          space_(body.space()),

          pattern_(pattern),
          load_(load),
          pose_(body.islands.pose(island)),
          scratch_(scratch),
          cells_(build_blast_pattern(pattern, scratch)),
          fragments_(
              fragments_around(body, island, space_.to_model(pattern.center), cells_.extent * space_.scale, scratch)),
          carvings_(scratch),
          chunks_(scratch),
          halves_(scratch),
          charged_(scratch),
          energy_left_(load.crack_energy) {}

    void make(EditRecord& edit) {
        fill_cells();
        find_loads();
        free_overloaded();
        halve_overloaded();
        for (const Chunk& chunk : chunks_) {
            for (const Portion& portion : chunk.portions) {
                if (chunk.leaf != no_index) edit.fragments.push_back(portion.fragment);
            }
            if (chunk.leaf != no_index) continue;
            body_.bonds.for_each_unbroken_at(chunk.portions[0].fragment, [&](Index bond, Index /*other*/) {
                edit.losses.push_back({bond, breaks_any_bond});
            });
        }
        std::ranges::sort(edit.fragments);
        edit.fragments.erase(std::unique(edit.fragments.begin(), edit.fragments.end()), edit.fragments.end());
        prune_to_chunks(cells_.tree, edit.tree, scratch_);
    }

private:
    Index shell_of(Index fragment) const { return body_.fragments.piece(fragment).bulk.main_shell; }
    const Material& material_at(Index fragment) const { return body_.fragments[fragment].material; }
    const SpaceMap& to_whole(Index fragment) const { return body_.instance_of(fragment).to_whole; }

    /// Calls `visit(point)` for each of a chunk's points, in the work space of the whole asset.
    template <class Visit>
    void for_each_point(const Chunk& chunk, Visit visit) const {
        for (const Portion& portion : chunk.portions) {
            const SpaceMap& map = to_whole(portion.fragment);
            for (const Vec3 point : portion.solid->points) {
                visit(map(point));
            }
        }
    }

    void add_solid(Chunk& chunk, Index fragment, const Solid& solid) const {
        chunk.portions.push_back({fragment, &solid});
        const SpaceMap& map = to_whole(fragment);
        const Moments own = moments_of(solid, body_.subject_of(fragment).table(), scratch_);
        chunk.moments.add(own.scaled(map.ratio()).moved(map.shift()));
    }

    /// Whether the fragment is a brick, a stone or a plank that the artist modelled, and is no larger than a few cells.
    bool is_block(Index fragment) const {
        const Piece& piece = body_.fragments.piece(fragment);
        const bool is_uncut =
            std::ranges::all_of(piece.solid.caps, [](const Cap& cap) { return cap.kind == CapKind::hole; });
        if (!is_uncut || !piece.connected || body_.form_of(fragment) != Form::seated) return false;
        const auto [x, y, z] = bounds(piece.solid.points).size();
        const BulletHole hole = material_at(fragment).bullet_hole;
        const bool is_stone = hole == BulletHole::crater && 5 * std::min({x, y, z}) >= std::max({x, y, z});
        const bool is_plank = hole == BulletHole::splinters && body_.subject_of(fragment).shells.size() > 1;
        return (is_stone || is_plank) && piece.bulk.volume > 0.3 * x * y * z &&
               to_whole(fragment)(std::max({x, y, z})) <= 5 * pattern_.core_radius;
    }

    void add_portion(Chunk& chunk, Index fragment, const Solid& solid, const Bulk& bulk) const {
        add_solid(chunk, fragment, solid);
        const Subject& subject = body_.subject_of(fragment);
        const double volume = subject.space.volume_to_model(std::max(bulk.matter - bulk.surplus.volume, 0.0));
        if (volume > chunk.main_volume) std::tie(chunk.main_fragment, chunk.main_volume) = std::tie(fragment, volume);
        chunk.resistance += volume * blast_resistance(subject.material_of_shell(bulk.main_shell));
    }

    void fill_cells() {
        Array<Index> cell_of_leaf(2 * cells_.tree.nodes.size(), no_index, scratch_);
        for (const BlastCell& cell : cells_.cells) {
            cell_of_leaf[cell.leaf] = count_of(chunks_);
            chunks_.push_back({cell.leaf, Array<Portion>(scratch_)});
        }
        const auto add = [&](Index fragment, const Solid& solid, const Bulk& bulk) {
            const Index cell = cell_of_leaf[cells_.tree.leaf_at(to_whole(fragment)(mean_of(solid.points)))];
            if (cell != no_index) add_portion(chunks_[cell], fragment, solid, bulk);
        };
        carvings_.reserve(fragments_.size());
        for (const Index id : fragments_) {
            const Piece& piece = body_.fragments.piece(id);
            if (piece.kept) continue;
            if (is_block(id)) {
                cells_.cells.push_back({.leaf = no_index, .area = Aabb::far});
                add_portion(chunks_.emplace_back(Chunk{no_index, Array<Portion>(scratch_)}), id, piece.solid,
                            piece.bulk);
                continue;
            }
            const CarveInput input{piece.solid, nullptr, piece.connected, piece.lost, piece.bulk.surplus};
            const Instance& instance = body_.instance_of(id);
            const Carving& carving = carvings_.emplace_back(
                carve(input, instance.own_tree(cells_.tree, scratch_), instance.context(scratch_), scratch_));
            if (carving.is_whole()) add(id, piece.solid, piece.bulk);
            for (const Component& shard : carving.shards.components) {
                add(id, shard.solid, shard.bulk);
            }
        }
    }

    /// In the work space of the whole asset.
    Vec3 center_of(const Chunk& chunk) const {
        if (chunk.moments.mass > 0) return narrow(chunk.moments.center());
        return to_whole(chunk.portions[0].fragment)(mean_of(chunk.portions[0].solid->points));
    }

    /// The area on which the blast meets a chunk. It is less than the cell's where the matter ends.
    double section_of(const Chunk& chunk, const BlastCell& cell) const {
        const Vec3 across = perpendicular(pattern_.axis);
        const Vec3 up = cross(pattern_.axis, across);
        Aabb seen;
        for_each_point(chunk, [&](Vec3 point) { seen.add(Vec3{dot(point, across), dot(point, up), 0}); });
        return chunk.portions.empty() ? cell.area : std::min(cell.area, double{seen.size().x} * seen.size().y);
    }

    /// The joules that other materials take from each square metre of the blast, on its way to a chunk.
    double shielding_of(const Chunk& chunk) const {
        const Material& material = material_at(chunk.main_fragment);
        Array<Index> others(fragments_, scratch_);
        std::erase_if(others, [&](Index id) { return material_at(id) == material && !body_.fragments.piece(id).kept; });
        if (others.empty()) return 0;
        double sum = 0;
        const Vec3 from = space_.to_model(pattern_.center);
        for (const Stretch& stretch :
             find_stretches(body_, others, from, space_.to_model(center_of(chunk)), scratch_)) {
            sum += stretch.length * blast_resistance(stretch.entry.material);
        }
        return sum;
    }

    /// `own` is what a square metre of the chunk takes, and `need` what its column takes down to its far side.
    double load_on(const Chunk& chunk, double own, double need) const {
        const Vec3 center = posed_point(body_, chunk.main_fragment, space_.to_model(center_of(chunk)), pose_);
        const double distance = length(widen(center) - widen(load_.at));
        if (distance > load_.radius) return 0;
        const double spread = std::max(distance, 0.5 * pattern_.core_radius * space_.scale);
        const double arriving = load_.energy / (4 * std::numbers::pi * spread * spread);
        return arriving / std::max({need, arriving < need ? 0 : own + shielding_of(chunk), 1e-30});
    }

    /// The innermost cells of one material all get their median load, so that the smallest crater is round.
    void level_core() {
        Array<std::tuple<Index, double, Index>> core(scratch_);
        for (Index i = 0; i < chunks_.size(); ++i) {
            if (!cells_.cells[i].is_core || chunks_[i].portions.empty() || chunks_[i].load == 0) continue;
            // A material goes by the first fragment that has it.
            const auto is_alike = [&](Index id) { return material_at(id) == material_at(chunks_[i].main_fragment); };
            core.emplace_back(*std::ranges::find_if(fragments_, is_alike), chunks_[i].load, i);
        }
        std::sort(core.begin(), core.end());
        for (const auto& [material, load, cell] : core) {
            const auto first = std::lower_bound(core.begin(), core.end(), std::tuple{material, 0.0, Index{0}});
            const auto end = std::lower_bound(first, core.end(), std::tuple{material + 1, 0.0, Index{0}});
            chunks_[cell].load = std::get<1>(first[(end - first - 1) / 2]);
        }
    }

    /// No cell has more load than the one before it, which must leave first.
    void find_loads() {
        Array<double> needs(chunks_.size(), scratch_);
        for (std::size_t i = 0; i < chunks_.size(); ++i) {
            Chunk& chunk = chunks_[i];
            const BlastCell& cell = cells_.cells[i];
            const double own =
                chunk.resistance / std::max(section_of(chunk, cell) * space_.scale * space_.scale, 1e-30);
            needs[i] = own + (cell.previous == no_index ? 0 : needs[cell.previous]);
            chunk.load = chunk.portions.empty() ? std::numeric_limits<double>::max() : load_on(chunk, own, needs[i]);
        }
        level_core();
        for (std::size_t i = 0; i < chunks_.size(); ++i) {
            const Index previous = cells_.cells[i].previous;
            if (previous != no_index) chunks_[i].load = std::min(chunks_[i].load, chunks_[previous].load);
        }
    }

    /// The energy of the solid's cut faces for which `is_new(plane)` holds.
    template <class IsNew>
    double crack_energy_of(Index fragment, const Solid& solid, IsNew is_new) const {
        const Subject& subject = body_.subject_of(fragment);
        double energy = 0;
        for (const Cap& cap : solid.caps) {
            if (cap.kind == CapKind::hole || !is_new(cap.plane)) continue;
            energy += std::abs(area_of(solid, cap)) * fracture_energy_at(subject, cap.shell, cap.plane.normal);
        }
        for (const Seam& seam : solid.seams) {
            if (!is_new(seam.plane)) continue;
            const Index shell = subject.table().shell_of(seam.source);
            const double width = length(solid.points[seam.edge.to] - solid.points[seam.edge.from]);
            energy += width * subject.shells[shell].thickness * fracture_energy_at(subject, shell, seam.plane.normal);
        }
        return energy * subject.space.scale * subject.space.scale;
    }

    /// An upper bound. It counts a wall between two chunks twice, and the whole of a joint that a chunk may have some
    /// of.
    double energy_to_free(const Chunk& chunk) {
        const auto is_in_pattern = [&](const Plane& plane) {
            return std::ranges::any_of(cells_.tree.nodes, [&](const BspTree::Node& node) {
                return may_be_same(plane, node.plane) || may_be_same(plane, flipped(node.plane));
            });
        };
        double energy = 0;
        for (const Portion& portion : chunk.portions) {
            energy += crack_energy_of(portion.fragment, *portion.solid, [&](const Plane& plane) {
                return is_in_pattern(to_whole(portion.fragment)(plane));
            });
            if (std::ranges::count(charged_, portion.fragment) > 0) continue;
            charged_.push_back(portion.fragment);
            // The largest, times their number, does not depend on the order in which they come.
            double largest = 0;
            Index count = 0;
            body_.bonds.for_each_unbroken_at(portion.fragment, [&](Index id, Index /*other*/) {
                if (body_.bonds[id].kind == BondKind::surface && chunk.leaf != no_index) return;
                largest = std::max(largest, body_.crack_energy(body_.bonds[id]));
                ++count;
            });
            energy += largest * count;
        }
        return energy;
    }

    /// Leaves only those in `chunks_`, in the order that they came free.
    void free_overloaded() {
        Array<std::pair<double, Index>> order(scratch_);
        for (Index i = 0; i < chunks_.size(); ++i) {
            if (chunks_[i].load >= 1 && !chunks_[i].portions.empty()) order.emplace_back(-chunks_[i].load, i);
        }
        std::sort(order.begin(), order.end());
        Array<Chunk> freed(scratch_);
        for (const auto& entry : order) {
            Chunk& chunk = chunks_[entry.second];
            energy_left_ -= energy_to_free(chunk);
            if (energy_left_ < 0) break;
            chunk.seed = hash_position(center_of(chunk));
            if (chunk.leaf != no_index) cells_.tree.branch_at(chunk.leaf).zone = Zone::chunk;
            freed.push_back(std::move(chunk));
        }
        chunks_.swap(freed);
    }

    /// Across the way that the chunk is longest, with the grain taken into account. It lies along the axis, so that
    /// both halves can slide out. Empty if the chunk is small.
    std::optional<Plane> halving_plane(const Chunk& chunk) const {
        constexpr Index try_count = 4;
        if (chunk.leaf == no_index) return std::nullopt;
        const Index shell = shell_of(chunk.portions[0].fragment);
        const Subject& subject = body_.subject_of(chunk.portions[0].fragment);
        const float grain = subject.material_of_shell(shell).grain;
        std::optional<Plane> best;
        auto longest = static_cast<float>(0.7 * pattern_.core_radius);
        for (Index i = 0; i < try_count; ++i) {
            const Vec3 random = hash_direction(derive_seed(chunk.seed, i));
            const Vec3 direction = squashed(unit(reject(random, pattern_.axis)), subject.grain_of_shell[shell], grain);
            float low = Aabb::far;
            float high = -Aabb::far;
            for_each_point(chunk, [&](Vec3 point) {
                low = std::min(low, dot(point, direction));
                high = std::max(high, dot(point, direction));
            });
            if (high - low <= longest) continue;
            longest = high - low;
            best = Plane{unit(direction), (low + high) / (2 * length(direction))};
        }
        return best;
    }

    /// Leaves the chunk as it is, but with no load, if the plane does not part it or there is not the energy.
    void halve(Index id, const Plane& plane) {
        const Chunk& whole = chunks_[id];
        const auto half_of = [&](Index side) {
            return Chunk{.portions = Array<Portion>(scratch_),
                         .load = whole.load / halving_load,
                         .seed = derive_seed(~whole.seed, side)};
        };
        Chunk front = half_of(0);
        Chunk back = half_of(1);

        for (const Portion& portion : whole.portions) {
            const Instance& instance = body_.instance_of(portion.fragment);
            const ShellTable table = instance.subject.table();
            const Plane own_plane = instance.from_whole(plane);
            const PlaneCut cut(*portion.solid, table, own_plane, scratch_);
            if (!cut.splits()) {
                add_solid(cut.has_front() ? front : back, portion.fragment, *portion.solid);
                continue;
            }
            const Halves& halves = halves_.emplace_back(cut.halves(scratch_));
            energy_left_ -=
                crack_energy_of(portion.fragment, halves.back, [&](const Plane& own) { return own == own_plane; });
            add_solid(front, portion.fragment, halves.front);
            add_solid(back, portion.fragment, halves.back);
        }
        if (energy_left_ < 0 || front.portions.empty() || back.portions.empty()) {
            chunks_[id].load = 0;
            return;
        }
        front.leaf = cells_.tree.split_leaf(whole.leaf, plane);
        back.leaf = front.leaf + 1;
        chunks_[id] = std::move(front);
        chunks_.push_back(std::move(back));
    }

    /// The heaviest goes first, so more energy never leaves a larger chunk.
    void halve_overloaded() {
        const auto rank_of = [](const Chunk& chunk) {
            return std::pair{chunk.load >= halving_load, chunk.moments.mass};
        };
        while (!chunks_.empty() && chunks_.size() < max_chunks && energy_left_ > 0) {
            const auto next = std::ranges::max_element(chunks_, {}, rank_of);
            if (next->load < halving_load) return;
            if (const std::optional<Plane> plane = halving_plane(*next)) {
                halve(static_cast<Index>(next - chunks_.begin()), *plane);
            } else {
                next->load = 0;
            }
        }
    }

    const BodyData& body_;

    const WorkSpace& space_;

    const BlastPattern& pattern_;
    const CraterLoad& load_;
    Pose pose_;
    Memory* scratch_;
    BlastCells cells_;
    Array<Index> fragments_;  ///< Ascending: those that may reach into a cell.
    Array<Carving> carvings_;
    Array<Chunk> chunks_;  ///< One for each cell, until `free_overloaded`.
    std::pmr::list<Halves> halves_;
    Array<Index> charged_;  ///< The fragments whose joints have been paid for.
    double energy_left_;
};

}  // namespace

// It is the geometric mean of two energies per volume: that of pulling the matter apart, and that of cracks that are
// this far apart. So glass is weak, for all its strength, and flesh is strong, for all its softness.
double blast_resistance(const Material& material) {
    constexpr double crack_spacing = 1.0 / 64;
    return std::sqrt(min_tension(material) * min_fracture_energy(material) / crack_spacing);
}

void add_crater(const BodyData& body, const BlastPattern& pattern, const CraterLoad& load, EditRecord& edit,
                Memory* scratch) {
    CraterMaker(body, pattern, load, edit.island, scratch).make(edit);
}

}  // namespace sunder::detail
