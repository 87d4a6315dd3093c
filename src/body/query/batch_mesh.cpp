#include "body/query/batch_mesh.hpp"

#include "asset/outputs.hpp"
#include "body/query/sealed_surfaces.hpp"
#include "math/hash.hpp"
#include "mesh/mesh_writer.hpp"
#include "mesh/rejoin.hpp"

namespace sunder::detail {
namespace {

/// The piece of a batch that is a whole island of one fragment. That has nothing hidden, and is drawn loose.
const Piece* lone_piece(const BodyData& body, BatchId batch, Memory* scratch) {
    if (body.islands.totals(static_cast<Index>(batch.island)).count != 1) return nullptr;
    return &body.fragments.piece(body.batches.members(batch, scratch)[0]);
}

Fingerprint start_key(const BodyData& body, Vec3 origin, bool with_sources) {
    Fingerprint key;
    key.add(body.baked.look_key, origin, with_sources ? body.baked.tags_key : 0);
    return key;
}

}  // namespace

std::uint64_t batch_mesh_key(const BodyData& body, BatchId batch, Vec3 origin, bool with_sources, Memory* scratch) {
    if (const Piece* piece = lone_piece(body, batch, scratch)) {
        return mesh_key(*piece, origin, body.baked, {Form::loose, with_sources});
    }
    SealedSurfaces surfaces(body, scratch);
    Fingerprint key = start_key(body, origin, with_sources);
    for (const Index id : body.batches.members(batch, scratch)) {
        key.add(surfaces.of(id).key);
    }
    return key.value();
}

void write_batch_mesh(const BodyData& body, std::span<const BatchId> batches, Vec3 origin, bool with_sources, Mesh& out,
                      Memory* scratch) {
    if (const Piece* piece = lone_piece(body, batches[0], scratch)) {
        return write_mesh(*piece, origin, body.baked, {Form::loose, with_sources}, out);
    }
    SealedSurfaces surfaces(body, scratch);
    Fingerprint key = start_key(body, origin, with_sources);
    Array<const Draft*> sealed(scratch);
    Array<const Draft*> drafts(scratch);
    std::pmr::list<Draft> rejoined(scratch);
    for (const BatchId batch : batches) {
        sealed.clear();
        for (const Index id : body.batches.members(batch, scratch)) {
            const SealedSurface& surface = surfaces.of(id);
            key.add(surface.key);
            sealed.push_back(&surface.draft);
        }
        rejoin_skin(sealed, drafts, rejoined, scratch);
    }
    out.origin = origin;
    out.key = key.value();
    write_mesh(drafts, body.subject(), with_sources, out, scratch);
}

}  // namespace sunder::detail
