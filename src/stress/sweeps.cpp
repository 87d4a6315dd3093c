#include "stress/sweeps.hpp"

#include "math/widest_lanes.hpp"

#include <algorithm>

namespace sunder::detail::statics {
namespace {

/// About their centre of stiffness, springs in parallel do not couple shifting with turning.
Elastic compliance_of(const StiffnessSum& sum, Vec3d origin) {
    if (sum.along == 0) return {};
    const double along = 1 / sum.along;
    const Symmetric spread = sum.second - outer(sum.first) * along;
    const double rounding = 1e-12 * (trace(sum.second) + trace(sum.about));
    return {origin + sum.first * along, along,
            definite_inverse(sum.about + (identity_times(trace(spread) + rounding) - spread))};
}

struct ApplyStiffness {
    const Network& network;
    const Screw* motions;
    Screw* loads;

    template <class Lanes>
    SUNDER_FORCE_INLINE void run() const {
        using Wide = WideScrew<Lanes>;
        const Link* const links = network.links().data();
        const Index* const starts = network.link_starts().data();
        for (Index node = 0, count = network.node_count(); node < count; ++node) {
            Wide own = Wide::load(motions[node]);
            Wide sum = Wide::load(loads[node]);
            for (const Link& link : std::span(links + starts[node], links + starts[node + 1])) {
                Wide load = (Wide::load(motions[link.high]) - own).load_for(link.stiffness);
                load.add_to(loads[link.high]);
                sum = sum - load;
            }
            sum.store(loads[node]);
        }
    }
};

struct SweepForward {
    const Network& network;
    const Elastic* compliances;
    Screw* loads;
    Screw* motions;

    template <class Lanes>
    SUNDER_FORCE_INLINE void run() const {
        using Wide = WideScrew<Lanes>;
        const Link* const links = network.links().data();
        const Index* const starts = network.link_starts().data();
        for (Index node = 0, count = network.node_count(); node < count; ++node) {
            Wide motion = Wide::load(loads[node]).motion_of(compliances[node]);
            motion.store(motions[node]);
            for (const Link& link : std::span(links + starts[node], links + starts[node + 1])) {
                motion.load_for(link.stiffness).add_to(loads[link.high]);
            }
        }
    }
};

struct SweepBackward {
    const Network& network;
    const Elastic* compliances;
    const Screw* loads;
    Screw* motions;

    template <class Lanes>
    SUNDER_FORCE_INLINE void run() const {
        using Wide = WideScrew<Lanes>;
        const Link* const links = network.links().data();
        const Index* const starts = network.link_starts().data();
        for (Index node = network.node_count(); node-- > 0;) {
            Wide sum = Wide::load(loads[node]);
            for (const Link *link = links + starts[node + 1], *first = links + starts[node]; link != first;) {
                --link;
                sum = sum + Wide::load(motions[link->high]).load_for(link->stiffness);
            }
            sum.motion_of(compliances[node]).add_to(motions[node]);
        }
    }
};

struct SumUnbalanced {
    const Link* links;
    const RigidGroups& groups;
    const Screw* loads;
    const Screw* motions;
    Screw* group_loads;

    template <class Lanes>
    SUNDER_FORCE_INLINE void run() const {
        using Wide = WideScrew<Lanes>;
        const Index* const of_node = groups.of_node.data();
        for (Index node = 0, count = count_of(groups.of_node) - 1; node < count; ++node) {
            Wide::load(loads[node]).add_to(group_loads[of_node[node]]);
        }
        for (const Coupling& coupling : groups.couplings) {
            const Link& link = links[coupling.link];
            Wide load = (Wide::load(motions[link.high]) - Wide::load(motions[link.low])).load_for(link.stiffness);
            load.add_to(group_loads[coupling.of_low]);
            load.take_from(group_loads[coupling.of_high]);
        }
    }
};

struct SpreadGroupMotions {
    const Link* links;
    std::span<const Coupling> couplings;
    const Screw* motions;
    Screw* loads;

    template <class Lanes>
    SUNDER_FORCE_INLINE void run() const {
        using Wide = WideScrew<Lanes>;
        for (const Coupling& coupling : couplings) {
            const Link& link = links[coupling.link];
            Wide stretch = Wide::load(motions[coupling.of_high]) - Wide::load(motions[coupling.of_low]);
            Wide load = stretch.load_for(link.stiffness);
            load.add_to(loads[link.low]);
            load.take_from(loads[link.high]);
        }
    }
};

struct AddGroupMotions {
    std::span<const Index> of_node;
    const Screw* group_motions;
    Screw* motions;

