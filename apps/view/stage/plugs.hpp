// What bores and bullets throw out. One that bleeds stops dead where it lands and becomes a stain; the others lie
// there.
#pragma once

#include "view/stage/physics.hpp"
#include "view/stage/piece.hpp"

#include <sunder/blood.hpp>

#include <deque>

namespace sunder::app::view {

class Plugs {
public:
    /// Past this many, the oldest goes.
    static constexpr std::size_t most = 160;

    explicit Plugs(Physics& physics) : physics_(physics) {}

    /// `rest_to_world` is the scene's, for the island that it came out of.
    void launch(const Plug& plug, const Matrix& rest_to_world, const std::shared_ptr<const Look>& look, float speed);
    void land(Blood& blood, std::uint32_t tick);
    void add_pieces(std::vector<Piece>& pieces) const;

    std::size_t in_all() const { return launched_; }

private:
    struct Thrown {
        bullet::RigidHull rigid;
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const Look> look;
        float volume = 0;
        bool bleeds = false;
    };

    Physics& physics_;
    std::deque<Thrown> plugs_;
    std::size_t launched_ = 0;
};

}  // namespace sunder::app::view
