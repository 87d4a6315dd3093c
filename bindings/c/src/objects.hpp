// What each type of handle stands for.
#pragma once

#include "handles.hpp"
#include "held_ejecta.hpp"
#include "records.hpp"
#include "reused_list.hpp"
#include "services.hpp"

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
};

template <>
struct Object<sunder_body> {
    static constexpr std::string_view noun = "body";
    std::vector<Memory> asset_memories;  ///< Held only so that they outlive the body, which keeps its asset.
    Memory memory;
    Body body;
    // Const calls write to nothing else here, so any threads may make them at once.
    ReusedList<Island> islands{};
    ReusedList<FragmentId> fragments{};
    ReusedList<BatchId> batches{};
    ReusedList<LiveBond> bonds{};
    ReusedList<Reached> reached{};
    ReusedList<Load> loads{};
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
    Memory memory;
    Blood blood;
    std::vector<OpenWound> wounds{};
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
    Memory memory;
    Decals decals;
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
