#include "body/state/deferred_hull.hpp"

#include <array>
#include <cassert>

namespace sunder::detail {

CellMeasures DeferredHull::measures(const Piece& piece, const Instance& instance) const {
    assert(piece.cell.is_deferred());
    if (known_.load(std::memory_order_acquire) == Known::nothing) {
        // This is enough to fit all but the roundest hulls. Those spill into the body's memory.
        std::array<std::byte, std::size_t{48} << 10U> stack;
        std::pmr::monotonic_buffer_resource room(stack.data(), stack.size(), memory_);
        store(fit_whole_hull(piece, false, instance.context(&room), &room), Known::measures, instance.subject.space);
    }
    return measures_;
}

const Polytope& DeferredHull::hull(const Piece& piece, const Instance& instance) const {
    assert(piece.cell.is_deferred());
    if (known_.load(std::memory_order_acquire) != Known::hull) {
        const ScratchPool::Lease lease(instance.shape.scratch_pool);
        Memory* scratch = lease.memory();
        store(fit_whole_hull(piece, false, instance.context(scratch), scratch), Known::hull, instance.subject.space);
    }
    return hull_;
}

void DeferredHull::store(const Polytope& hull, Known wanted, const WorkSpace& space) const {
    const std::scoped_lock lock(mutex_);
    const Known known = known_.load(std::memory_order_relaxed);
    if (known >= wanted) return;
    if (known == Known::nothing) {
        measures_ = {space.volume_to_model(volume_of(hull)), space.to_model(mean_of(hull.points))};
    }
    if (wanted == Known::hull) hull_ = Polytope(hull, memory_);
    known_.store(wanted, std::memory_order_release);
}

}  // namespace sunder::detail
