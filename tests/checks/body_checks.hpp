// Playing with a body, and measuring it, through the public API alone.
#pragma once

#include "checks/checks.hpp"

#include <map>
#include <set>

namespace sunder::test {

/// With no look options, so that drawn volume and area are the solid's.
inline BakeOptions flat(std::uint32_t pieces, std::uint32_t seed = 1) {
    return {.pieces = pieces, .seed = seed, .ejecta_soften = 0};
}

std::vector<Island> islands_of(const Body& body);
std::vector<FragmentId> fragments_of(const Body& body, IslandId island);
/// Of all its islands, ascending.
std::vector<FragmentId> fragments_of(const Body& body);
std::vector<LiveBond> bonds_of(const Body& body);
std::vector<std::byte> snapshot_of(const Body& body);

double volume_of(const std::vector<Plug>& ejecta);
double volume_of(const Body& body, IslandId island);
Totals totals_of(const Body& body);

/// The first fragment that is unsound, or nothing.
std::string find_fault(const Body& body);
/// How its islands differ from a flood fill over its unbroken bonds, or nothing.
std::string find_island_fault(const Body& body);

struct Mischief {
    bool cuts = true;
    bool releases = true;
    bool only_cuts = false;
};

/// Does one seeded thing to the body, near one of its fragments: a blow, a cut, a refinement, an anchor or a release.
Status act_at_random(Body& body, std::uint32_t seed, Outcome& outcome, const Mischief& mischief = {});

/// What a game would know of a body, from its start and its outcomes alone. It throws on one that makes no sense.
class Mirror {
public:
    explicit Mirror(const Body& body);

    void follow(const Outcome& outcome);

    friend bool operator==(const Mirror&, const Mirror&) = default;

private:
    std::map<FragmentId, std::tuple<FragmentId, IslandId, Form>> fragments_;
    std::map<IslandId, std::tuple<IslandId, std::uint32_t, bool>> islands_;
    std::set<BondId> bonds_;
};

}  // namespace sunder::test
