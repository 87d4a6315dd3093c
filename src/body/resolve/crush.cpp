// Chunks peel off from the contact outward, for as long as the energy pays for their cracks. Each is larger the farther
// it is from the contact, and keeps to one module and one material, so joints open first.
#include "body/resolve/crush.hpp"

#include "body/pose/posed_places.hpp"
#include "body/query/locate.hpp"
#include "body/resolve/blast.hpp"
#include "body/resolve/crater.hpp"
#include "geometry/probe.hpp"
#include "math/hash.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace sunder::detail {
namespace {

// These are tuned: see docs/scene.md.

/// A crack takes the energy that would blast out a layer as deep as the matter is thick, up to this many metres.
constexpr double max_crushed_layer = 0.125;
/// A chunk's radius, over its distance from the contact.
constexpr float chunk_growth = 0.45F;
/// In an anchored island a chunk must also be crushed out of its socket, which takes this much of a blast's energy.
constexpr double socket_share = 0.25;
/// The most of the energy that a crack right across may take, and the fewest fragments that get one.
constexpr double snap_energy_share = 0.5;
constexpr Index min_snapping_count = 12;

/// If the fragment were a plate that fills the two longer sides of its box.
double plate_thickness(const BodyData& body, Index fragment) {
    const Vec3d size = widen(body.batches.box_of(fragment).size());
    const double face = std::max({size.x * size.y, size.y * size.z, size.z * size.x, 1e-30});
    return body.fragments[fragment].mass.mass / body.fragments[fragment].material.density / face;
}

Index fragment_at_contact(const BodyData& body, Index island, Vec3 point, Memory* scratch) {
    if (const Pose pose = body.islands.pose(island); !pose.empty()) {
        return nearest_posed_fragment(body, island, point, pose);
    }
    for (const double range : {0.005, 0.03, 0.15}) {
        const Array<Index> around = fragments_around(body, island, point, range, scratch);
        for (const Index id : around) {
            const WorkSpace& space = body.space_of(id);
            if (around.size() == 1 || comes_within(body.fragments.piece(id).solid, body.subject_of(id).table(),
                                                   space.to_work(widen(point)), saturated(range / space.scale))) {
                return id;
            }
        }
    }
    return nearest_fragment(body, island, point);
}

class Crusher {
public:
    Crusher(const BodyData& body, const Crush& crush, Crushed& out, Memory* scratch)
        : body_(body),
          crush_(crush),
          island_(body.islands.of(crush.matter.fragment)),
          is_anchored_(body.islands.totals(island_).anchored_count > 0),
          out_(out),
          scratch_(scratch),
          taken_(scratch),
          broken_(scratch),
          seeds_(scratch) {}

    void run() {
        if (!is_anchored_ && is_one_chunk()) return;
        if (crush_.may_snap && !is_anchored_) snap();
        seeds_.emplace(0.0F, crush_.matter.fragment);
        while (!seeds_.empty() && out_.chunks.size() < crush_.max_chunks) {
            const auto [distance, seed] = *seeds_.begin();
            seeds_.erase(seeds_.begin());
            if (!taken_.contains(seed) && !free_chunk(seed, distance)) break;
        }
        for (const Index bond : broken_) {
            out_.bonds.push_back({BondId{bond}});
        }
    }

private:
    Vec3 center_of(Index fragment) const { return body_.fragments[fragment].mass.center; }
    const Material& material_of(Index fragment) const { return body_.fragments[fragment].material; }

    bool is_one_chunk() const {
        Aabb centers;
        body_.islands.for_each_member(island_, [&](Index id) { centers.add(center_of(id)); });
        return centers.diagonal() < 2 * crush_.min_radius;
    }

    double cost_of(Index id) const {
        const Bond& bond = body_.bonds[id];
        const auto per_area = [&](FragmentId end) {
            const auto fragment = static_cast<Index>(end);
            return blast_resistance(material_of(fragment)) *
                   std::min(plate_thickness(body_, fragment), max_crushed_layer);
        };
        return body_.bonds.health(id) *
               (body_.crack_energy(bond) + bond.area * std::min(per_area(bond.a), per_area(bond.b)));
    }

    /// Breaks the bonds, unless that would take the energy spent past `limit`. They are ascending, so that the sum does
    /// not depend on the order in which a body lists them.
    bool try_to_break(const Array<Index>& bonds, double extra_cost, double limit) {
        double cost = extra_cost;
        for (const Index bond : bonds) {
            cost += cost_of(bond);
        }
        if (out_.energy_spent + cost > limit) return false;
        out_.energy_spent += cost;
        broken_.insert(bonds.begin(), bonds.end());
        return true;
    }

