#include "body/structure/structure_graph.hpp"

#include "body/structure/neck.hpp"
#include "body/structure/sections.hpp"
#include "subject/strength.hpp"

namespace sunder::detail {

namespace {

// What each step counts as. See `WorkBudget`.
constexpr std::uint64_t work_of_listing = 500;
constexpr std::uint64_t work_of_spring = 200;
constexpr std::uint64_t work_of_measuring = 4000;

Strength strength_of(const BodyData& body, Index fragment, Vec3 normal) {
    const Material& material = body.fragments[fragment].material;
    const Index shell = body.fragments.piece(fragment).bulk.main_shell;
    return {tension_at(body.subject_of(fragment), shell, normal), material.compression, shear_strength(material)};
}

Strength weaker_of(const Strength& a, const Strength& b) {
    return {std::min(a.tension, b.tension), std::min(a.compression, b.compression), std::min(a.shear, b.shear)};
}

Strength strengthened(const Strength& strength, double factor) {
    return {strength.tension * factor, strength.compression * factor, strength.shear * factor};
}

double cached_neck(const BodyData& body, Index fragment, Memory* scratch) {
    const Piece& piece = body.fragments.piece(fragment);
    if (piece.lost == 0) return 1;
    return body.sections.necks.find(fragment,
                                    [&] { return neck_of(piece, body.subject_of(fragment).table(), scratch); });
}

StressNode node_of_fragment(const Fragment& fragment, Vec3 gravity) {
    const MassProperties& mass = fragment.mass;
    // For a cube this is the square of its side.
    const double square = 2 * (double{mass.inertia[0]} + mass.inertia[4] + mass.inertia[8]) / mass.mass;
    return {.center = widen(mass.center),
            .size = std::sqrt(std::max(square, 1e-24)),
            .stiffness = fragment.material.stiffness,
            .force = widen(gravity) * mass.mass,
            .moment = {}};
}

}  // namespace

BondStress StructureGraph::describe(Index spring, const SpringStress& stress) const {
    BondStress described = springs[spring].blank;
    described.tension = saturated(stress.tension);
    described.compression = saturated(stress.compression);
    described.shear = saturated(stress.shear);
    described.use = saturated(stress.use);
    return described;
}

StructureBuilder::StructureBuilder(Index island, const Loading& loading, Memory* memory)
    : island_(island),
      gravity_(loading.gravity),
      loads_(loading.loads.begin(), loading.loads.end(), memory),
      rest_(loading.rest),
      bonds_(memory),
      anchored_(memory),
      made_(memory) {}

bool StructureBuilder::advance(const BodyData& body, WorkBudget& work) {
    const ProfileScope profiled(body.profiler, "sunder.sections");
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    if (!std::exchange(has_nodes_, true)) {
        add_nodes(body, scratch.memory());
        work.count(work_of_listing * body.islands.totals(island_).count);
    }
    for (; next_ < bonds_.size() + anchored_.size(); ++next_) {
        if (work.is_spent()) return false;
        if (next_ < bonds_.size()) {
            add_bond(body, bonds_[next_], work, scratch.memory());
        } else {
            add_anchor(body, anchored_[next_ - bonds_.size()], scratch.memory());
            work.count(work_of_measuring);
        }
    }
    return true;
}

void StructureBuilder::add_nodes(const BodyData& body, Memory* scratch) {
    for (const Index id : body.islands.members(island_, scratch)) {
        body.bonds.for_each_unbroken_at(id, [&](Index bond, Index other) {
            if (id < other) bonds_.push_back(bond);
        });
        if (is_embedded(body, id)) continue;
        if (body.anchors.chain_of(id) != no_index) anchored_.push_back(id);
        made_.fragments.push_back(id);
        made_.graph.nodes.push_back(node_of_fragment(body.fragments[id], gravity_));
    }
    std::sort(bonds_.begin(), bonds_.end());
    made_.graph.springs.reserve(bonds_.size() + anchored_.size());
    made_.springs.reserve(bonds_.size() + anchored_.size());

    for (const auto& [fragment, load] : loads_) {
        const Index index = node_of(fragment);
        if (index == no_index) continue;
        StressNode& node = made_.graph.nodes[index];
        node.force += widen(load.force);
        node.moment += cross(widen(load.at) - node.center, widen(load.force));
    }
}

Index StructureBuilder::node_of(Index fragment) const {
    const auto found = std::ranges::lower_bound(made_.fragments, fragment);
    return found != made_.fragments.end() && *found == fragment ? static_cast<Index>(found - made_.fragments.begin())
                                                                : no_index;
}

double StructureBuilder::strengthening(const BodyData& body, Index a, Index b) const {
    if (rest_ == nullptr || rest_->raised.empty()) return 1;
    return rest_->factor_between(body.frontier_ancestor(a), b == no_index ? no_index : body.frontier_ancestor(b));
}

// Wear, and the holes in either end, leave less of its area to carry the load.
void StructureBuilder::add_bond(const BodyData& body, Index id, WorkBudget& work, Memory* scratch) {
    const Bond& bond = body.bonds[id];
    const auto a = static_cast<Index>(bond.a);
    const auto b = static_cast<Index>(bond.b);
    work.count(work_of_spring);
    Spring spring{.a = node_of(a),
                  .b = node_of(b),
                  .centroid = widen(bond.centroid),
                  .normal = unit(widen(bond.normal)),
                  .second_moments = {},
                  .strength = {}};
    if (spring.a == no_index) {
        std::swap(spring.a, spring.b);
        spring.normal = -spring.normal;
    }
    if (spring.a == no_index) return;

    const auto measure = [&] {
        work.count(work_of_measuring);
        return spread_of_bond(body, id, scratch);
    };
    const bool is_known = rest_ != nullptr && id < rest_->spreads.size();
    const Symmetric spread = is_known ? rest_->spreads[id] : body.sections.spreads.find(id, measure);
    const double neck = std::min(cached_neck(body, a, scratch), cached_neck(body, b, scratch));
    const double factor = strengthening(body, a, b);
    spring.area = double{bond.area} * body.bonds.health(id) * neck;
    spring.second_moments = spread * spring.area;
    spring.strength =
        strengthened(weaker_of(strength_of(body, a, bond.normal), strength_of(body, b, bond.normal)), factor);
    made_.graph.springs.push_back(spring);
    made_.springs.push_back(
        {{.bond = BondId{id}, .a = bond.a, .b = bond.b, .at = bond.centroid, .strengthening = saturated(factor)},
         bond.kind == BondKind::surface});
}

void StructureBuilder::add_anchor(const BodyData& body, Index fragment, Memory* scratch) {
    const WorkSpace& space = body.space_of(fragment);
    HoldingFace face = anchored_face(body, fragment, scratch);
    if (!(face.moments.area > 0)) {
        // It is held at the point that is nearest to its latest anchor.
        const Aabb box = body.instance_of(fragment).from_whole(body.anchors.link(body.anchors.chain_of(fragment)).box);
        const auto gap_to = [&](Vec3 point) { return gap_between(box, {point, point}); };
        face.moments.add_point(widen(std::ranges::min(body.fragments.piece(fragment).solid.points, {}, gap_to)), 1e-20);
    }

    const double square = space.scale * space.scale;
    const double area = face.moments.area * square * cached_neck(body, fragment, scratch);
    const Vec3d centroid = face.moments.centroid() * space.scale + space.center;
    const double factor = strengthening(body, fragment, no_index);
    made_.graph.springs.push_back(
        {.a = node_of(fragment),
         .b = no_index,
         .centroid = centroid,
         .normal = face.normal(),
         .area = area,
         .second_moments = face.moments.spread() * (square * area),
         .strength = strengthened(strength_of(body, fragment, narrow(face.normal())), factor)});
    made_.springs.push_back(
        {{.a = FragmentId{fragment}, .at = narrow(centroid), .strengthening = saturated(factor)}, true});
}

StructureGraph structure_graph(const BodyData& body, Index island, const Loading& loading, Memory* memory) {
    StructureBuilder builder(island, loading, memory);
    WorkBudget unlimited;
    builder.advance(body, unlimited);
    return std::move(builder.result());
}

}  // namespace sunder::detail
