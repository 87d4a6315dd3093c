#include "body/query/batch_mesh.hpp"

#include "asset/outputs.hpp"
#include "body/query/sealed_surfaces.hpp"
#include "math/hash.hpp"
#include "mesh/append_mesh.hpp"
#include "mesh/mesh_writer.hpp"
#include "mesh/rejoin.hpp"

namespace sunder::detail {
namespace {

/// A fragment that is a whole island has nothing hidden, and is drawn loose.
bool is_lone(const BodyData& body, BatchId batch) {
    return body.islands.totals(static_cast<Index>(batch.island)).count == 1;
}

Fingerprint start_key(const Instance& instance, Vec3 origin, bool with_sources) {
    Fingerprint key;
    key.add(instance.look_key(), origin - instance.key_origin, with_sources ? instance.shape.tags_key : 0);
    return key;
}

/// For the fragments of some batches of one instance.
void write_sealed_mesh(const BodyData& body, std::span<const Array<Index>> batches, Vec3 origin, bool with_sources,
                       Mesh& out, Memory* scratch) {
    const Instance& instance = body.instance_of(batches[0][0]);
    SealedSurfaces surfaces(body, scratch);
    Fingerprint key = start_key(instance, origin, with_sources);
    Array<const Draft*> sealed(scratch);
    Array<const Draft*> drafts(scratch);
    std::pmr::list<Draft> rejoined(scratch);
    for (const Array<Index>& members : batches) {
        sealed.clear();
        for (const Index id : members) {
            const SealedSurface& surface = surfaces.of(id);
            key.add(surface.key);
            sealed.push_back(&surface.draft);
        }
        rejoin_skin(sealed, drafts, rejoined, scratch);
    }
    out.origin = origin;
    out.key = key.value();
    write_mesh(drafts, instance.subject, with_sources, out, scratch);
}

}  // namespace

std::uint64_t batch_mesh_key(const BodyData& body, BatchId batch, bool with_sources, Memory* scratch) {
    const Array<Index> members = body.batches.members(batch, scratch);
    const Instance& instance = body.instance_of(members[0]);
    const Vec3 origin = batch_origin(instance);
    if (is_lone(body, batch))
        return mesh_key(body.fragments.piece(members[0]), origin, instance, {Form::loose, with_sources});

    SealedSurfaces surfaces(body, scratch);
    Fingerprint key = start_key(instance, origin, with_sources);
    for (const Index id : members) {
        key.add(surfaces.of(id).key);
    }
    return key.value();
}

void write_batch_mesh(const BodyData& body, std::span<const BatchId> batches, std::optional<Vec3> origin,
                      bool with_sources, Mesh& out, Memory* scratch) {
    Array<Array<Index>> members(scratch);
    for (const BatchId batch : batches) {
        members.push_back(body.batches.members(batch, scratch));
    }
    const Index first = members[0][0];
    const Vec3 own_origin = origin.value_or(batch_origin(body.instance_of(first)));
    if (is_lone(body, batches[0])) {
        return write_mesh(body.fragments.piece(first), own_origin, body.instance_of(first), {Form::loose, with_sources},
                          out);
    }

    Mesh more;
    for (auto start = members.cbegin(); start != members.cend();) {
        const auto is_of_instance = [&](const Array<Index>& own) { return body.share_instance(own[0], (*start)[0]); };
        const auto end = std::find_if_not(start, members.cend(), is_of_instance);
        const bool is_first = start == members.cbegin();
        write_sealed_mesh(body, {start, end}, own_origin, with_sources, is_first ? out : more, scratch);
        if (!is_first) append_mesh(out, more);
        start = end;
    }
}

}  // namespace sunder::detail
