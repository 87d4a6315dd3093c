#include "soak/round.hpp"

#include "checks/auditor.hpp"
#include "checks/harm.hpp"

#include <stdexcept>

namespace sunder::test {
namespace {

/// A bore that takes all of a needle is rightly refused. The round then goes on without it.
Asset bake_subject(script::Subject& subject) {
    const Result<Asset> asset = bake(subject.parts, subject.options);
    if (asset || !asset.error().message.ends_with("it leaves nothing of the subject")) return must(asset);
    subject.options.bores.clear();
    return must(bake(subject.parts, subject.options));
}

void pose_at_random(Body& body, const io::Rig& rig, Dice& dice) {
    if (rig.animations.empty() || !body.island(body.standing())) return;
    const io::Animation& animation = rig.animations[dice.below(rig.animations.size())];
    std::vector<Matrix> pose;
    io::animated_pose(rig, animation, dice.share() * io::duration_of(animation), pose);
    must(body.pose(body.standing(), pose));
}

/// Some island's merged geometry must be sound, and the body must come back the same from its stored bytes.
void audit_whole(const Body& body, Dice& dice) {
    const std::vector<Island> islands = islands_of(body);
    if (!islands.empty() && dice.one_in(4)) {
        const IslandId island = islands[dice.below(islands.size())].id;
        must(audit(must(body.mesh(island))));
        if (!(must(body.mass(island)).mass > 0)) throw std::runtime_error("an island has no mass");
    }
    if (!dice.one_in(16)) return;
    std::vector<std::byte> stored;
    must(body.asset().save(stored));
    if (must(Body::restore(must(Asset::load(stored)), snapshot_of(body))).digest() != body.digest()) {
        throw std::runtime_error("the body is another once it is stored and restored");
    }
}

}  // namespace

void soak_round(NamedSubject subject, Dice& dice, std::uint32_t cut_count, bool has_harm, SoakCounts& counts) {
    place_at_random(subject, dice);
    set_options_at_random(subject, dice, has_harm);
    const Asset asset = bake_subject(subject);
    Body body(asset, dice.one_in(5) ? BodyOptions{.frontier = 1 + dice.below(8)} : BodyOptions{});
    Auditor auditor(body, subject.parts, subject.options);
    ++counts.bakes;
    counts.pieces += body.fragment_count();

    Outcome outcome;
    const std::uint64_t last_cut = counts.cuts + cut_count;
    for (std::uint32_t step = 0; step < 4 * cut_count && counts.cuts < last_cut; ++step) {
        if (subject.rig && dice.one_in(3)) pose_at_random(body, *subject.rig, dice);
        const bool cuts = !dice.one_in(4);
        try {
            must(has_harm && cuts && dice.one_in(10)
                     ? harm_at_random(body, dice.seed(), outcome)
                     : act_at_random(body, dice.seed(), outcome, {.cuts = cuts, .only_cuts = cuts}));
            auditor.follow(body, outcome);
        } catch (const std::runtime_error& fault) {
            throw std::runtime_error("at step " + std::to_string(step) + ", " + fault.what());
        }
        const bool changed = !outcome.fragments.retired.empty() || !outcome.bonds.changed.empty();
        counts.cuts += cuts && changed ? 1 : 0;
        counts.misses += cuts && !changed ? 1 : 0;
        counts.blows += cuts ? 0 : 1;
        counts.pieces += outcome.fragments.created.size() + outcome.ejecta.size();
    }
    audit_whole(body, dice);
}

}  // namespace sunder::test
