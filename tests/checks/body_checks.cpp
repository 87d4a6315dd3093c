#include "checks/body_checks.hpp"

#include "checks/dice.hpp"
#include "math/vec.hpp"

#include <algorithm>
#include <stdexcept>

namespace sunder::test {

using namespace detail;

namespace {

void expect(bool holds, const char* otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

Blow random_blow(Dice& dice, Vec3 at, float size) {
    const float inner = 0.1F * size * dice.share();
    const float outer = inner + 0.2F * size * dice.share();
    const Vec3 along = dice.direction() * (0.3F * size);
    const std::array<Blow, 5> blows{Projectile{at, inner, outer}, Slash{at, at + along, inner / 2, outer / 2},
                                    Blade{at - along, at + along, at + perpendicular(unit(along)) * size},
                                    Blast{at, inner, outer}, Pull{at, along, inner, outer}};
    return blows[dice.below(blows.size())];
}

Cut random_cut(Dice& dice, Vec3 at, float size) {
    const Vec3 along = dice.direction();
    const float reach = size * dice.share();
    const Bore bore{.from = at - along * size,
                    .to = at + along * (reach * dice.share()),
                    .radius = size * (0.001F + 0.04F * dice.share()),
                    .sides = 3 + dice.below(8),
                    .jaggedness = 0.5F * static_cast<float>(dice.below(3)),
                    .flare = 0.25F * static_cast<float>(dice.below(2)),
                    .shatter = 1 + dice.below(4),
                    .split = static_cast<Split>(dice.below(3))};
    const float radius = size * (0.02F + 0.15F * dice.share());
    const std::array<Cut, 5> cuts{bore, bore, Slice{at, along}, Slice{at, along, radius},
                                  Burst{at, radius / 2, 4 + dice.below(12)}};
    return cuts[dice.below(cuts.size())];
}

/// So close together that their holes cross, and some so close that their walls nearly coincide.
std::vector<Bore> random_pellets(Dice& dice, Vec3 at, float size) {
    const Vec3 along = dice.direction();
    std::vector<Bore> pellets(2 + dice.below(8));
    for (Bore& pellet : pellets) {
        const float spread = size * (dice.one_in(3) ? 1e-6F : 0.03F);
        const Vec3 through = at + dice.direction() * spread;
        pellet = {.from = through - along * size, .to = through + along * size, .radius = 0.01F * size};
    }
    return pellets;
}

}  // namespace

std::vector<Island> islands_of(const Body& body) {
    std::vector<Island> islands;
    body.islands(islands);
    return islands;
}

std::vector<FragmentId> fragments_of(const Body& body, IslandId island) {
    std::vector<FragmentId> ids;
    must(body.fragments(island, ids));
    return ids;
}

std::vector<FragmentId> fragments_of(const Body& body) {
    std::vector<FragmentId> all;
    for (const Island& island : islands_of(body)) {
        const std::vector<FragmentId> own = fragments_of(body, island.id);
        all.insert(all.end(), own.begin(), own.end());
    }
    std::sort(all.begin(), all.end());
    return all;
}

std::vector<LiveBond> bonds_of(const Body& body) {
    std::vector<LiveBond> bonds;
    body.bonds(bonds);
    return bonds;
}

std::vector<std::byte> snapshot_of(const Body& body) {
    std::vector<std::byte> bytes;
    body.snapshot(bytes);
    return bytes;
}

double volume_of(const std::vector<Plug>& ejecta) {
    double volume = 0;
    for (const Plug& plug : ejecta) {
        volume += plug.volume;
    }
    return volume;
}

double volume_of(const Body& body, IslandId island) {
    double volume = 0;
    for (const FragmentId id : fragments_of(body, island)) {
        volume += must(body.fragment(id)).volume;
    }
    return volume;
}

Totals totals_of(const Body& body) {
    Totals totals;
    Mesh mesh;
    Hull collider;
    for (const FragmentId id : fragments_of(body)) {
        must(body.mesh(id, mesh, {Form::loose}));
        must(body.collider(id, collider));
        totals.add(mesh, collider);
    }
    return totals;
}

std::string find_fault(const Body& body) {
    Mesh mesh;
    Hull collider;
    for (const FragmentId id : fragments_of(body)) {
        must(body.mesh(id, mesh, {Form::loose}));
        must(body.collider(id, collider));
        const std::string fault = find_fault(body.asset(), mesh, collider, must(body.fragment(id)).mass);
        if (!fault.empty()) return std::to_string(static_cast<unsigned>(id)).append(" ").append(fault);
    }
    return {};
}

std::string find_island_fault(const Body& body) {
    std::vector<Bond> unbroken;
    for (const LiveBond& bond : bonds_of(body)) {
        if (bond.health > 0) unbroken.push_back(bond);
    }
    const auto filled = must(find_islands(fragments_of(body), unbroken));
    if (filled.size() != body.island_count()) return "the count of islands differs";
    for (const std::vector<FragmentId>& group : filled) {
        if (fragments_of(body, must(body.fragment(group[0])).island) != group) return "an island has other fragments";
    }
    return fragments_of(body).size() == body.fragment_count() ? "" : "the count of fragments differs";
}

Status act_at_random(Body& body, std::uint32_t seed, Outcome& outcome, const Mischief& mischief) {
    Dice dice(seed);
    const std::vector<FragmentId> ids = fragments_of(body);
    if (ids.empty()) return body.damage({}, outcome);
    const LiveFragment target = must(body.fragment(ids[dice.below(ids.size())]));
    const float size = length(body.asset().report().bounds_max - body.asset().report().bounds_min);
    Hull cell;
    must(body.cell(target.id, cell));
    const Vec3 at = dice.below(3) == 0 ? cell.origin + cell.points[dice.below(cell.points.size())] : target.cell_center;

    const std::uint32_t choice = dice.below(20);
    const FragmentId keeper = dice.below(4) == 0 ? target.id : FragmentId::none;
    const bool cuts = mischief.only_cuts || (mischief.cuts && choice < 8);
    if (cuts && choice == 0) return body.cut(target.island, random_pellets(dice, at, size), outcome, {keeper});
    if (cuts) return body.cut(target.island, random_cut(dice, at, size), outcome, {keeper});
    if (choice == 8 || choice == 9) return body.refine(target.id, outcome);
    if (choice == 10) return body.anchor(target.island, {at, at + Vec3{size, size, size} * 0.05F}, outcome);
    if (choice == 11)
        return dice.below(2) == 0 ? body.unanchor(target.island, outcome) : body.anchor(target.id, outcome);
    if (choice == 12 && mischief.releases && target.island != body.standing())
        return body.release(target.island, outcome);

    const StrikeOptions options{.scope = dice.below(3) == 0 ? Scope::graph : Scope::island,
                                .threshold = dice.share(),
                                .amount = dice.below(3) == 0 ? std::optional(0.01F * size * size) : std::nullopt,
                                .keeper = keeper};
    return body.strike(target.island, random_blow(dice, at, size), outcome, options);
}

Mirror::Mirror(const Body& body) {
    for (const FragmentId id : fragments_of(body)) {
        const LiveFragment fragment = must(body.fragment(id));
        fragments_[id] = {fragment.parent, fragment.island, fragment.form};
    }
    for (const Island& island : islands_of(body)) {
        islands_[island.id] = {island.parent, island.fragment_count, island.anchored};
    }
    for (const LiveBond& bond : bonds_of(body)) {
        bonds_.insert(bond.id);
    }
}

void Mirror::follow(const Outcome& outcome) {
    for (const FragmentChange& change : outcome.fragments.created) {
        expect(fragments_.contains(change.parent), "a new fragment has no parent");
        expect(fragments_.insert({change.id, {change.parent, change.island, change.form}}).second, "an id is reused");
    }
    for (const FragmentChange& change : outcome.fragments.changed) {
        const std::tuple now{change.parent, change.island, change.form};
        expect(std::exchange(fragments_.at(change.id), now) != now, "a changed fragment is as it was");
    }
    for (const FragmentChange& change : outcome.fragments.retired) {
        expect(fragments_.at(change.id) == std::tuple{change.parent, change.island, change.form}, "it was otherwise");
        fragments_.erase(change.id);
    }

    for (const Island& island : outcome.islands.created) {
        expect(islands_.contains(island.parent) && !islands_.contains(island.id), "a new island has a wrong id");
        islands_[island.id] = {island.parent, island.fragment_count, island.anchored};
    }
    for (const Island& island : outcome.islands.changed) {
        islands_.at(island.id) = {island.parent, island.fragment_count, island.anchored};
    }
    for (const Island& island : outcome.islands.retired) {
        expect(islands_.erase(island.id) == 1, "an unknown island is retired");
    }

    bonds_.insert(outcome.bonds.created.begin(), outcome.bonds.created.end());
    for (const BondId id : outcome.bonds.retired) {
        expect(bonds_.erase(id) == 1, "an unknown bond is retired");
    }
    for (const LiveBond& bond : outcome.broken) {
        expect(bonds_.contains(bond.id), "an unknown bond broke");
    }
}

}  // namespace sunder::test
