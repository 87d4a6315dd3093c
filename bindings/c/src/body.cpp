// Making a body, and changing it.
#include "harm.hpp"
#include "objects.hpp"
#include "stress.hpp"

namespace sunder::c {
namespace {

/// The whole of a call that changes a body. `apply` takes the body and the outcome, and returns the core's status.
template <class Apply>
sunder_status change_body(sunder_body* body, sunder_outcome* out, const Apply& apply) noexcept {
    return guarded([&] {
        Object<sunder_body>& changed = object_of(body);
        Object<sunder_outcome>& filled = object_of(out);
        const Status status = apply(changed.body_to_change(), filled.outcome);
        filled.hold_ejecta(changed.asset_memories());
        check(status);
    });
}

}  // namespace
}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_body_options_defaults(sunder_body_options* out) {
    return guarded([&] { write(out, BodyOptions{}); });
}

sunder_status sunder_body_create(const sunder_asset* asset, const sunder_body_options* options, sunder_body** out) {
    return create(out, [&] {
        const Object<sunder_asset>& source = object_of(asset);
        auto wanted = read_options<BodyOptions>(options);
        const Memory memory = memory_of(options != nullptr ? options->allocator : nullptr);
        wanted.memory = memory.get();
        return Object<sunder_body>{source.memories, memory, Body(source.asset, wanted)};
    });
}

sunder_status sunder_body_load(const void* save, uint32_t count, const sunder_allocator* allocator, sunder_body** out) {
    return create(out, [&] {
        const Memory memory = memory_of(allocator);
        Body body = value_of(Body::load(bytes_of(save, count, "save"), memory.get()));
        return Object<sunder_body>{{memory}, memory, std::move(body)};
    });
}

sunder_status sunder_body_restore(const sunder_asset* asset, const void* snapshot, uint32_t count,
                                  const sunder_allocator* allocator, sunder_body** out) {
    return create(out, [&] {
        const Object<sunder_asset>& source = object_of(asset);
        const Memory memory = memory_of(allocator);
        Body body = value_of(Body::restore(source.asset, bytes_of(snapshot, count, "snapshot"), memory.get()));
        return Object<sunder_body>{source.memories, memory, std::move(body)};
    });
}

sunder_status sunder_body_clone(const sunder_body* body, sunder_body** out) {
    return create(out, [&] {
        const Object<sunder_body>& source = object_of(body);
        return Object<sunder_body>{source.asset_memories(), source.memory(), source.body().clone()};
    });
}

sunder_status sunder_body_destroy(sunder_body* body) {
    return destroy(body);
}

sunder_status sunder_body_set_profiler(sunder_body* body, const sunder_profiler* profiler) {
    return guarded([&] { object_of(body).body_to_change().set_profiler(profiler_of(profiler)); });
}

sunder_status sunder_body_strike(sunder_body* body, sunder_island_id island, const sunder_blow* blow,
                                 const sunder_strike_options* options, sunder_outcome* out) {
    return change_body(body, out, [&](Body& changed, Outcome& outcome) {
        return changed.strike(IslandId{island}, blow_of(blow), outcome, strike_options_of(options));
    });
}

sunder_status sunder_body_cut(sunder_body* body, sunder_island_id island, const sunder_cut* cut,
                              const sunder_cut_options* options, sunder_outcome* out) {
    return change_body(body, out, [&](Body& changed, Outcome& outcome) {
        return changed.cut(IslandId{island}, cut_of(cut), outcome, read_options<CutOptions>(options));
    });
}

sunder_status sunder_body_cut_bores(sunder_body* body, sunder_island_id island, const sunder_cut* bores, uint32_t count,
                                    const sunder_cut_options* options, sunder_outcome* out) {
    return change_body(body, out, [&](Body& changed, Outcome& outcome) {
        return changed.cut(IslandId{island}, bores_of(bores, count), outcome, read_options<CutOptions>(options));
    });
}

sunder_status sunder_body_harm(sunder_body* body, sunder_island_id island, const sunder_harm* harm,
                               const sunder_cut_options* options, sunder_outcome* out) {
    return change_body(body, out, [&](Body& changed, Outcome& outcome) {
        return changed.harm(IslandId{island}, harm_of(harm), outcome, read_options<CutOptions>(options));
    });
}

