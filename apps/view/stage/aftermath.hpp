// What hits leave on the stage besides rubble: blood, seep, ribbons, mist and dust.
#pragma once

#include "view/stage/actor.hpp"
#include "view/stage/piece.hpp"

#include <sunder/blood.hpp>
#include <sunder/ribbons.hpp>

#include <vector>

namespace sunder::app::view {

class Aftermath {
public:
    /// `with_clouds` is for things as large as buildings.
    Aftermath(const BloodOptions& options, bool with_ribbons, bool with_clouds);

    /// After the actor has taken the outcome. `number` is its place among the actors.
    void follow(std::size_t number, const Actor& actor, const Outcome& outcome, std::uint32_t tick);
    /// A puff of dust from a point of the stage.
    void raise_dust(vec3 at, vec3 normal, float radius, vec3 color, std::uint32_t tick);
    void raise_fireball(vec3 at, float radius, std::uint32_t tick);
    void step(std::span<const std::unique_ptr<Actor>> actors, std::uint32_t tick);

    const BloodOptions& options() const { return options_; }
    Blood& blood() { return blood_; }
    const Blood& blood() const { return blood_; }
    const Ribbons& ribbons() const { return ribbons_; }

    /// Sprays and spurts, then seep, mist and dust.
    std::vector<Particles> particles() const;

private:
    struct Trail {
        std::size_t actor = 0;
        IslandId island = IslandId::none;
        RibbonId ribbon = RibbonId::none;
    };

    void start_ribbons(std::size_t number, const Actor& actor, const Outcome& outcome);
    void move_ribbons(std::span<const std::unique_ptr<Actor>> actors);
    void raise_haze(const Actor& actor, const Channel& channel, std::uint32_t tick);
    void raise_haze(const Actor& actor, std::span<const LiveBond> broken, std::uint32_t tick);
    void raise_cloud(const Actor& actor, std::span<const LiveBond> broken, std::uint32_t tick);
    void sift_dust(const Actor& actor, std::span<const BondStress> strained, std::uint32_t tick);
    void seep(std::uint32_t tick);

    BloodOptions options_;
    bool with_ribbons_;
    bool with_clouds_;
    Blood blood_;
    Ribbons ribbons_;
    std::vector<Trail> trails_;
    std::vector<Particles> extras_;  ///< Those that `blood_` does not list.
    std::vector<Stain> landings_;
};

}  // namespace sunder::app::view
