// The bake from end to end: mend, make the roots, cut them, then weigh and bond the pieces.
#include <sunder/bake.hpp>

#include "asset/asset_data.hpp"
#include "bake/roots.hpp"
#include "bonds/bonds.hpp"
#include "fracture/hierarchy.hpp"
#include "fracture/voronoi.hpp"
#include "math/hash.hpp"
#include "piece/fragments.hpp"
#include "repair/repair.hpp"
#include "subject/validate.hpp"

#include <utility>

namespace sunder::detail {
namespace {

std::uint64_t look_key_of(std::uint64_t source_print, const BakeOptions& options, const Subject& subject) {
    Fingerprint print;
    print.add(source_print, options.relief, options.soften, static_cast<float>(subject.space.scale));
    for (const Shell& shell : subject.shells) {
        print.add(Index{shell.sheet ? 1U : 0U});
    }
    return print.value();
}

std::uint64_t tags_key_of(std::span<const Part> parts) {
    Fingerprint print;
    for (const Part& part : parts) {
        print.add(part.tag);
    }
    return print.value();
}

BakeOptions kept_options(BakeOptions options) {
    options.cells = std::vector<Cell>();
    options.sites = std::vector<Vec3>();
    options.bores = std::vector<Bore>();
    options.joint_parents = std::vector<std::uint16_t>();
    return options;
}

Status fill(AssetData& data, std::span<const Part> parts, const BakeOptions& options, const Services& services) {
    // The bake's working memory goes when it ends. The asset's own pool stays empty until a mesh is asked for.
    ScratchPool pool(&data.memory);
    const Workers workers(services, data.guard, pool);
    const ScratchPool::Lease lease(pool);
    Memory* scratch = lease.memory();

    workers.report(0);
    Result<Repaired> repaired = repair_parts(parts, options, data.subject, data.report, workers, scratch);
    if (!repaired) return repaired.error();
    if (workers.is_cancelled()) return cancelled_error();
    if (!data.subject.source.influences.empty()) append(data.subject.joint_parents, options.joint_parents);
    data.look_key = look_key_of(repaired->source_print, options, data.subject);
    workers.report(0.1F);

    CutContext context{
        .subject = data.subject, .options = options, .memory = &data.memory, .decomposes = options.cells.empty()};
    Result<Array<Piece>> roots = make_roots(std::move(*repaired), data.subject, context, data.report, workers, scratch);
    if (!roots) return roots.error();
    if (workers.is_cancelled()) return cancelled_error();
    data.pieces.swap(*roots);
    if (Status status = bore_roots(data.pieces, data.ejecta, context, workers, pool); !status) return status;

    const Result<Shortfall> shortfall = options.pattern == Pattern::voronoi
                                            ? cut_by_sites(data.pieces, context, workers, scratch)
                                            : cut_by_planes(data.pieces, context, workers, scratch);
    if (!shortfall) return shortfall.error();
    if (workers.is_cancelled()) return cancelled_error();
    data.report.shortfall = *shortfall;

    data.tags_key = tags_key_of(parts);
    data.options = kept_options(options);
    data.typical_matter = context.typical_matter;
    Array<Moments> moments(data.pieces.size(), scratch);
    workers.for_each(data.pieces.size(), [&](Index id, Memory* own_scratch) {
        if (data.pieces[id].child_count > 0) return;
        finish_hull(data.pieces[id], context, own_scratch);
        moments[id] = weigh(data.pieces[id], data.subject, own_scratch);
    });
    if (workers.is_cancelled()) return cancelled_error();
    describe_fragments(data.pieces, moments, data.subject, data.fragments);

    data.finest.fragments = frontier_ids(data.pieces, no_index);
    data.finest.bonds = find_bonds(data.pieces, data.finest.fragments, data.subject, workers, scratch);
    if (workers.is_cancelled()) return cancelled_error();

    workers.report(1);
    return {};
}

}  // namespace
}  // namespace sunder::detail

namespace sunder {

Result<Asset> bake(std::span<const Part> parts, const BakeOptions& options, const Services& services) {
    if (const Status status = detail::validate(options); !status) return status.error();
    if (const Status status = detail::validate(parts); !status) return status.error();

    std::shared_ptr<detail::AssetData> data = detail::AssetData::make(services.memory);
    const Status status = detail::fill(*data, parts, options, services);
    if (data->guard.has_refused()) return detail::out_of_memory_error();
    if (!status) return status.error();
    return detail::AssetData::share(std::move(data));
}

Result<Asset> bake(const Part& part, const BakeOptions& options, const Services& services) {
    return bake(std::span(&part, 1), options, services);
}

}  // namespace sunder