    template <class Lanes>
    SUNDER_FORCE_INLINE void run() const {
        for (std::size_t node = 0; node < of_node.size(); ++node) {
            WideScrew<Lanes>::load(group_motions[of_node[node]]).add_to(motions[node]);
        }
    }
};

struct DotScrews {
    std::span<const Screw> a;
    const Screw* b;

    template <class Lanes>
    SUNDER_FORCE_INLINE double run() const {
        using Wide = WideScrew<Lanes>;
        Triple<Lanes> terms{};
        for (std::size_t node = 0; node < a.size(); ++node) {
            terms = terms + Wide::load(a[node]).dot_terms(Wide::load(b[node]));
        }
        return terms.sum();
    }
};

struct AddScaledScrews {
    std::span<const Screw> a;
    double factor;
    const Screw* b;
    Screw* out;

    template <class Lanes>
    SUNDER_FORCE_INLINE void run() const {
        using Wide = WideScrew<Lanes>;
        for (std::size_t node = 0; node < a.size(); ++node) {
            (Wide::load(a[node]) + Wide::load(b[node]) * factor).store(out[node]);
        }
    }
};

}  // namespace

void update_compliances(const Network& network, std::span<std::uint8_t> is_stale, std::span<Elastic> compliances,
                        Memory* memory) {
    const std::span<const Vec3d> centers = network.centers();
    PlainArray<StiffnessSum> sums(centers.size(), memory);
    for (Index node = 0; node < centers.size(); ++node) {
        if (is_stale[node] != 0) sums[node] = {};
    }
    is_stale.back() = 0;
    for (const auto& [stiffness, low, high] : network.links()) {
        if (is_stale[low] != 0) sums[low].add(stiffness, centers[low]);
        if (is_stale[high] != 0) sums[high].add(stiffness, centers[high]);
    }
    for (Index node = 0; node < centers.size(); ++node) {
        if (is_stale[node] != 0) compliances[node] = compliance_of(sums[node], centers[node]);
        is_stale[node] = 0;
    }
}

double apply_stiffness(const Network& network, std::span<const Screw> motions, std::span<Screw> loads) {
    std::fill(loads.begin(), loads.end(), Screw{});
    run_in_widest_lanes(ApplyStiffness{network, motions.data(), loads.data()});
    return dot_screws(motions.first(network.node_count()), loads);
}

void sweep_forward(const Network& network, std::span<const Elastic> compliances, std::span<Screw> loads,
                   std::span<Screw> motions) {
    run_in_widest_lanes(SweepForward{network, compliances.data(), loads.data(), motions.data()});
}

void sum_unbalanced(const Network& network, const RigidGroups& groups, std::span<const Screw> loads,
                    std::span<const Screw> motions, std::span<Screw> group_loads) {
    std::fill(group_loads.begin(), group_loads.end(), Screw{});
    run_in_widest_lanes(
        SumUnbalanced{network.links().data(), groups, loads.data(), motions.data(), group_loads.data()});
}

void spread_group_motions(const Network& network, const RigidGroups& groups, std::span<const Screw> group_motions,
                          std::span<Screw> loads) {
    std::fill(loads.begin(), loads.end(), Screw{});
    run_in_widest_lanes(
        SpreadGroupMotions{network.links().data(), groups.couplings, group_motions.data(), loads.data()});
}

void sweep_backward(const Network& network, std::span<const Elastic> compliances, std::span<const Screw> loads,
                    std::span<Screw> motions) {
    run_in_widest_lanes(SweepBackward{network, compliances.data(), loads.data(), motions.data()});
}

void add_group_motions(const RigidGroups& groups, std::span<const Screw> group_motions, std::span<Screw> motions) {
    run_in_widest_lanes(AddGroupMotions{groups.of_node, group_motions.data(), motions.data()});
}

double dot_screws(std::span<const Screw> a, std::span<const Screw> b) {
    return run_in_widest_lanes(DotScrews{a, b.data()});
}

void add_scaled_screws(std::span<const Screw> a, double factor, std::span<const Screw> b, std::span<Screw> out) {
    run_in_widest_lanes(AddScaledScrews{a, factor, b.data(), out.data()});
}

}  // namespace sunder::detail::statics
