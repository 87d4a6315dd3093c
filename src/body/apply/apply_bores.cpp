#include "body/apply/apply_bores.hpp"

#include "body/apply/bounds.hpp"
#include "body/apply/channel.hpp"
#include "body/apply/ejecta.hpp"
#include "body/apply/replace.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

struct DrilledFragment {
    Index id = 0;
    Drilling drilling;
};

/// The fragments that the bores do not leave whole, ascending. This changes nothing, so the cut can still be refused.
Array<DrilledFragment> drill_fragments(const BodyData& body, std::span<const EditBore> bores, Memory* scratch) {
    const ProfileScope profiled(body.profiler, "sunder.carve");
    Array<std::pair<Index, Index>> crossings(scratch);
    for (Index bore = 0; bore < bores.size(); ++bore) {
        for (const Index id : bores[bore].fragments) {
            crossings.emplace_back(id, bore);
        }
    }
    std::sort(crossings.begin(), crossings.end());

    Array<DrilledFragment> drilled(scratch);
    Array<DrillBit> bits(scratch);
    // Bits point into this, so it must not grow.
    Array<Prism> prisms(scratch);
    prisms.reserve(bores.size());
    for (std::size_t i = 0; i < crossings.size(); ++i) {
        const auto [id, bore] = crossings[i];
        const Instance& instance = body.instance_of(id);
        bits.push_back({&prisms.emplace_back(instance.own_prism(bores[bore].prism)), bores[bore].splits, bore});
        if (i + 1 < crossings.size() && crossings[i + 1].first == id) continue;
        Drilling drilling = drill(body.fragments.piece(id), bits, instance.context(body.memory), scratch);
        if (!drilling.carving.is_whole()) drilled.push_back({id, std::move(drilling)});
        bits.clear();
        prisms.clear();
    }
    return drilled;
}

/// Fills in the outcome's ejecta and channels.
void throw_out(const BodyData& body, std::span<const EditBore> bores, std::span<const DrilledFragment> drilled,
               Outcome& out, Memory* scratch) {
    const ProfileScope profiled(body.profiler, "sunder.ejecta");
    out.channels.resize(static_cast<std::size_t>(std::ranges::count(bores, true, &EditBore::is_channel)));
    if (drilled.empty()) return;
    auto ejecta = std::make_shared<EjectaData>(body.asset);
    Array<Array<ChannelPlug>> plugs_of_bore(bores.size(), scratch);
    for (const auto& [id, drilling] : drilled) {
        for (const PlugGroup& group : drilling.groups) {
            ejecta->add(body, id, drilling, group, body.instance_of(id).own_prism(bores[group.bore].prism), scratch);
            for (Index i = group.first; i < group.first + group.count && !group.crumbled; ++i) {
                plugs_of_bore[group.bore].push_back({id, &drilling.carving.plugs.components[i].solid});
            }
        }
    }
    EjectaData::give(std::move(ejecta), out.ejecta);
    auto channel = out.channels.begin();
    for (std::size_t bore = 0; bore < bores.size(); ++bore) {
        if (bores[bore].is_channel) *channel++ = describe_channel(body, bores[bore], plugs_of_bore[bore], scratch);
    }
}

/// Tells decals what the bores have emptied. The fragments must not have been replaced yet.
void list_cavities(const BodyData& body, std::span<const EditBore> bores, std::span<const DrilledFragment> drilled,
                   Outcome& out, Memory* scratch) {
    Array<std::pair<Index, Index>> prisms(scratch);
    for (const auto& [id, drilling] : drilled) {
        const Index island = body.islands.of(id);
        for (const PlugGroup& group : drilling.groups) {
            prisms.emplace_back(group.bore, island);
            for (Index i = group.first; i < group.first + group.count && group.crumbled; ++i) {
                add_cavity(body.space_of(id), island, drilling.carving.plugs.components[i].solid, out, scratch);
            }
        }
    }
    std::sort(prisms.begin(), prisms.end());
    prisms.erase(std::unique(prisms.begin(), prisms.end()), prisms.end());
    for (const auto& [bore, island] : prisms) {
        add_cavity(body.space(), island, bores[bore].prism.planes(), out);
        for (const Index id : bores[bore].fragments) {
            if (body.fragments.piece(id).kept) out.detail_kept.push_back(FragmentId{id});
        }
    }
}

}  // namespace

Result<Index> apply_bores(BodyData& body, const EditRecord& edit, Journal& journal, Memory* scratch) {
    const Array<DrilledFragment> drilled = drill_fragments(body, edit.bores, scratch);
    Array<Family> families(scratch);
    for (const auto& [id, drilling] : drilled) {
        families.push_back(Family::of(id, drilling.carving, drilling.keeps_shape));
        journal.watch_anchor_of(body.islands.of(id));
    }
    if (const Status status = check_budget(body, families); !status) return status.error();

    throw_out(body, edit.bores, drilled, journal.outcome(), scratch);
    list_cavities(body, edit.bores, drilled, journal.outcome(), scratch);
    const Index first_shard = body.fragments.next_id();
    add_shards(body, families, scratch);
    if (edit.bores.size() == 1 && edit.bores[0].splits) {
        const BspTree planes = edit.bores[0].prism.tree(scratch);
        replace(body, families, {&planes}, journal, scratch);
    } else {
        replace(body, families, {nullptr, edit.bores}, journal, scratch);
    }
    for (Channel& channel : journal.outcome().channels) {
        place_openings(body, first_shard, channel);
    }
    return surviving_keeper(body, edit.keeper, families);
}

}  // namespace sunder::detail
