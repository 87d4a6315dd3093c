// What each type of handle stands for.
#pragma once

#include "handles.hpp"
#include "held_ejecta.hpp"
#include "records.hpp"
#include "reused_list.hpp"
#include "services.hpp"

#include <array>
#include <optional>

namespace sunder::c {

template <>
struct Object<sunder_bytes> {
    static constexpr std::string_view noun = "bytes";
    Edit edit{};  ///< Whatever the bytes are.
};

template <>
struct Object<sunder_progress> {
    static constexpr std::string_view noun = "progress";
    Progress progress{};
};

template <>
struct Object<sunder_mesh> {
    static constexpr std::string_view noun = "mesh";
    Mesh mesh{};
    // What `sunder_mesh_data` points to.
    std::vector<const sunder_vec2*> uv_sets{};
    std::vector<const sunder_vec4*> color_sets{};
};

template <>
struct Object<sunder_hulls> {
    static constexpr std::string_view noun = "hulls";
    std::vector<Hull> hulls{};
};

template <>
struct Object<sunder_modes> {
    static constexpr std::string_view noun = "modes";
    Modes modes{};
};

template <>
struct Object<sunder_asset> {
    static constexpr std::string_view noun = "asset";
    std::vector<Memory> memories;  ///< Of its bake, of its modes, and of an assembly's modules.
    Asset asset;
};

template <>
struct Object<sunder_outcome> {
    static constexpr std::string_view noun = "outcome";
    Outcome outcome{};
    std::shared_ptr<HeldEjecta> ejecta{};  ///< Taken out of `outcome`. It is null if there are none.

    /// Call it when `outcome` has been filled. `memories` include those of the asset that was changed.
    void hold_ejecta(std::span<const Memory> memories) {
        ejecta = nullptr;
        if (Ejecta taken = std::move(outcome.ejecta); !taken.empty()) {
            ejecta = std::make_shared<HeldEjecta>(std::move(taken), memories);
        }
    }
};

template <>
struct Object<sunder_scene> {
    static constexpr std::string_view noun = "scene";
    std::vector<Memory> asset_memories;  ///< Of every asset that it has ever been given.
    Memory memory;
    std::array<Memory, 2> effect_memories;  ///< Of its blood and its marks.
    Scene scene;
    // The report of a step passes through these.
    std::vector<IslandMotion> motions{};
    std::vector<Contact> contacts{};
    ReusedList<BodyId> bodies{};

    const Body& body(BodyId id) const {
        const Body* const found = scene.body(id);
        if (found == nullptr) fail(scene.tag_of(id).error());
        return *found;
    }
};

// A body, blood or decals may be borrowed from a scene. Such an object has only the scene's handle, which it looks up
// at each use, so it cannot dangle.

template <>
struct Object<sunder_body> {
    static constexpr std::string_view noun = "body";
    std::vector<Memory> own_asset_memories{};  ///< Held only so that they outlive the body, which keeps its asset.
    Memory own_memory{};
    std::optional<Body> own{};
    const sunder_scene* lender = nullptr;
    BodyId id = BodyId::none;
    // Const calls write to nothing else here, so any threads may make them at once.
    ReusedList<Island> islands{};
    ReusedList<FragmentId> fragments{};
    ReusedList<BatchId> batches{};
    ReusedList<LiveBond> bonds{};
    ReusedList<Reached> reached{};
    ReusedList<Load> loads{};

    const Body& body() const { return own ? *own : object_of(lender).body(id); }
    Body& body_to_change() {
        if (!own) fail(SUNDER_INVALID_HANDLE, "the body handle is borrowed, and only its scene may change it");
        return *own;
    }
    const std::vector<Memory>& asset_memories() const {
        return own ? own_asset_memories : object_of(lender).asset_memories;
    }
    const Memory& memory() const { return own ? own_memory : object_of(lender).memory; }
};

template <>
struct Object<sunder_pools> {
    static constexpr std::string_view noun = "pools";
    Memory memory;
    Pools pools;
};

template <>
struct Object<sunder_blood> {
    static constexpr std::string_view noun = "blood";
    Memory memory{};
    std::optional<Blood> own{};
    const sunder_scene* lender = nullptr;
    std::vector<OpenWound> wounds{};

    Blood& blood() { return own ? *own : object_of(lender).scene.blood(); }
};

template <>
struct Object<sunder_ribbons> {
    static constexpr std::string_view noun = "ribbons";
    Memory memory;
    Ribbons ribbons;
    std::vector<RibbonVertex> vertices{};
};

template <>
struct Object<sunder_decals> {
    static constexpr std::string_view noun = "decals";
    Memory memory{};
    std::optional<Decals> own{};
    const sunder_scene* lender = nullptr;

    Decals& decals() { return own ? *own : object_of(lender).scene.marks(); }
};

/// Fills a list of hulls with one, through a call that may fail and then leaves the list as it was.
template <class Build>
void fill_one_hull(sunder_hulls* out, const Build& build) {
    std::vector<Hull>& hulls = object_of(out).hulls;
    Hull fresh;
    check(build(hulls.empty() ? fresh : hulls.front()));
    hulls.resize(1, fresh);
}

}  // namespace sunder::c
