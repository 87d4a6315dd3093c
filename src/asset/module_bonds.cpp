#include "asset/module_bonds.hpp"

#include "bonds/bonds.hpp"
#include "bonds/ties.hpp"
#include "geometry/cross_section.hpp"
#include "math/kernels.hpp"

#include <map>

namespace sunder::detail {

namespace {

Aabb placed_box(const AssetData& assembly, const PlacedPiece& placed) {
    return model_box(bounds(placed.piece->solid.points), assembly.instances[placed.instance].subject.space);
}

/// The skin of `own` against `other`, measured in the space of `own`.
ModuleContact measure_contact(const AssetData& assembly, const PlacedPiece& own, const PlacedPiece& other,
                              Memory* scratch) {
    const Subject& subject = assembly.instances[own.instance].subject;
    const Subject& other_subject = assembly.instances[other.instance].subject;
    const WorkSpace& space = subject.space;
    const SpaceMap map(other_subject.space, space);
    Solid moved(other.piece->solid, scratch);
    for (Vec3& point : moved.points) {
        point = map(point);
    }

    const auto gap = saturated(assembly.assembly.gap / space.scale);
    const float noise = space.flatness() + saturated(placing_noise(assembly) / space.scale);
    const HoldingFace face =
        find_skin_against({own.piece->solid, subject.table()}, {moved, other_subject.table()}, gap, noise, scratch);
    if (!(face.moments.area > 0)) return {};
    const Vec3 normal = narrow(face.normal());
    return {Bond{FragmentId{std::min(own.id, other.id)}, FragmentId{std::max(own.id, other.id)},
                 space.area_to_model(face.moments.area), space.to_model(face.moments.centroid()),
                 own.id < other.id ? normal : -normal, BondKind::contact},
            face.moments.spread() * (space.scale * space.scale)};
}

/// Whether the second module's skin is the one to measure. A module that is wholly inside the other, or is a sheet, has
/// next to none of the other's skin in it, and that does not count.
bool is_second_smaller(double first_area, double second_area) {
    constexpr double negligible = 0.02;
    if (std::min(first_area, second_area) < negligible * std::max(first_area, second_area))
        return second_area > first_area;
    return second_area < 0.999 * first_area;
}

Bond tie_between(const Fragment& a, const Fragment& b, Vec3 between) {
    const double width = cube_root(std::min(a.cell_volume, b.cell_volume));
    return {a.id,
            b.id,
            static_cast<float>(tie_area_fraction * width * width),
            between,
            unit(b.cell_center - a.cell_center),
            BondKind::tie};
}

class ModuleBonder {
public:
    ModuleBonder(AssetData& assembly, const Workers& workers, Memory* scratch)
        : assembly_(assembly),
          workers_(workers),
          scratch_(scratch),
          boxes_(fragment_boxes(assembly, scratch)),
          tree_(boxes_, scratch) {}

    std::vector<Bond> find() {
        const Array<Edge> pairs = find_neighbours();
        Array<std::array<std::optional<Bond>, 2>> found(pairs.size(), scratch_);
        workers_.for_each(pairs.size(), [&](Index i, Memory* scratch) {
            const PlacedPiece first = placed(pairs[i].from);
            const PlacedPiece second = placed(pairs[i].to);
            found[i] = {measure_contact(assembly_, first, second, scratch).bond,
                        measure_contact(assembly_, second, first, scratch).bond};
        });

        std::pmr::map<Edge, std::array<double, 2>> areas(scratch_);
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            for (std::size_t side = 0; side < 2; ++side) {
                areas[instances_of(pairs[i])][side] += found[i][side].value_or(Bond{}).area;
            }
        }
        Array<Edge>& turned = assembly_.assembly.turned_joints;
        for (const auto& [instances, area] : areas) {
            if (is_second_smaller(area[0], area[1])) turned.push_back(instances);
        }

        std::vector<Bond> bonds;
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const std::optional<Bond>& bond =
                found[i][std::ranges::binary_search(turned, instances_of(pairs[i])) ? 1 : 0];
            if (bond) bonds.push_back(*bond);
        }
        add_ties(bonds);
        std::sort(bonds.begin(), bonds.end(), comes_before);
        return bonds;
    }

private:
    PlacedPiece placed(Index id) const { return {id, &assembly_.piece(id), assembly_.fragments[id].instance}; }
    Edge instances_of(Edge pair) const { return {placed(pair.from).instance, placed(pair.to).instance}; }

    Array<Edge> find_neighbours() const {
        Array<Edge> pairs(scratch_);
        for (Index a = 0; a < boxes_.size() && !workers_.is_cancelled(); ++a) {
            tree_.for_each_overlap(boxes_[a].grown(assembly_.assembly.gap + 4 * placing_noise(assembly_)),
                                   [&](Index b) {
                                       if (placed(a).instance < placed(b).instance) pairs.push_back({a, b});
                                   });
        }
        return pairs;
    }

    void add_ties(std::vector<Bond>& bonds) const {
        DisjointSets islands(count_of(boxes_), scratch_);
        for (Index id = 1; id < boxes_.size(); ++id) {
            if (placed(id - 1).instance == placed(id).instance) islands.join(id - 1, id);
        }
        for (const Bond& bond : bonds) {
            islands.join(static_cast<Index>(bond.a), static_cast<Index>(bond.b));
        }
        for (const auto [a, b] : find_ties(boxes_, tree_, islands, workers_, scratch_)) {
            bonds.push_back(tie_between(assembly_.fragments[a], assembly_.fragments[b],
                                        intersection(boxes_[a], boxes_[b]).center()));
        }
    }

    AssetData& assembly_;
    const Workers& workers_;
    Memory* scratch_;
    Array<Aabb> boxes_;
    Bvh tree_;
};

}  // namespace

float placing_noise(const AssetData& assembly) {
    const WorkSpace& space = assembly.subject.space;
    return static_cast<float>(space.flatness() * space.scale);
}

Array<Aabb> fragment_boxes(const AssetData& assembly, Memory* scratch) {
    Array<Aabb> boxes(scratch);
    for (Index id = 0; id < assembly.fragments.size(); ++id) {
        boxes.push_back(placed_box(assembly, {id, &assembly.piece(id), assembly.fragments[id].instance}));
    }
    return boxes;
}

ModuleContact find_module_contact(const AssetData& assembly, PlacedPiece first, PlacedPiece second, Memory* scratch) {
    const float margin = assembly.assembly.gap + 4 * placing_noise(assembly);
    if (!placed_box(assembly, first).grown(margin).overlaps(placed_box(assembly, second))) return {};
    if (first.instance > second.instance) std::swap(first, second);
    if (std::ranges::binary_search(assembly.assembly.turned_joints, Edge{first.instance, second.instance}))
        std::swap(first, second);
    return measure_contact(assembly, first, second, scratch);
}

std::vector<Bond> bond_modules(AssetData& assembly, const Workers& workers, Memory* scratch) {
    return ModuleBonder(assembly, workers, scratch).find();
}

}  // namespace sunder::detail
