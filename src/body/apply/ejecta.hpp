// What an `Ejecta` hides: the matter that bores took out, as it was cut, from which plugs are made when they are read.
#pragma once

#include "body/state/body_data.hpp"
#include "fracture/drill.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace sunder::detail {

/// It never changes once it has been given to an `Ejecta`.
struct EjectaData {
    explicit EjectaData(const Asset& asset) : asset_(asset) {}

    /// The ejecta must not be empty.
    static const EjectaData& of(const Ejecta& ejecta) { return *ejecta.data_; }
    /// The ejecta must have been cleared.
    static void give(std::shared_ptr<const EjectaData> data, Ejecta& ejecta) { ejecta.data_ = std::move(data); }

    /// Copies one group of what came out of a fragment that is still live, with its island's pose. The prism is in
    /// the fragment's own space.
    void add(const BodyData& body, Index parent, const Drilling& drilling, const PlugGroup& group, const Prism& prism,
             Memory* scratch);

    std::span<const PlugSummary> summaries() const { return summaries_; }
    /// The mean skinning weights of the first plug.
    Influence first_influence() const;
    /// Shatters the matter, and makes the meshes and hulls. It reuses the memory of the plugs in `out`.
    void write_plugs(std::vector<Plug>& out) const;

private:
    struct Removal {
        const Instance* instance;
        Prism prism;
        CarvedComponents matter;
        std::vector<Matrix> pose;
    };

    Asset asset_;
    std::vector<PlugSummary> summaries_;
    std::vector<Removal> removals_;  ///< One for each summary.
};

}  // namespace sunder::detail