    /// The fragments that are joined to the seed within the radius, ascending. It marks them as taken.
    Array<Index> grow_chunk(Index seed, float radius) {
        Array<Index> chunk({seed}, scratch_);
        taken_.insert(seed);
        for (std::size_t i = 0; i < chunk.size(); ++i) {
            body_.bonds.for_each_unbroken_at(chunk[i], [&](Index bond, Index other) {
                const bool belongs = length(center_of(other) - center_of(seed)) <= radius && !broken_.contains(bond) &&
                                     body_.share_instance(seed, other) && material_of(other) == material_of(seed);
                if (belongs && taken_.insert(other).second) chunk.push_back(other);
            });
        }
        std::sort(chunk.begin(), chunk.end());
        return chunk;
    }

    /// False if there is not the energy.
    bool free_chunk(Index seed, float distance) {
        Array<Index> outline(scratch_);
        double volume = 0;
        for (const Index id : grow_chunk(seed, std::max(chunk_growth * distance, crush_.min_radius))) {
            volume += body_.fragments[id].mass.mass / material_of(id).density;
            body_.bonds.for_each_unbroken_at(id, [&](Index bond, Index other) {
                if (taken_.contains(other) || broken_.contains(bond)) return;
                outline.push_back(bond);
                seeds_.emplace(length(center_of(other) - crush_.at), other);
            });
        }
        std::sort(outline.begin(), outline.end());
        const double socket = is_anchored_ ? socket_share * volume * blast_resistance(material_of(seed)) : 0;
        if (!try_to_break(outline, socket, crush_.energy)) return false;
        out_.chunks.push_back(FragmentId{seed});
        return true;
    }

    /// Cracks the island through its middle, roughly across its length. One of several modules parts at their joints.
    void snap() {
        if (body_.islands.totals(island_).count < min_snapping_count) return;
        const Array<Index> members = body_.islands.members(island_, scratch_);
        std::pmr::map<Index, Aabb> modules(scratch_);
        Aabb whole;
        for (const Index id : members) {
            modules[body_.fragments.instance_index(id)].add(center_of(id));
            whole.add(center_of(id));
        }
        const Vec3 size = whole.size();
        const int axis = major_axis(size);
        const Vec3 along{axis == 0 ? 1.0F : 0, axis == 1 ? 1.0F : 0, axis == 2 ? 1.0F : 0};
        const Vec3 normal = along + hash_direction(derive_seed(members[0], count_of(members))) * 0.4F;
        const auto is_in_front = [&](Index id) {
            const Aabb& module = modules.at(body_.fragments.instance_index(id));
            const bool leaves_whole = component(module.size(), axis) < 0.6F * component(size, axis);
            return dot((leaves_whole ? module.center() : center_of(id)) - whole.center(), normal) > 0;
        };

        Array<Index> crack(scratch_);
        for (const Index id : members) {
            if (!is_in_front(id)) continue;
            body_.bonds.for_each_unbroken_at(id, [&](Index bond, Index other) {
                if (!is_in_front(other)) crack.push_back(bond);
            });
        }
        std::sort(crack.begin(), crack.end());
        try_to_break(crack, 0, snap_energy_share * crush_.energy);
    }

    const BodyData& body_;
    const Crush& crush_;
    Index island_;
    bool is_anchored_;
    Crushed& out_;
    Memory* scratch_;
    std::pmr::set<Index> taken_;                    ///< The fragments that are in a chunk.
    std::pmr::set<Index> broken_;                   ///< Bonds.
    std::pmr::set<std::pair<float, Index>> seeds_;  ///< Fragments beside the chunks, by distance from the contact.
};

}  // namespace

ContactMatter matter_at(const BodyData& body, Index island, Vec3 point, double mass) {
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    const Index fragment = fragment_at_contact(body, island, point, scratch.memory());
    const Material& material = body.fragments[fragment].material;
    // A sliver or a corner fills little of its box, so its neighbours have a say.
    double thickness = plate_thickness(body, fragment);
    body.bonds.for_each_unbroken_at(fragment, [&](Index /*bond*/, Index other) {
        const bool is_alike = body.share_instance(fragment, other) && body.fragments[other].material == material;
        if (is_alike) thickness = std::max(thickness, plate_thickness(body, other));
    });
    // Of an anchored island, a cubic metre around the contact feels it.
    const double volume = body.islands.totals(island).anchored_count > 0 ? 1 : mass / material.density;
    return {fragment, thickness, collision_threshold(material, std::min(volume, 1.0), thickness)};
}

void resolve_crush(const BodyData& body, const Crush& crush, Crushed& out) {
    const ProfileScope profiled(body.profiler, "sunder.crush");
    out.bonds.clear();
    out.chunks.clear();
    out.energy_spent = 0;
    if (crush.energy <= crush.matter.threshold) return;
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    Crusher(body, crush, out, scratch.memory()).run();
}

}  // namespace sunder::detail
