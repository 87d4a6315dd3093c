#include "stress/network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sunder::detail::statics {
namespace {

// Floors for degenerate springs, against the size of a node.
constexpr double least_depth = 1e-2;
constexpr double least_area = 1e-5;
constexpr double least_gyration = 1e-3;
/// Against the stiffest node. Doubles cannot resolve the strain in what hangs from a softer spring.
constexpr double least_relative_stiffness = 1e-13;

constexpr double friction_coefficient = 0.7;
constexpr Index links_per_step = 2048;

/// How far a unit of stress stretches the material between a node's centre and a spring.
double flexibility_of(const StressNode& node, const Spring& spring) {
    const double depth = std::abs(dot(spring.centroid - node.center, spring.normal));
    return std::max(depth, least_depth * node.size) / node.stiffness;
}

/// The sum of the two least eigenvalues, within a factor of 2.
double least_moment_of(const Symmetric& moments) {
    const auto [xx, yy, zz] = moments.squares;
    const double minors = xx * yy + yy * zz + zz * xx - length_squared(moments.products);
    return trace(moments) > 0 ? minors / trace(moments) : trace(moments);
}

SpringStress stress_under(Vec3d force, Vec3d turn, const Elastic& stiffness, const LinkSection& section,
                          const Strength& strength) {
    // The stiffness against turning is m (tr(S) 1 - S), where m = E / d. So it gives m S.
    const Symmetric about = stiffness.about();
    const double polar = trace(about) / 2;
    const double modulus_per_area = stiffness.along() * section.per_area * section.per_area;
    const Vec3d slope = cross(section.normal, turn);
    const double spread = polar * length_squared(slope) - dot(slope, about * slope);

    const double pull = dot(force, section.normal);
    const double mean = pull * section.per_area;
    const double bend = std::sqrt(3 * modulus_per_area * std::max(spread, 0.0));
    const double shear = length(force - section.normal * pull) * section.per_area +
                         std::abs(dot(turn, section.normal)) * std::sqrt(1.5 * modulus_per_area * polar);

    const double tension = std::max(0.0, mean + bend);
    const double compression = std::max(0.0, bend - mean);
    const double slip = (shear + friction_coefficient * mean) / strength.shear;
    return {tension, compression, shear,
            std::max({tension / strength.tension, compression / strength.compression, slip})};
}

}  // namespace

Network::Network(const StressGraph& graph, const GraphPart& part, std::span<Index> places, Memory* memory)
    : graph_(graph),
      part_(part),
      places_(places),
      starts_(memory),
      links_(memory),
      sections_(memory),
      centers_(memory),
      loads_(memory) {}

bool Network::build(WorkBudget& work) {
    if (steps_++ == 0) {
        place_nodes();
        count_links();
        work.count(500 + 12 * std::uint64_t{node_count()} + 3 * std::uint64_t{link_count()});
        return false;
    }
    const Index first = (steps_ - 2) * links_per_step;
    const Index end = std::min(first + links_per_step, link_count());
    for (Index next = first; next < end; ++next) {
        add_link(next);
    }
    work.count(32 * std::uint64_t{end - first});
    return end == link_count();
}

void Network::place_nodes() {
    Vec3d sum;
    double stiffest = 0;
    for (Index place = 0; place < node_count(); ++place) {
        places_[part_.nodes[place]] = place;
        sum += node(place).center;
        stiffest = std::max(stiffest, node(place).stiffness * node(place).size);
    }
    origin_ = sum / node_count();
    least_stiffness_ = least_relative_stiffness * stiffest;

    centers_.resize(node_count());
    loads_.resize(node_count());
    for (Index place = 0; place < node_count(); ++place) {
        centers_[place] = node(place).center - origin_;
        reload(place);
    }
}

void Network::reload(Index place) {
    loads_[place] = screw_of(node(place).force, node(place).moment + cross(centers_[place], node(place).force));
}

void Network::count_links() {
    // Each start is stored one slot late, where it serves as a cursor until its links have been added.
    starts_.assign(node_count() + 2, 0);
    for (const Index spring : part_.springs) {
        ++starts_[places_[std::min(graph_.springs[spring].a, graph_.springs[spring].b)] + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    links_.resize(link_count());
    sections_.resize(link_count());
}

void Network::add_link(Index place) {
    const Index spring = part_.springs[place];
    const Spring& given = graph_.springs[spring];
    const Index high = std::max(given.a, given.b);
    const Index low = std::min(given.a, given.b);
    double flexibility = flexibility_of(graph_.nodes[low], given);
    double smaller = graph_.nodes[low].size;
    double larger = smaller;
    if (high != no_index) {
        flexibility += flexibility_of(graph_.nodes[high], given);
        smaller = std::min(smaller, graph_.nodes[high].size);
        larger = std::max(larger, graph_.nodes[high].size);
    }

    const double area = std::max(given.area, least_area * smaller * smaller);
    const double per_area = 1 / area;
    const double modulus = std::max(1 / flexibility, least_stiffness_ * per_area);
    const double gyration = least_gyration * smaller;
    const double least_firmness = std::max(modulus * area * gyration * gyration, least_stiffness_ * larger * larger);

    Symmetric moments = given.second_moments * modulus;
    const double firmness = least_moment_of(moments);
    if (firmness < least_firmness) {
        moments = moments + (identity_times(1) - outer(given.normal)) * (least_firmness - firmness);
    }

    const Index link = starts_[places_[low] + 1]++;
    links_[link] = {{given.centroid - origin_, modulus * area, identity_times(trace(moments)) - moments},
                    places_[low],
                    high == no_index ? node_count() : places_[high]};
    sections_[link] = {given.normal * (low == given.a ? 1.0 : -1.0), per_area, 1 / (larger * larger),
                       std::max(firmness, least_firmness),           spring,   place};
    stiffness_sum_ += modulus * area;
    stoutness_sum_ += sections_[link].firmness * sections_[link].per_size_squared / (modulus * area);
}

double Network::measure(std::span<const Screw> motions, Index first, Index end,
                        std::span<SpringStress> stresses) const {
    const double mean_stiffness = stiffness_sum_ / link_count();
    double energy = 0;
    for (Index index = first; index < end; ++index) {
        const auto& [stiffness, low, high] = links_[index];
        const LinkSection& section = sections_[index];
        const Vec3d turn = angular_of(motions[high]) - angular_of(motions[low]);
        const Vec3d jump = linear_of(motions[high]) - linear_of(motions[low]) + cross(turn, stiffness.at());
        const Vec3d force = jump * stiffness.along();
        stresses[index] = stress_under(force, turn, stiffness, section, graph_.springs[section.spring].strength);
        energy += (length_squared(force) + length_squared(stiffness.about() * turn) * section.per_size_squared) /
                  std::max(stiffness.along(), mean_stiffness);
    }
    return energy;
}

}  // namespace sunder::detail::statics
