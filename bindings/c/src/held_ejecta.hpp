// An outcome's ejecta, whose plugs are made when they are first read.
//
// Until then they keep their asset alive. But the caller may free an asset's allocator once the asset and its bodies
// are destroyed, and still use an outcome. So each allocator knows the ejecta that hold its memory, and has them make
// their plugs before it goes.
#pragma once

#include <sunder/plug.hpp>

#include "callers_memory.hpp"

#include <mutex>
#include <set>
#include <span>
#include <vector>

namespace sunder::c {

/// Any threads may read it at once.
class HeldEjecta {
public:
    /// `memories` are those of the asset that was bored.
    HeldEjecta(Ejecta ejecta, std::span<const Memory> memories);
    /// For plugs that have been made. Each is its own summary.
    explicit HeldEjecta(std::vector<Plug> plugs);

    std::span<const PlugSummary> summaries() const { return summaries_; }
    std::span<const Plug> plugs();
    /// Makes the plugs or, if there is no memory for that, loses them.
    void release_asset() noexcept;

    HeldEjecta(const HeldEjecta&) = delete;
    HeldEjecta& operator=(const HeldEjecta&) = delete;
    ~HeldEjecta();

private:
    HeldEjecta() = default;

    std::vector<PlugSummary> summaries_;
    std::vector<std::shared_ptr<Borrowers>> lenders_;
    std::mutex mutex_;  ///< Guards the next two.
    Ejecta unmade_;
    std::vector<Plug> plugs_;
};

/// The ejecta that hold an asset in one allocator's memory. Any threads may call it at once.
class Borrowers {
public:
    void add(HeldEjecta* ejecta);
    void remove(HeldEjecta* ejecta);
    /// Has each of them release its asset.
    void recall();

private:
    std::mutex mutex_;
    std::set<HeldEjecta*> all_;
};

}  // namespace sunder::c
