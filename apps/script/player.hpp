// Plays a script on a body, one event at a time. It has no clock: the caller says which tick it is, or just goes on.
#pragma once

#include "script/digest.hpp"
#include "script/script.hpp"

#include <sunder/asset.hpp>
#include <sunder/body.hpp>
#include <sunder/outcome.hpp>
#include <sunder/plug.hpp>
#include <sunder/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace sunder::script {

/// What one event did, in figures.
struct EventReport {
    std::uint32_t tick = 0;
    std::string_view kind{};
    std::uint32_t reached = 0;
    std::uint32_t gave_way = 0;
    std::uint32_t detached = 0;          ///< Fragments that left the standing body.
    std::uint32_t detached_islands = 0;  ///< The islands that those make up.
    double detached_mass = 0;
    std::uint32_t fragments = 0;  ///< In all, plugs aside.
    std::uint32_t islands = 0;
    double removed = 0;     ///< The volume of all plugs so far, the bake's included.
    double ms = 0;          ///< Spent in the body.
    std::string refused{};  ///< Why a cut or a harm was over the budget; empty if it was not.

    std::optional<float> energy_left{};     ///< A bullet's, behind the last island.
    std::optional<float> depth{};           ///< The length of matter that a bullet went through.
    std::optional<float> energy_spent{};    ///< By an explosion or a collision. It is no more than the event's energy.
    std::optional<std::uint32_t> solves{};  ///< That settling took.
};

/// Events act on the standing body: `Body::standing`, and every other island that is anchored.
class Player {
public:
    /// `asset` is the script's model, baked as it asks, with the `modes_wanted`, and `rig` is that model's.
    /// One that the script bakes as a character starts in its default pose.
    Player(const Asset& asset, Script script, std::shared_ptr<const io::Rig> rig = {});

    bool finished() const { return next_ == script_.events.size(); }
    /// Whether an event of this tick or an earlier one is still to be played.
    bool is_due(std::uint32_t tick) const { return !finished() && script_.events[next_].tick <= tick; }

    /// There must be one.
    const Event& next_event() const { return script_.events.at(next_); }
    /// Leaves out the events before this tick that have not been played.
    void skip_to(std::uint32_t tick);

    /// Plays the next event, of which there must be one. An error names the event, and ends the player's use.
    Result<EventReport> play_next();
    /// Plays an event that is not the script's, such as a person's own shot. With an island it acts on that alone,
    /// whatever the script's scope.
    Result<EventReport> play(const Event& event, std::optional<IslandId> island = {});
    /// Each counts as an event. The first is for the island that the body started as, and the second is a twin's edit.
    Status anchor(const Anchor& anchor);
    Status apply(const Edit& edit);
    /// Goes on with a later state of its body, such as a clone of one in a scene. What that has had in the meantime is
    /// not among the `edits` or the plugs.
    void resume(Body body);

    /// Poses the standing body, so that later events are in posed space. It is no event, and leaves the outcomes.
    Status pose(std::span<const Matrix> joints);
    Status pose(const Posing& posing);

    /// The last event's, in the order applied: one for each island that it acted on. They live until the next event.
    std::span<const Outcome> outcomes() const { return {outcomes_.data(), outcome_count_}; }

    const Script& script() const { return script_; }
    const Body& body() const { return *body_; }
    const std::set<IslandId>& standing() const { return standing_; }
    /// Null if nothing moves the model.
    const io::Rig* rig() const { return rig_.get(); }
    /// All that the body has had. The player makes no plugs: a twin that applies these gives them, at rest.
    std::span<const Edit> edits() const { return edits_; }
    /// Whether the bake or any bore so far took anything out.
    bool has_plugs() const { return has_plugs_; }
    double removed() const { return removed_; }

    /// Of the body, the plugs' summaries, and the edits that made those.
    std::uint64_t digest() const;

private:
    Status act(const Blow& blow, std::optional<IslandId> only, EventReport& report);
    Status act(const Cut& one, std::optional<IslandId> only, EventReport& report);
    Status act(const std::vector<Bore>& bores, std::optional<IslandId> only, EventReport& report);
    Status act(const Snapshot& snapshot, std::optional<IslandId> only, EventReport& report);
    Status act(const Posing& posing, std::optional<IslandId> only, EventReport& report);
    Status act(const Harm& any, std::optional<IslandId> only, EventReport& report);
    Status act(const Settling& settling, std::optional<IslandId> only, EventReport& report);
    Status harm(Bullet bullet, const std::set<IslandId>& islands, EventReport& report);
    Status harm(const Explosion& explosion, const std::set<IslandId>& islands, EventReport& report);
    Status harm(const Collision& collision, const std::set<IslandId>& islands, EventReport& report);
    /// Gives each island the whole of an explosion or a collision.
    template <class Shock>
    Status shock(Shock shock, const std::set<IslandId>& islands, EventReport& report);
    /// For a cut, or a list of bores.
    template <class Cuts>
    Status cut(const Cuts& cuts, std::optional<IslandId> only, EventReport& report);
    /// For a change that was to fill the spare outcome. One that was over the budget is no error, and has no outcome.
    Status keep_outcome(Status change, EventReport& report);
    /// For a change that has just filled the first outcome.
    Status tally_alone(Status change);

    Outcome& spare_outcome();
    void tally(const Outcome& outcome, EventReport& report);
    void count_plug(const PlugSummary& plug);

    Asset asset_;
    Script script_;
    std::shared_ptr<const io::Rig> rig_;
    std::vector<Matrix> joints_;  ///< Kept for its memory.
    std::size_t next_ = 0;
    std::optional<Body> body_;  ///< Empty only while a snapshot is restored.
    std::set<IslandId> standing_;

    std::vector<Outcome> outcomes_;  ///< Those past `outcome_count_` are kept for their memory.
    std::size_t outcome_count_ = 0;
    std::vector<Edit> edits_;
    bool has_plugs_ = false;
    Digest plug_digest_;
    double removed_ = 0;
};

}  // namespace sunder::script
