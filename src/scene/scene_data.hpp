// What a `Scene` hides.
#pragma once

#include <sunder/scene.hpp>

#include "body/resolve/crush.hpp"
#include "scene/attack.hpp"
#include "scene/crash.hpp"
#include "scene/drawing.hpp"
#include "scene/news.hpp"
#include "scene/rigid_world.hpp"
#include "scene/scene_assets.hpp"
#include "scene/stream.hpp"

#include <deque>
#include <map>
#include <memory>
#include <set>

namespace sunder::detail {

/// What a body was added with, which peers and saves keep.
struct BodyTerms {
    BodyId id = BodyId::none;
    Index asset = 0;
    bool is_held = false;
    std::uint64_t tag = 0;
};

/// When a body's structures are to be solved. Wear comes after all other damage.
struct SettleTurn {
    bool is_wear = false;
    std::uint64_t tick = 0;

    friend auto operator<=>(const SettleTurn&, const SettleTurn&) = default;
};

struct BodySettling {
    std::optional<SettleTurn> turn;
    bool is_under_way = false;
    std::optional<SettleTurn> next_turn;  ///< For damage that has come while it was.
    std::uint64_t work = 0;               ///< What the solve has taken so far.
    std::uint64_t last_work = 0;          ///< About what one takes.
    Vec3 gravity{};                       ///< In the rest frame, as the last solve had it.
    bool creaks = false;                  ///< The last one found a bond near its limit.
};

/// A body, with a rigid body for each of its islands.
struct SceneBody {
    SceneBody(RigidWorld& world, const BodyTerms& its_terms, SceneAsset& its_asset, Body its_body)
        : terms(its_terms),
          asset(its_asset),
          body(std::move(its_body)),
          engine{world, terms.id},
          rigid(engine, terms.is_held, rigid::BadMass::replaced) {}

    const BodyData& data() const { return BodyData::of(body); }
    /// Null once it is gone.
    RigidBody* standing() const { return rigid.find(IslandId{0}); }

    BodyTerms terms;
    SceneAsset& asset;
    Body body;
    SceneEngine engine;
    rigid::Islands<SceneEngine> rigid;
    double whole_mass = 0;     ///< When it was intact.
    Index followed_edits = 0;  ///< The body's count of edits, as far as the scene has followed them.

    BodySettling settling;
    std::vector<Load> loads;

    /// The message that has its standing island's pose. Between two messages, a peer may give it another.
    std::optional<std::uint64_t> pose_message;
    bool is_pose_followed = true;   ///< Its shapes have that pose.
    bool waits_for_pose = false;    ///< It is in `SceneData::posed`.
    std::uint64_t reviewed_at = 0;  ///< The last tick in which its passing pairs were looked at.
};

/// One of the game's own bodies that lies on an island.
struct RestingProp {
    std::uint64_t id = 0;
    float mass = 0;
    Support support;
};

struct SceneData {
    explicit SceneData(const SceneOptions& its_options);

    // Null if there is none.
    SceneBody* find(BodyId id) const;
    RigidBody* find(SceneIsland id) const;
    /// Says whether the id names a body and, if not, whether it ever did.
    Status check(BodyId id) const;
    Status check(SceneIsland id) const;

    /// The whole ticks in so many seconds, and at least one.
    std::uint64_t ticks_in(double seconds) const;
    /// The velocity that gravity adds.
    Vec3 fall_in_a_tick() const { return options.gravity / static_cast<float>(options.tick_rate); }
    std::uint64_t work_left() const { return options.work - std::min(work, options.work); }
    bool has_room_for(std::uint64_t job) const { return job <= work_left(); }

    SceneOptions options;  ///< In range.
    Vec3 up;               ///< A unit vector.
    std::uint64_t tick = 0;
    /// The steps that blood and marks have had. It is `tick`, but on a peer, whose tick follows its messages.
    std::uint64_t clock = 0;
    std::uint64_t work = 0;  ///< Since the last step ended.
    bool is_peer = false;

    RigidWorld world;  // It outlives the bodies, as the assets do.
    std::map<Index, SceneAsset> assets;
    std::map<BodyId, std::unique_ptr<SceneBody>> bodies;
    Index next_asset = 0;
    Index next_body = 0;
    float lowest_height = Aabb::far;  ///< Of any place where a body was added.
    std::vector<Vec3> viewers;

    // What waits.
    std::deque<WaitingAttack> attacks;  ///< In world space.
    std::deque<WaitingAttack> shares;   ///< Each is for one island.
    std::vector<Crash> crashes;         ///< The next is first.
    std::set<std::pair<SettleTurn, BodyId>> unsettled;
    std::deque<BodyId> posed;  ///< Those whose shapes are behind their poses.
    std::vector<BodyId> emptied;
    std::vector<SceneIsland> crumbling;  ///< Crumbs, and chips that were crushed, which go at the end of the step.

    /// Pairs in which one has broken through the other, each with the tick at which it ends.
    std::vector<std::pair<RigidWorld::Pair, std::uint64_t>> passes;
    std::vector<RestingProp> resting_props;
    bool have_supports_changed = false;
    std::set<BodyId> loaded;  ///< Those that have loads.
    /// The slots of the held islands that the game moved before the last step or, on a peer, of those that it carries
    /// on.
    std::vector<Index> moving;

    Blood blood;
    Decals marks;
    Stream stream;
    Drawing drawing;
    News news;
    SceneChanges changes;

    // Kept for their memory.
    Outcome outcome;  ///< Of the change in hand.
    std::vector<Outcome> outcome_group;
    EditRecord edit{std::pmr::get_default_resource()};
    Crushed crushed;
    std::vector<std::pair<std::uint64_t, IslandId>> holders;  ///< Of wounds or marks.
};

}  // namespace sunder::detail
