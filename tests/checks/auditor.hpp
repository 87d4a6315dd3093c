// Audits a bake, and then each change to a body of it, at a cost in step with the change.
#pragma once

#include "checks/body_checks.hpp"
#include "checks/drawing.hpp"

#include <map>
#include <span>

namespace sunder::test {

/// Each call throws at the first broken promise: a fragment or plug that is open, massless or outside its collider,
/// skin or volume that is lost or gained, islands that are not those of a flood fill, or a batch that changed unnamed.
class Auditor {
public:
    /// The body is new, and its asset was baked from these parts and options.
    Auditor(const Body& body, std::span<const Part> parts, const BakeOptions& options);

    /// Takes every outcome of the body, in order.
    void follow(const Body& body, const Outcome& outcome);

private:
    struct Amounts {
        void add(const Amounts& other);

        double stated_volume = 0;
        double drawn_volume = 0;
        double skin_area = 0;
        double drawn_area = 0;
        double perimeter = 0;  ///< Of all drawn triangles. It bounds what rounding can do to their area.
    };

    Amounts audit_piece(const Body& body, const Mesh& mesh, const Hull& collider, const MassProperties& mass) const;
    Amounts audit_fragment(const Body& body, FragmentId id);
    Amounts audit_plugs(const Body& body, std::span<const Plug> plugs) const;
    void compare(const Amounts& before, const Amounts& after, bool are_drawn_plain) const;
    void compare_with_source(const Asset& asset, std::span<const Part> parts, const Amounts& baked) const;

    std::uint32_t collider_points_;
    bool fragments_are_plain_;  ///< No look option changes their drawn volume or area.
    bool plugs_are_plain_;
    double rounding_;   ///< How far a drawn point may be from where it belongs.
    double dust_area_;  ///< The most skin of a chip with no volume, which a cut may drop.

    Mirror mirror_;
    Drawing drawing_;
    std::map<FragmentId, Amounts> fragments_;
    Mesh mesh_;
    Hull collider_;
};

}  // namespace sunder::test