sunder_status sunder_body_settle(sunder_body* body, const sunder_settle_options* options, sunder_outcome* out) {
    return change_body(body, out, [&](Body& changed, Outcome& outcome) {
        return object_of(body).loads.use(
            [&](std::vector<Load>& loads) { return changed.settle(outcome, settle_options_of(options, loads)); });
    });
}

sunder_status sunder_body_damage(sunder_body* body, const sunder_bond_damage* list, uint32_t count,
                                 const sunder_damage_options* options, sunder_outcome* out) {
    return change_body(body, out, [&](Body& changed, Outcome& outcome) {
        return changed.damage(read_all<BondDamage>(list, count, "list"), outcome, read_options<DamageOptions>(options));
    });
}

sunder_status sunder_body_refine(sunder_body* body, sunder_fragment_id fragment, sunder_outcome* out) {
    return change_body(body, out,
                       [&](Body& changed, Outcome& outcome) { return changed.refine(FragmentId{fragment}, outcome); });
}

sunder_status sunder_body_anchor(sunder_body* body, sunder_island_id island, const sunder_anchor* anchor,
                                 sunder_outcome* out) {
    return change_body(body, out, [&](Body& changed, Outcome& outcome) {
        return changed.anchor(IslandId{island}, read<Anchor>(anchor, "anchor"), outcome);
    });
}

sunder_status sunder_body_anchor_fragment(sunder_body* body, sunder_fragment_id fragment, sunder_outcome* out) {
    return change_body(body, out,
                       [&](Body& changed, Outcome& outcome) { return changed.anchor(FragmentId{fragment}, outcome); });
}

sunder_status sunder_body_unanchor(sunder_body* body, sunder_island_id island, sunder_outcome* out) {
    return change_body(body, out,
                       [&](Body& changed, Outcome& outcome) { return changed.unanchor(IslandId{island}, outcome); });
}

sunder_status sunder_body_release(sunder_body* body, sunder_island_id island, sunder_outcome* out) {
    return change_body(body, out,
                       [&](Body& changed, Outcome& outcome) { return changed.release(IslandId{island}, outcome); });
}

sunder_status sunder_body_pose(sunder_body* body, sunder_island_id island, const sunder_matrix* joints,
                               uint32_t count) {
    return guarded([&] {
        check(object_of(body).body_to_change().pose(IslandId{island}, span_of<Matrix>(joints, count, "joints")));
    });
}

sunder_status sunder_body_resolve_blow(const sunder_body* body, sunder_island_id island, const sunder_blow* blow,
                                       const sunder_strike_options* options, sunder_bytes* out) {
    return guarded([&] {
        check(object_of(body).body().resolve(IslandId{island}, blow_of(blow), object_of(out).edit,
                                             strike_options_of(options)));
    });
}

sunder_status sunder_body_resolve_cut(const sunder_body* body, sunder_island_id island, const sunder_cut* cut,
                                      const sunder_cut_options* options, sunder_bytes* out) {
    return guarded([&] {
        check(object_of(body).body().resolve(IslandId{island}, cut_of(cut), object_of(out).edit,
                                             read_options<CutOptions>(options)));
    });
}

sunder_status sunder_body_resolve_bores(const sunder_body* body, sunder_island_id island, const sunder_cut* bores,
                                        uint32_t count, const sunder_cut_options* options, sunder_bytes* out) {
    return guarded([&] {
        check(object_of(body).body().resolve(IslandId{island}, bores_of(bores, count), object_of(out).edit,
                                             read_options<CutOptions>(options)));
    });
}

sunder_status sunder_body_resolve_harm(const sunder_body* body, sunder_island_id island, const sunder_harm* harm,
                                       const sunder_cut_options* options, sunder_bytes* out) {
    return guarded([&] {
        check(object_of(body).body().resolve(IslandId{island}, harm_of(harm), object_of(out).edit,
                                             read_options<CutOptions>(options)));
    });
}

sunder_status sunder_body_apply(sunder_body* body, const void* edit, uint32_t count, sunder_outcome* out) {
    return change_body(body, out, [&](Body& changed, Outcome& outcome) {
        return changed.apply(bytes_of(edit, count, "edit"), outcome);
    });
}
