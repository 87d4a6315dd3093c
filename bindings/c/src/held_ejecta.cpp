#include "held_ejecta.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace sunder::c {

// It delegates so that the destructor runs if it throws.
HeldEjecta::HeldEjecta(Ejecta ejecta, std::span<const Memory> memories) : HeldEjecta() {
    summaries_.assign(ejecta.summaries().begin(), ejecta.summaries().end());
    unmade_ = std::move(ejecta);
    for (const Memory& memory : memories) {
        if (memory != nullptr) lenders_.emplace_back(memory->borrowers())->add(this);
    }
}

HeldEjecta::HeldEjecta(std::vector<Plug> plugs) : summaries_(plugs.size()), plugs_(std::move(plugs)) {
    std::ranges::transform(plugs_, summaries_.begin(), &Plug::summary);
}

HeldEjecta::~HeldEjecta() {
    // The asset goes first, while its allocators would still wait for that.
    {
        const std::scoped_lock lock(mutex_);
        unmade_.clear();
    }
    for (const std::shared_ptr<Borrowers>& lender : lenders_) {
        lender->remove(this);
    }
}

std::span<const Plug> HeldEjecta::plugs() {
    const std::scoped_lock lock(mutex_);
    if (!unmade_.empty()) {
        // A copy makes them, so that a call that runs out of memory can be tried again.
        plugs_ = std::move(Ejecta(unmade_).plugs());
        unmade_.clear();
    }
    return plugs_;
}

void HeldEjecta::release_asset() noexcept {
    try {
        plugs();
    } catch (const std::bad_alloc&) {
        const std::scoped_lock lock(mutex_);
        unmade_.clear();
    }
}

void Borrowers::add(HeldEjecta* ejecta) {
    const std::scoped_lock lock(mutex_);
    all_.insert(ejecta);
}

void Borrowers::remove(HeldEjecta* ejecta) {
    const std::scoped_lock lock(mutex_);
    all_.erase(ejecta);
}

void Borrowers::recall() {
    const std::scoped_lock lock(mutex_);
    for (HeldEjecta* const ejecta : all_) {
        ejecta->release_asset();
    }
}

}  // namespace sunder::c
