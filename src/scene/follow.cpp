#include "scene/follow.hpp"

#include "scene/bodies.hpp"
#include "scene/events.hpp"
#include "scene/shares.hpp"
#include "scene/structures.hpp"

#include <cassert>

namespace sunder::detail {
namespace {

/// About the microseconds that an outcome takes, with its shapes in an engine but without its meshes. The factors are
/// fitted to the `town` benchmark.
std::uint64_t work_of(const Outcome& outcome) {
    return 35 + 50 * outcome.fragments.created.size() + 4 * outcome.fragments.changed.size() +
           60 * outcome.islands.created.size();
}

/// One that was there before the outcome, and that it changed.
IslandId source_of(const Outcome& outcome) {
    const Changes<Island>& islands = outcome.islands;
    if (!islands.created.empty()) return islands.created[0].parent;
    if (!islands.changed.empty()) return islands.changed[0].id;
    return islands.retired.empty() ? IslandId::none : islands.retired[0].id;
}

/// A part of a collapsing structure goes on collapsing if it is large.
void inherit_notes(const IslandNotes& parent, Index fragments, IslandNotes& own) {
    own.last_crash = parent.last_crash;
    if (fragments < min_collapsing_fragments) return;
    own.collapse_end = parent.collapse_end;
    own.collapse_start = parent.collapse_start;
}

/// Where each island was before some outcomes. One that they made was where its parent was.
class Sources {
public:
    explicit Sources(const SceneBody& body) : body_(body) {}

    struct Source {
        IslandMotion motion;
        IslandNotes notes;
    };

    Source of(IslandId id) const {
        if (const auto found = made_.find(id); found != made_.end()) return found->second;
        const RigidBody* island = body_.rigid.find(id);
        if (island == nullptr) return {{.island = {body_.terms.id, id}}, {}};
        Source source{island->state(), {}};
        inherit_notes(island->notes, no_index, source.notes);
        return source;
    }

