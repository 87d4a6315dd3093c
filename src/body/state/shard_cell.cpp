#include "body/state/shard_cell.hpp"

namespace sunder::detail {
namespace {

/// Returns it in scratch memory, and notes its measures.
Polytope fit_shard(const BodyData& body, const Shard& shard, Memory* scratch) {
    const WorkSpace& space = body.baked.subject.space;
    Polytope hull = fit_whole_hull(shard.piece, false, body.baked.context(scratch), scratch);
    shard.cell = {space.volume_to_model(volume_of(hull)), space.to_model(mean_of(hull.points))};
    return hull;
}

const Shard::Cell& measured_cell(const BodyData& body, Index id) {
    const Shard& shard = body.shard(id);
    if (!shard.cell) {
        // A blow must not allocate, and all but the roundest hulls can be fitted in this.
        std::array<std::byte, std::size_t{48} << 10U> stack;
        std::pmr::monotonic_buffer_resource room(stack.data(), stack.size(), body.memory);
        fit_shard(body, shard, &room);
    }
    return *shard.cell;
}

bool is_awaiting(const BodyData& body, Index id) {
    return !body.is_baked(id) && body.piece(id).cell.is_deferred();
}

}  // namespace

Vec3 cell_center_of(const BodyData& body, Index id) {
    return is_awaiting(body, id) ? measured_cell(body, id).center : body.fragment(id).cell_center;
}

Fragment described_with_cell(const BodyData& body, Index id) {
    Fragment fragment = body.fragment(id);
    if (is_awaiting(body, id)) {
        fragment.cell_volume = measured_cell(body, id).volume;
        fragment.cell_center = measured_cell(body, id).center;
    }
    return fragment;
}

const Polytope& awaited_hull(const BodyData& body, Index id) {
    const Shard& shard = body.shard(id);
    if (shard.hull.points.empty()) {
        const ScratchPool::Lease scratch(body.baked.scratch_pool);
        shard.hull = Polytope(fit_shard(body, shard, scratch.memory()), body.memory);
    }
    return shard.hull;
}

}  // namespace sunder::detail
