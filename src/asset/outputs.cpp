#include "asset/outputs.hpp"

#include "geometry/convex_cell.hpp"
#include "math/hash.hpp"
#include "mesh/draft.hpp"
#include "mesh/mesh_writer.hpp"
#include "mesh/relief.hpp"
#include "mesh/soften.hpp"
#include "piece/fragments.hpp"
#include "rough/roughen.hpp"

#include <algorithm>
#include <array>

namespace sunder::detail {
namespace {

bool cell_contains_skin(const Piece& piece, const Instance& instance, Memory* scratch) {
    const float excess = max_signed_distance(piece.solid.points, planes_of_cell(piece.cell.exact(), scratch), scratch);
    return excess <= with_collider_limits({}, piece, instance.subject).max_excess;
}

/// Empty if it has no crack that is rough.
std::optional<Draft> rough_draft(const Piece& piece, const Instance& instance, Memory* scratch) {
    const Index cap_count = count_of(piece.solid.caps);
    Array<OpenFace> faces(scratch);
    add_open_faces(piece.solid, cap_count, instance.shape.crack_lattices, false, faces);
    if (!has_crack(faces)) return std::nullopt;
    return roughen(piece.solid, cap_count, faces, instance.shape.crack_field(), instance.subject, scratch);
}

Draft dented_draft(const Piece& piece, bool for_softening, const Instance& instance, Memory* scratch) {
    Draft draft(piece.solid, scratch);
    shape_caps(draft, piece.solid, instance.subject, relief_of(instance.style_of(piece)), for_softening, scratch);
    return draft;
}

/// The rough draft if there is one, or else the piece with relief on its caps; with its edges softened.
Draft softened_draft(const Piece& piece, std::optional<Draft> rough, float strength, Form form,
                     const Instance& instance, Memory* scratch) {
    const bool softens = strength > 0 && !piece.kept;
    Draft draft = rough ? *std::move(rough) : dented_draft(piece, softens, instance, scratch);
    if (softens) soften(draft, instance.subject, strength, form, scratch);
    return draft;
}

/// False for a fragment that another module overlaps, whose centre of mass is not that of its shape's.
bool has_shapes_piece(const AssetData& data, Index id) {
    return &data.piece(id) == &data.instance_of(id).shape.pieces[data.piece_id(id)];
}

}  // namespace

bool exact_cell_is_collider(const Piece& piece, const Instance& instance, Memory* scratch) {
    if (!piece.cell.is_exact()) return false;
    const std::span<const Vec3> corners = piece.cell.exact().points;
    const bool is_thick =
        find_spread(corners).extents[2] >= with_collider_limits({}, piece, instance.subject).min_thickness;
    return is_thick && corners.size() <= instance.shape.options.collider_points &&
           cell_contains_skin(piece, instance, scratch);
}

Polytope collider_of(const Piece& piece, const Instance& instance, Memory* scratch) {
    const HullFit fit{.max_points = instance.shape.options.collider_points};
    if (piece.cell.is_rough()) return fit_collider(piece.solid.points, piece, instance.subject, fit, scratch);
    if (!piece.cell.is_exact()) return {piece.cell.hull(), scratch};
    if (exact_cell_is_collider(piece, instance, scratch)) return triangulate_cell(piece.cell.exact(), scratch);
    PlainArray<Vec3> points = copy_of(piece.cell.exact().points, scratch);
    if (!cell_contains_skin(piece, instance, scratch)) append(points, piece.solid.points);
    return fit_collider(points, piece, instance.subject, fit, scratch);
}

std::uint64_t mesh_key(const Piece& piece, Vec3 origin, const Instance& instance, const MeshOptions& options) {
    Fingerprint print;
    const bool is_seated = options.form == Form::seated && instance.style_of(piece).soften > 0;
    print.add(instance.look_key(), origin - instance.key_origin, Index{is_seated ? 1U : 0U},
              options.sources ? instance.shape.tags_key : 0);
    // Three independent hashes can run in parallel in the CPU, and so take a third of the time of one long one.
    std::array<Fingerprint, 3> coordinates;
    for (const Vec3& point : piece.solid.points) {
        coordinates[0].add(point.x);
        coordinates[1].add(point.y);
        coordinates[2].add(point.z);
    }
    print.add(coordinates[0].value(), coordinates[1].value(), coordinates[2].value());
    // Two solids can have the same points, if the source has a part twice.
    print.add(piece.bulk.main_shell, count_of(piece.solid.triangles), count_of(piece.solid.polygons));
    for (const Cap& cap : piece.solid.caps) {
        print.add(static_cast<Index>(cap.kind));
    }
    return print.value();
}

void write_mesh(const Piece& piece, Vec3 origin, const Instance& instance, const MeshOptions& options, Mesh& out) {
    const ScratchPool::Lease scratch(instance.shape.scratch_pool);
    const Form form = options.form == Form::seated ? Form::seated : Form::loose;
    const Draft draft = softened_draft(piece, rough_draft(piece, instance, scratch.memory()),
                                       instance.style_of(piece).soften, form, instance, scratch.memory());
    out.origin = origin;
    out.key = mesh_key(piece, origin, instance, options);
    write_mesh(std::array{&draft}, instance.subject, options.sources, out, scratch.memory());
}

std::uint64_t baked_mesh_key(const AssetData& data, Index id, const MeshOptions& options) {
    if (!has_shapes_piece(data, id))
        return mesh_key(data.piece(id), data.fragments[id].mass.center, data.instance_of(id), options);
    const AssetData& shape = data.instance_of(id).shape;
    return mesh_key(data.piece(id), shape.fragments[data.piece_id(id)].mass.center, shape.instances[0], options);
}

void write_baked_mesh(const AssetData& data, Index id, const MeshOptions& options, Mesh& out) {
    if (!has_shapes_piece(data, id))
        return write_mesh(data.piece(id), data.fragments[id].mass.center, data.instance_of(id), options, out);
    const AssetData& shape = data.instance_of(id).shape;
    write_mesh(data.piece(id), shape.fragments[data.piece_id(id)].mass.center, shape.instances[0], options, out);
    out.origin = data.fragments[id].mass.center;
}

void write_hull(const Polytope& polytope, Vec3 origin, const WorkSpace& space, Hull& out) {
    const Vec3 work_origin = space.to_work(widen(origin));
    const auto scale = static_cast<float>(space.scale);
    out.origin = origin;
    out.points.resize(polytope.points.size());
    std::transform(polytope.points.begin(), polytope.points.end(), out.points.begin(),
                   [&](Vec3 point) { return (point - work_origin) * scale; });
    out.indices.resize(3 * polytope.triangles.size());
    auto next = out.indices.begin();
    for (const IndexTriple& triangle : polytope.triangles) {
        next = std::copy(triangle.begin(), triangle.end(), next);
    }
}

void write_collider(const Piece& piece, Vec3 origin, const Instance& instance, Hull& out) {
    const ScratchPool::Lease scratch(instance.shape.scratch_pool);
    write_hull(collider_of(piece, instance, scratch.memory()), origin, instance.subject.space, out);
}

void write_cell(const Piece& piece, Vec3 origin, const Instance& instance, Hull& out) {
    if (!piece.cell.is_exact()) return write_hull(piece.cell.hull(), origin, instance.subject.space, out);
    const ScratchPool::Lease scratch(instance.shape.scratch_pool);
    write_hull(triangulate_cell(piece.cell.exact(), scratch.memory()), origin, instance.subject.space, out);
}

PlugSummary summarize_plug(const Piece& plug, Vec3 direction, const Subject& subject, Memory* scratch) {
    const SourcePart& part = subject.part_of_shell(plug.bulk.main_shell);
    return {.direction = direction,
            .volume = subject.space.volume_to_model(plug.bulk.filled_volume()),
            .mass = to_model(weigh(plug, subject, scratch), subject.space),
            .tag = part.tag,
            .material = part.material};
}

void write_plug(const Ejected& plug, FragmentId parent, IslandId island, const Instance& instance, Plug& out) {
    const ScratchPool::Lease scratch(instance.shape.scratch_pool);
    const Subject& subject = instance.subject;
    const PlugSummary summary = summarize_plug(plug.piece, plug.direction, subject, scratch.memory());
    out.parent = parent;
    out.island = island;
    out.direction = summary.direction;
    out.volume = summary.volume;
    out.mass = summary.mass;
    out.tag = summary.tag;
    out.material = summary.material;

    // A crack within a bore's plug never opened. What has crumbled whole has no face of a bore.
    const bool is_bored = std::ranges::count(plug.piece.solid.caps, CapKind::bore, &Cap::kind) > 0;
    const Draft draft =
        softened_draft(plug.piece, is_bored ? std::nullopt : rough_draft(plug.piece, instance, scratch.memory()),
                       instance.style_of(plug.piece).ejecta_soften, Form::loose, instance, scratch.memory());
    Fingerprint print;
    print.add(mesh_key(plug.piece, out.mass.center, instance, {}), instance.style_of(plug.piece).ejecta_soften);
    out.mesh.origin = out.mass.center;
    out.mesh.key = print.value();
    write_mesh(std::array{&draft}, subject, false, out.mesh, scratch.memory());
    write_hull(collider_of(plug.piece, instance, scratch.memory()), out.mass.center, subject.space, out.cell);
}

}  // namespace sunder::detail