    void add(const Outcome& outcome) {
        for (const Island& island : outcome.islands.created) {
            Source source = of(island.parent);
            source.motion.island.island = island.id;
            made_.emplace(island.id, std::move(source));
        }
    }

private:
    const SceneBody& body_;
    std::map<IslandId, Source> made_;
};

void update_notes(SceneData& scene, SceneBody& body, const Outcome& outcome, const Sources& sources) {
    for (const Island& made : outcome.islands.created) {
        RigidBody* island = body.rigid.find(made.id);
        if (island == nullptr) continue;
        island->notes.born = scene.tick;
        inherit_notes(sources.of(made.id).notes, made.fragment_count, island->notes);
        recount_rubble(scene, body, *island);
    }
    for (const Island& changed : outcome.islands.changed) {
        RigidBody* island = body.rigid.find(changed.id);
        if (island == nullptr) continue;
        if (!island->is_rubble()) island->notes.born = scene.tick;
        recount_rubble(scene, body, *island);
    }
}

bool is_crumb(const SceneData& scene, const BodyData& body, const Island& island) {
    constexpr Index max_crumb_fragments = 16;
    if (island.fragment_count > max_crumb_fragments) return false;
    Aabb box;
    body.islands.for_each_member(static_cast<Index>(island.id), [&](Index id) { box.add(body.batches.box_of(id)); });
    return box.diagonal() < scene.options.rubble.crumb_size;
}

/// Those that are loose and were just cut off something. What the game added whole stays, however small.
std::vector<IslandId> find_crumbs(const SceneData& scene, const SceneBody& body, const Outcome& outcome) {
    std::vector<IslandId> crumbs;
    for (const Island& island : outcome.islands.created) {
        if (!island.anchored && is_crumb(scene, body.data(), island)) crumbs.push_back(island.id);
    }
    return crumbs;
}

void send_edit(SceneData& scene, SceneBody& body, const Outcome& outcome) {
    // What comes off a character keeps its pose, so a peer needs that first.
    for (const IslandId id : outcome.detached) {
        if (id == IslandId{0} || body.body.island(id)->parent == IslandId{0}) send_pose(scene, body, id);
    }
    scene.stream.write(EditBytesRecord{body.terms.id, outcome.edit.bytes});
}

}  // namespace

void commit(SceneData& scene, SceneBody& body, const Cause& cause) {
    if (body.data().edit_count == body.followed_edits) return;
    const ProfileScope profiled(scene.options.profiler, "sunder.follow");
    const bool has_given_way = body.data().scratch.edit.kind == EditKind::settle;
    const std::vector<IslandId> freed = has_given_way ? scene.outcome.detached : std::vector<IslandId>();
    const std::vector<Island> made = scene.shares.empty() ? std::vector<Island>() : scene.outcome.islands.created;
    std::vector<IslandId> crumbs = find_crumbs(scene, body, scene.outcome);
    for (; cause.is_the_games && !crumbs.empty(); crumbs.pop_back()) {
        scene.crumbling.push_back({body.terms.id, crumbs.back()});
    }
    std::vector<Outcome>& group = scene.outcome_group;
    group.resize(1 + crumbs.size());
    std::swap(group[0], scene.outcome);

    const Outcome& outcome = group[0];
    send_edit(scene, body, outcome);
    add_events_of(scene, body, outcome, cause.tag);
    if (!cause.is_settling) note_damage(scene, body, outcome);
    for (std::size_t i = 0; i < crumbs.size(); ++i) {
        add_crumbled(scene, body, crumbs[i], cause.tag);
        [[maybe_unused]] const Status released = body.body.release(crumbs[i], group[1 + i]);
        assert(released);
        send_edit(scene, body, group[1 + i]);
    }
    for (const Outcome& each : group) {
        scene.marks.follow(static_cast<Index>(body.terms.id), each);
    }
    follow_outcomes(scene, body, group, cause);
    pass_shares_on(scene, body, made);
    start_collapse(scene, body, freed);
}

void follow_outcomes(SceneData& scene, SceneBody& body, std::span<Outcome> outcomes, const Cause& cause) {
    Sources sources(body);
    std::vector<IslandMotion> befores;
    for (const Outcome& outcome : outcomes) {
        befores.push_back(sources.of(source_of(outcome)).motion);
        sources.add(outcome);
    }
    const std::vector<Throw> throws(outcomes.size(), cause.thrown);
    [[maybe_unused]] const Status followed = body.rigid.follow(body.body, outcomes, throws);
    assert(followed);
    body.followed_edits = body.data().edit_count;
    if (body.body.island_count() == 0 && !scene.is_peer) scene.emptied.push_back(body.terms.id);

    const auto number = static_cast<Index>(body.terms.id);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        update_notes(scene, body, outcomes[i], sources);
        scene.work += work_of(outcomes[i]);
        scene.drawing.note_changes(scene, body, outcomes[i].batches);
        scene.blood.follow(number, outcomes[i]);
        SceneOutcome& told = scene.news.add_outcome();
        told.before = befores[i];
        told.tag = cause.tag;
        std::swap(told.outcome, outcomes[i]);
    }
}

void release_island(SceneData& scene, SceneBody& body, IslandId island) {
    [[maybe_unused]] const Status released = body.body.release(island, scene.outcome);
    assert(released);
    commit(scene, body);
}

std::optional<Shot> shot_of(const Body& body, const MarkRecord& mark) {
    const BodyData& data = BodyData::of(body);
    if (!check(data, mark.entry.fragment)) return std::nullopt;
    const IslandId island{data.islands.of(static_cast<Index>(mark.entry.fragment))};
    const bool has_exit = mark.exit && check(data, mark.exit->fragment);
    return Shot{.entry = mark.entry,
                .exit = has_exit ? mark.exit : std::nullopt,
                .radius = mark.radius,
                .body = static_cast<Index>(mark.body),
                .island = island,
                .pose = *body.pose_of(island)};
}

}  // namespace sunder::detail
