// The private state of `Decals`.
#pragma once

#include <sunder/decals.hpp>

#include "base/guarded_memory.hpp"
#include "decal/mark_shape.hpp"
#include "decal/seen_shots.hpp"

#include <cassert>

namespace sunder::detail {

inline constexpr std::uint32_t max_mark_slots = 65'536;
inline constexpr std::uint32_t max_mark_triangles = 1024;

struct Mark {
    bool is_on(std::uint64_t some_body) const { return holder.island != IslandId::none && body == some_body; }

    MarkShape shape;  ///< In the rest frame. It has no corners in a slot that is free.
    double time = 0;
    Vec3 at;
    std::uint64_t body = 0;
    Holder holder;
    Matrix rest_to_world = identity_matrix;

    Joints joints{};
    Vec4 weights{};
    Matrix skinning = identity_matrix;  ///< From the rest frame to posed space, before `rest_to_world`.
};

struct DecalData {
    explicit DecalData(const DecalOptions& its_options);

    static DecalData& of(Decals& decals) { return *decals.data_; }
    static const DecalData& of(const Decals& decals) { return *decals.data_; }

    std::size_t slot_corners() const { return std::size_t{options.mark_triangles} * 3; }
    std::span<MarkCorner> corners_of(std::size_t slot) {
        assert(slot <= marks.size());
        return std::span(corners).subspan(slot * slot_corners(), slot_corners());
    }

    /// 1 for a fresh mark, and 0 for one that does not show.
    float strength_of(const Mark& mark) const;
    /// Whether it shows now or may show later. Before the first frame the clock may still go back.
    bool is_live(const Mark& mark) const {
        return mark.shape.corner_count > 0 && (!round || time - mark.time < options.fade);
    }

    bool add_mark(const Shot& shot, const Hit& face, std::uint32_t seed);
    /// Takes out of a mark what the outcome's bores took from under it. Its holder must be the one from before.
    void subtract_cavities(const Outcome& outcome, std::size_t slot);

    DecalOptions options;
    double time = 0;
    std::optional<std::uint32_t> round;    ///< Empty until the first frame.
    std::optional<double> last_round_end;  ///< Shots up to then are from an earlier round.
    SeenShots seen;

    std::size_t oldest = 0;  ///< The slot that the next mark takes.
    GuardedMemory memory;
    Array<Mark> marks;
    Array<MarkCorner> corners;  ///< An equal run of corners for each slot, and one spare run.
    MarkMesh mesh;              ///< Working memory.
    Array<DecalVertex> vertices;
};

}  // namespace sunder::detail
