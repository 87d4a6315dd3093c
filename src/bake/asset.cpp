#include "bake/asset_data.hpp"
#include "bake/bonds.hpp"
#include "bake/mesh_writer.hpp"
#include "bake/relief.hpp"
#include "bake/soften.hpp"
#include "geometry/convex_cell.hpp"
#include "math/hash.hpp"

#include <string>
#include <utility>

namespace sunder::detail {
namespace {

Error unknown(FragmentId id) {
    return {ErrorCode::unknown_id, "the asset has no fragment " + std::to_string(static_cast<Index>(id))};
}

void write_hull(const Polytope& polytope, Vec3 origin, const WorkSpace& space, Hull& hull) {
    const Vec3 work_origin = space.to_work(widen(origin));
    hull.origin = origin;
    hull.points.clear();
    hull.points.reserve(polytope.points.size());
    for (const Vec3 point : polytope.points) {
        hull.points.push_back((point - work_origin) * static_cast<float>(space.scale));
    }
    hull.indices.clear();
    hull.indices.reserve(3 * polytope.triangles.size());
    for (const IndexTriple& triangle : polytope.triangles) {
        hull.indices.insert(hull.indices.end(), triangle.begin(), triangle.end());
    }
}

void add_solid(Digest& hash, const Solid& solid) {
    hash.add_all(solid.points);
    for_each_skin_triangle(
        solid, [&](const IndexTriple& points, Index source) { hash.add(points[0], points[1], points[2], source); });
    for (const Edge edge : solid.cap_edges) {
        hash.add(edge.from, edge.to);
    }
}

std::uint64_t mesh_key(const Piece& piece, Vec3 origin, const AssetData& data, const MeshOptions& options) {
    Fingerprint print;
    const bool is_seated = options.form == Form::seated && data.soften > 0;
    print.add(data.look_key, origin, Index{is_seated ? 1U : 0U}, options.sources ? data.tags_key : 0);
    print.add_all(piece.solid.points);
    // Two solids can have the same points, if the source has a part twice.
    print.add(piece.bulk.main_shell, count_of(piece.solid.triangles), count_of(piece.solid.polygons));
    return print.value();
}

}  // namespace

std::vector<FragmentId> frontier_ids(std::span<const Piece> pieces, std::uint32_t count) {
    // Take whole steps until enough pieces are live. `end` is then the first id that did not yet exist.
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

Polytope collider_of(const Piece& piece, const AssetData& data, Memory* scratch) {
    const HullFit fit{.most_points = data.collider_points};
    if (piece.has_rough_hull) return fit_collider(piece.solid.points, piece.solid, data.subject, fit, scratch);
    if (!piece.has_exact_cell()) return {piece.hull, scratch};

    const Solid& cell = piece.exact_cell;
    const float excess = greatest_height(piece.solid.points, planes_of_cell(cell, scratch), scratch);
    const bool holds_skin = excess <= most_collider_excess * data.subject.space.size;
    const bool is_thick = find_spread(cell.points).extents[2] >= least_collider_thickness * data.subject.space.size;
    if (holds_skin && is_thick && cell.points.size() <= data.collider_points) return triangulate_cell(cell, scratch);

    Array<Vec3> points(cell.points, scratch);
    if (!holds_skin) append(points, piece.solid.points);
    return fit_collider(points, piece.solid, data.subject, fit, scratch);
}

}  // namespace sunder::detail

namespace sunder {

using detail::Index;
using detail::Piece;
using detail::ScratchPool;

Asset::Asset(std::shared_ptr<const detail::AssetData> data) : data_(std::move(data)) {}

std::span<const Fragment> Asset::fragments() const {
    return data_->fragments;
}

const Fragment* Asset::fragment(FragmentId id) const {
    return static_cast<Index>(id) < data_->fragments.size() ? &data_->fragments[static_cast<Index>(id)] : nullptr;
}

const Frontier& Asset::finest() const {
    return data_->finest;
}

Frontier Asset::frontier(std::uint32_t pieces) const {
    Frontier frontier{detail::frontier_ids(data_->pieces, pieces), {}};
    if (frontier.fragments == data_->finest.fragments) return data_->finest;

    const Services no_services;
    const detail::Workers workers(no_services, data_->scratch_pool);
    const ScratchPool::Lease scratch(data_->scratch_pool);
    frontier.bonds = find_bonds(data_->pieces, frontier.fragments, data_->subject, workers, scratch.memory());
    return frontier;
}

Status Asset::mesh(FragmentId id, Mesh& out, const MeshOptions& options) const {
    if (fragment(id) == nullptr) return detail::unknown(id);
    const Piece& piece = data_->pieces[static_cast<Index>(id)];
    const ScratchPool::Lease scratch(data_->scratch_pool);

    detail::Draft draft(piece.solid, scratch.memory());
    const bool softens = data_->soften > 0 && !piece.kept;
    shape_caps(draft, piece.solid, data_->subject, data_->relief, softens, scratch.memory());
    if (softens) soften(draft, data_->subject, data_->soften, options.form, scratch.memory());

    out.origin = fragment(id)->mass.center;
    out.key = detail::mesh_key(piece, out.origin, *data_, options);
    write_mesh(draft, piece.solid, data_->subject, options.sources, out, scratch.memory());
    return {};
}

Status Asset::collider(FragmentId id, Hull& out) const {
    if (fragment(id) == nullptr) return detail::unknown(id);
    const ScratchPool::Lease scratch(data_->scratch_pool);
    const detail::Polytope collider = collider_of(data_->pieces[static_cast<Index>(id)], *data_, scratch.memory());
    detail::write_hull(collider, fragment(id)->mass.center, data_->subject.space, out);
    return {};
}

Status Asset::compound(FragmentId id, std::vector<Hull>& out) const {
    if (fragment(id) == nullptr) return detail::unknown(id);
    const ScratchPool::Lease scratch(data_->scratch_pool);
    std::size_t count = 0;
    detail::Array<Index> waiting(1, static_cast<Index>(id), scratch.memory());
    for (std::size_t next = 0; next < waiting.size(); ++next) {
        const Piece& piece = data_->pieces[waiting[next]];
        for (Index child = 0; child < piece.child_count; ++child) {
            waiting.push_back(piece.first_child + child);
        }
        if (piece.child_count > 0) continue;
        if (count == out.size()) out.emplace_back();
        const detail::Polytope collider = collider_of(piece, *data_, scratch.memory());
        detail::write_hull(collider, fragment(id)->mass.center, data_->subject.space, out[count++]);
    }
    out.resize(count);
    return {};
}

Status Asset::cell(FragmentId id, Hull& out) const {
    if (fragment(id) == nullptr) return detail::unknown(id);
    const Piece& piece = data_->pieces[static_cast<Index>(id)];
    const ScratchPool::Lease scratch(data_->scratch_pool);
    const detail::Polytope cell = piece.has_exact_cell() ? triangulate_cell(piece.exact_cell, scratch.memory())
                                                         : detail::Polytope(piece.hull, scratch.memory());
    detail::write_hull(cell, fragment(id)->mass.center, data_->subject.space, out);
    return {};
}

const BakeReport& Asset::report() const {
    return data_->report;
}

std::uint64_t Asset::digest() const {
    detail::Digest digest;
    digest.add(data_->look_key, data_->collider_points);
    for (const Fragment& fragment : data_->fragments) {
        const Piece& piece = data_->pieces[static_cast<Index>(fragment.id)];
        digest.add(piece.parent, fragment.volume, fragment.cell_volume, fragment.mass.mass, fragment.mass.center);
        digest.add_all(fragment.mass.inertia);
        digest.add(fragment.material.toughness, Index{fragment.material.bleeds ? 1U : 0U});
        digest.add_all(piece.cell_corners());
        if (piece.child_count == 0) detail::add_solid(digest, piece.solid);
    }
    for (const Bond& bond : data_->finest.bonds) {
        digest.add(static_cast<Index>(bond.a), static_cast<Index>(bond.b), bond.area, bond.centroid, bond.normal);
        digest.add(static_cast<Index>(bond.kind));
    }
    return digest.value();
}

}  // namespace sunder
