// What attacks did, in figures. The scene may take several steps over one, and gives an outcome for each island.
#pragma once

#include "script/player.hpp"

#include <sunder/scene_changes.hpp>

#include <map>
#include <optional>
#include <vector>

namespace sunder::app::view {

/// What a blow, a cut or a harm did.
struct Struck {
    script::EventReport report;
    std::uint32_t loosened = 0;  ///< Islands.
    std::uint32_t plugs = 0;

    void count_pieces(const Outcome& outcome);
};

class AttackReports {
public:
    /// Starts a report, such as that of a shotgun. `kind` must outlive it.
    void start(std::string_view kind);
    /// The `AttackOptions::tag` for one more attack in that report, such as a pellet.
    std::uint64_t tag_for(const Harm& harm);

    /// It needs the changes of every step.
    void follow(const SceneChanges& changes);
    /// All the reports, once nothing waits in the scene. Of several bullets, each has the most depth and the most
    /// energy left.
    std::vector<Struck> take_finished(const SceneChanges& changes);

private:
    struct Tagged {
        std::size_t report = 0;
        std::optional<Bullet> bullet{};  ///< With the energy that it has left.
        float depth = 0;
    };

    std::vector<Struck> reports_;
    std::map<std::uint64_t, Tagged> tagged_;
    std::uint64_t last_tag_ = 0;
};

}  // namespace sunder::app::view
