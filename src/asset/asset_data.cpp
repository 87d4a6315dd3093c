#include "asset/asset_data.hpp"

#include "bonds/bonds.hpp"
#include "math/hash.hpp"

#include <memory>
#include <utility>

namespace sunder::detail {
namespace {

void add_solid(Digest& hash, const Solid& solid) {
    hash.add_all(solid.points);
    for_each_skin_triangle(
        solid, [&](const IndexTriple& points, Index source) { hash.add(points[0], points[1], points[2], source); });
    for (const Edge edge : solid.cap_edges) {
        hash.add(edge.from, edge.to);
    }
}

/// What live cuts and harm go by.
void add_material(Digest& hash, const Material& material) {
    hash.add(material.stiffness, material.tension, material.compression, material.shear, material.hardness);
    hash.add(material.fracture_energy, material.tension_across, material.fracture_energy_across);
    const Style style = material.style.value_or(Style{});
    hash.add(static_cast<Index>(material.bullet_hole), style.ejecta_soften);
    hash.add(style.plane_jitter, style.size_spread, style.weak_axis, style.sharpness);
}

void add_modules(Digest& digest, const AssemblyData& assembly) {
    digest.add(assembly.gap);
    for (const Module& placed : assembly.modules) {
        digest.add(placed.asset.digest(), placed.slot_offset);
        digest.add_all(placed.transform);
    }
    for (const Overlapped& entry : assembly.overlapped) {
        digest.add(entry.fragment, entry.mass.mass, entry.mass.center);
    }
}

void add_fragments(Digest& digest, const AssetData& data) {
    for (const Fragment& fragment : data.fragments) {
        const Piece& piece = data.pieces[static_cast<Index>(fragment.id)];
        digest.add(piece.parent, fragment.volume, fragment.cell_volume, fragment.mass.mass, fragment.mass.center);
        digest.add_all(fragment.mass.inertia);
        digest.add(fragment.material.toughness, Index{fragment.material.bleeds ? 1U : 0U});
        digest.add_all(piece.cell_corners());
        if (piece.child_count == 0) add_solid(digest, piece.solid);
    }
}

std::uint64_t find_digest(const AssetData& data) {
    Digest digest;
    const BakeOptions& options = data.options;
    digest.add(data.look_key, options.collider_points);
    for (Index shell = 0; shell < data.subject.shells.size(); ++shell) {
        add_material(digest, data.subject.material_of_shell(shell));
    }
    for (const Anchor& anchor : options.anchors) {
        digest.add(anchor.bounds_min, anchor.bounds_max);
    }
    for (const std::uint16_t parent : data.subject.joint_parents) {
        digest.add(Index{parent});
    }
    const BakeOptions usual;
    if (options.rest_margin != usual.rest_margin || options.gravity != usual.gravity)
        digest.add(options.rest_margin, options.gravity);
    data.is_assembly() ? add_modules(digest, data.assembly) : add_fragments(digest, data);
    for (const Bond& bond : data.finest.bonds) {
        digest.add(static_cast<Index>(bond.a), static_cast<Index>(bond.b), bond.area, bond.centroid, bond.normal);
        digest.add(static_cast<Index>(bond.kind));
    }
    for (const Ejected& plug : data.ejecta) {
        add_solid(digest, plug.piece.solid);
    }
    return digest.value();
}

/// Each frontier refines the one before it, so its size identifies it. The asset's lock must be held.
const FrontierIndex* find_index(const AssetData& data, std::size_t size) {
    for (const FrontierIndex& index : data.indexes) {
        if (index.frontier().fragments.size() == size) return &index;
    }
    return nullptr;
}

Frontier frontier_with_bonds(std::vector<FragmentId> ids, const AssetData& data) {
    const ScratchPool::Lease scratch(data.scratch_pool);
    std::vector<Bond> bonds = find_bonds(data.pieces, ids, data.subject, Workers(data.scratch_pool), scratch.memory());
    return {std::move(ids), std::move(bonds)};
}

Array<const Solid*> solids_of_leaves(const AssetData& data, Memory* scratch) {
    Array<const Solid*> solids(scratch);
    for (const Piece& piece : data.pieces) {
        if (piece.child_count == 0) solids.push_back(&piece.solid);
    }
    return solids;
}

}  // namespace

std::shared_ptr<AssetData> AssetData::make(Memory* memory) {
    const auto guard = std::make_shared<GuardedMemory>(memory);
    const auto destroy = [guard](AssetData* data) {
        std::pmr::polymorphic_allocator<>(guard.get()).delete_object(data);
    };
    return {std::pmr::polymorphic_allocator<>(guard.get()).new_object<AssetData>(*guard), destroy};
}

Asset AssetData::with_modes(Asset asset, AssetModes modes) {
    asset.modes_ = std::make_shared<const AssetModes>(std::move(modes));
    return asset;
}

void AssetData::add_sole_instance() {
    instances.push_back({.shape = *this, .subject = subject, .bounds = {report.bounds_min, report.bounds_max}});
    const auto is_rough = [](const SourcePart& part) { return part.material.style.value_or(Style{}).roughness > 0; };
    if (std::ranges::any_of(subject.source.parts, is_rough)) {
        crack_lattices.choose(solids_of_leaves(*this, &memory), subject, &memory);
    }
}

const CrackField& AssetData::crack_field() const {
    const std::scoped_lock held(lock);
    if (known_crack_field) return *known_crack_field;
    const ScratchPool::Lease scratch(scratch_pool);
    Array<const Solid*> solids = solids_of_leaves(*this, scratch.memory());
    for (const Ejected& plug : ejecta) {
        solids.push_back(&plug.piece.solid);
    }
    return known_crack_field.emplace(crack_lattices, solids, subject, &memory, scratch.memory());
}

std::vector<FragmentId> AssetData::frontier_ids(std::uint32_t piece_count) const {
    return is_assembly() ? finest.fragments : detail::frontier_ids(pieces, piece_count);
}

FrontierIndex AssetData::make_index(Frontier frontier, Memory* index_memory) const {
    Array<Aabb> boxes(fragments.size(), index_memory);
    for (const FragmentId fragment : frontier.fragments) {
        const auto id = static_cast<Index>(fragment);
        boxes[id] = locating_box(piece(id), instance_of(id).subject.space);
    }
    return {std::move(frontier), fragments, std::move(boxes), index_memory};
}

std::uint64_t AssetData::digest() const {
    const std::scoped_lock held(lock);
    if (!known_digest) known_digest = find_digest(*this);
    return *known_digest;
}

const FrontierIndex& AssetData::index_of(std::uint32_t piece_count) const {
    const bool is_finest = is_assembly() || piece_count >= finest.fragments.size();
    std::vector<FragmentId> ids = is_finest ? std::vector<FragmentId>() : frontier_ids(piece_count);
    const std::scoped_lock held(lock);
    if (const FrontierIndex* known = find_index(*this, is_finest ? finest.fragments.size() : ids.size())) return *known;
    return indexes.emplace_back(make_index(is_finest ? finest : frontier_with_bonds(std::move(ids), *this), &memory));
}

std::span<const JointBounds> AssetData::joint_bounds() const {
    if (subject.source.influences.empty()) return {};
    const std::scoped_lock held(lock);
    known_joint_bounds.reserve(pieces.size());
    while (known_joint_bounds.size() < pieces.size()) {
        known_joint_bounds.push_back(find_joint_bounds(pieces[known_joint_bounds.size()].solid, &memory));
    }
    return known_joint_bounds;
}

std::vector<FragmentId> frontier_ids(std::span<const Piece> pieces, std::uint32_t count) {
    // Replay whole steps of the bake until enough pieces are live. `end` is then the first id that did not exist yet. A
    // first child takes its parent's place, so it does not add to the count.
    Index end = 0;
    Index live = 0;
    for (; end < pieces.size(); ++end) {
        if (end > 0 && pieces[end].step != pieces[end - 1].step && live >= count) break;
        const Index parent = pieces[end].parent;
        if (parent == no_index || pieces[parent].first_child != end) ++live;
    }
    std::vector<FragmentId> ids;
    for (Index id = 0; id < end; ++id) {
        if (pieces[id].first_child >= end) ids.push_back(FragmentId{id});
    }
    return ids;
}

Frontier find_frontier(const AssetData& data, std::uint32_t count) {
    std::vector<FragmentId> ids = data.frontier_ids(count);
    if (ids.size() == data.finest.fragments.size()) return data.finest;
    {
        const std::scoped_lock held(data.lock);
        if (const FrontierIndex* known = find_index(data, ids.size())) return known->frontier();
    }
    return frontier_with_bonds(std::move(ids), data);
}

}  // namespace sunder::detail
