#include "objects.hpp"
#include "picking.hpp"

namespace sunder::c {
namespace {

sunder_outcome_data data_of(const Outcome& outcome) {
    return {.size = 0,
            .reached = outcome.reached,
            .gave_way = outcome.gave_way,
            .wall_area = outcome.wall_area,
            .detached_count = count_of(outcome.detached.size()),
            .edit_size = count_of(outcome.edit.bytes.size()),
            .detached = first_of<sunder_island_id>(outcome.detached),
            .edit = first_of<std::uint8_t>(outcome.edit.bytes),
            .channel_count = count_of(outcome.channels.size()),
            .padding = 0,
            .energy_spent = outcome.energy_spent,
            .energy_left = outcome.energy_left,
            .depth = outcome.depth,
            .padding2 = 0,
            .is_settled = to<sunder_bool>(outcome.is_settled),
            .solves = outcome.solves,
            .work = outcome.work};
}

std::span<const PlugSummary> summaries_of(const sunder_outcome* outcome) {
    const std::shared_ptr<HeldEjecta>& ejecta = object_of(outcome).ejecta;
    return ejecta != nullptr ? ejecta->summaries() : std::span<const PlugSummary>();
}

std::span<const Plug> plugs_of(const sunder_outcome* outcome) {
    const std::shared_ptr<HeldEjecta>& ejecta = object_of(outcome).ejecta;
    return ejecta != nullptr ? ejecta->plugs() : std::span<const Plug>();
}

}  // namespace
}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_outcome_create(sunder_outcome** out) {
    return create_empty(out);
}

sunder_status sunder_outcome_destroy(sunder_outcome* outcome) {
    return destroy(outcome);
}

sunder_status sunder_outcome_read(const sunder_outcome* outcome, sunder_outcome_data* out) {
    return guarded([&] { write_record(out, data_of(object_of(outcome).outcome)); });
}

sunder_status sunder_outcome_fragments(const sunder_outcome* outcome, sunder_change change, sunder_fragment_change* out,
                                       uint32_t capacity, uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(changes_of(object_of(outcome).outcome.fragments, change)); });
}

sunder_status sunder_outcome_bonds(const sunder_outcome* outcome, sunder_change change, sunder_bond_id* out,
                                   uint32_t capacity, uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(changes_of(object_of(outcome).outcome.bonds, change)); });
}

sunder_status sunder_outcome_islands(const sunder_outcome* outcome, sunder_change change, sunder_island* out,
                                     uint32_t capacity, uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(changes_of(object_of(outcome).outcome.islands, change)); });
}

sunder_status sunder_outcome_batches(const sunder_outcome* outcome, sunder_change change, sunder_batch_id* out,
                                     uint32_t capacity, uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(changes_of(object_of(outcome).outcome.batches, change)); });
}

sunder_status sunder_outcome_broken(const sunder_outcome* outcome, sunder_bond* out, uint32_t capacity,
                                    uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(outcome).outcome.broken); });
}

sunder_status sunder_outcome_channel(const sunder_outcome* outcome, uint32_t index, sunder_hit* entry, sunder_hit* exit,
                                     float* wall_area) {
    return guarded([&] {
        const auto& channel = item_at<Channel>(object_of(outcome).outcome.channels, index, "channel");
        if (entry != nullptr) write(entry, channel.entry.value_or(Hit{}));
        if (exit != nullptr) write(exit, channel.exit.value_or(Hit{}));
        set_if_wanted(wall_area, channel.wall_area);
    });
}

sunder_status sunder_outcome_openings(const sunder_outcome* outcome, sunder_hit* entry, sunder_hit* exit) {
    return guarded([&] {
        const Outcome& bored = object_of(outcome).outcome;
        write(entry, bored.entry.value_or(Hit{}));
        write(exit, bored.exit.value_or(Hit{}));
    });
}

sunder_status sunder_outcome_passages(const sunder_outcome* outcome, sunder_passage* out, uint32_t capacity,
                                      uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(outcome).outcome.passages); });
}

sunder_status sunder_outcome_passage(const sunder_outcome* outcome, uint32_t index, sunder_hit* entry, sunder_hit* exit,
                                     sunder_material* material) {
    return guarded([&] {
        const auto& passage = item_at<Passage>(object_of(outcome).outcome.passages, index, "passage");
        if (entry != nullptr) write(entry, passage.entry);
        if (exit != nullptr) write(exit, passage.exit.value_or(Hit{}));
        if (material != nullptr) write(material, passage.entry.material);
    });
}

sunder_status sunder_outcome_thrown(const sunder_outcome* outcome, sunder_thrown* out, uint32_t capacity,
                                    uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(outcome).outcome.thrown); });
}

sunder_status sunder_outcome_strained(const sunder_outcome* outcome, sunder_bond_stress* out, uint32_t capacity,
                                      uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(outcome).outcome.strained); });
}

sunder_status sunder_outcome_plug_summaries(const sunder_outcome* outcome, sunder_plug* out, uint32_t capacity,
                                            uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(summaries_of(outcome)); });
}

sunder_status sunder_outcome_summary_material(const sunder_outcome* outcome, uint32_t index, sunder_material* out) {
    return guarded([&] { write(out, item_at(summaries_of(outcome), index, "summary").material); });
}

sunder_status sunder_outcome_share_ejecta(const sunder_outcome* outcome, sunder_outcome* out) {
    return guarded([&] { object_of(out) = {.ejecta = object_of(outcome).ejecta}; });
}

sunder_status sunder_outcome_ejecta(const sunder_outcome* outcome, sunder_plug* out, uint32_t capacity,
                                    uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(plugs_of(outcome)); });
}

sunder_status sunder_outcome_plug(const sunder_outcome* outcome, uint32_t index, sunder_mesh* mesh, sunder_hulls* cell,
                                  sunder_material* material) {
    return guarded([&] {
        const Plug& plug = item_at(plugs_of(outcome), index, "plug");
        if (mesh != nullptr) object_of(mesh).mesh = plug.mesh;
        if (cell != nullptr) object_of(cell).hulls.assign(1, plug.cell);
        if (material != nullptr) write(material, plug.material);
    });
}

sunder_status sunder_wound_defaults(sunder_wound* out) {
    return guarded([&] { write(out, Wound{}); });
}

sunder_status sunder_outcome_wounds(const sunder_outcome* outcome, sunder_wound* out, uint32_t capacity,
                                    uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(outcome).outcome.wounds); });
}

sunder_status sunder_outcome_follow(const sunder_outcome* outcome, const sunder_vec3* point,
                                    sunder_fragment_id* fragment, sunder_island_id* island) {
    return guarded([&] {
        const Holder before{FragmentId{required(fragment, "fragment")}, IslandId{required(island, "island")}};
        const Holder after = follow(object_of(outcome).outcome, before, vec3_of(point, "point")).value_or(Holder{});
        *fragment = to<sunder_fragment_id>(after.fragment);
        *island = to<sunder_island_id>(after.island);
    });
}
