// The whole shot, as a game meets it: the ray, the cut, the colliders, and the changed batches ready to upload.
#pragma once

#include "bench/engines.hpp"

#include <map>
#include <span>
#include <vector>

namespace sunder::bench {

/// A body, with its rigid bodies and what is drawn of it.
class Target {
public:
    /// It makes the rigid bodies and every batch's mesh.
    Target(Body body, std::unique_ptr<Physics> physics);

    /// Casts a ray for each bore, and cuts them as one call. Returns the time in milliseconds.
    double shoot(std::span<const Bore> bores);
    double shoot(const Bore& bore) { return shoot({&bore, 1}); }
    /// The same for harm in joules. A game casts a ray for a bullet too, to find the body.
    double shoot(const Harm& harm);
    /// Strikes the standing island, and returns how many islands that frees.
    std::size_t strike(const Blow& blow);

    Body& body() { return body_; }
    std::size_t triangle_count() const;
    /// Throws unless the batches that it has followed are the body's.
    void check() const;

private:
    struct Drawn {
        std::uint64_t key = 0;
        std::size_t triangle_count = 0;
    };

    void draw(std::span<const BatchId> batches);
    void follow();

    Body body_;
    std::unique_ptr<Physics> physics_;
    Outcome outcome_;
    Mesh mesh_;
    std::map<BatchId, Drawn> drawn_;
};

}  // namespace sunder::bench
