#include "body/apply/posed_outcome.hpp"

#include "body/apply/ejecta.hpp"
#include "body/pose/posed_places.hpp"

#include <array>

namespace sunder::detail {
namespace {

/// An opening takes its skinning weights and its pose from its shard or, if no shard is left, from the first plug.
void pose_opening(const BodyData& body, const Outcome& out, Hit& opening) {
    const auto shard = static_cast<Index>(opening.fragment);
    Influence influence;
    Pose pose;
    if (body.fragments.is_live(shard)) {
        influence = influence_in(body, shard, opening.point);
        pose = body.islands.pose(body.islands.of(shard));
    } else if (!out.ejecta.empty()) {
        influence = EjectaData::of(out.ejecta).first_influence();
        pose = body.islands.pose(static_cast<Index>(out.ejecta.summaries()[0].island));
    }
    pose_hit(opening, influence, pose);
}

}  // namespace

void pose_outcome(const BodyData& body, Outcome& out) {
    if (body.skinned_subject().source.influences.empty()) return;
    for (Wound& wound : out.wounds) {
        set_influence(wound, influence_in(body, static_cast<Index>(wound.fragment), wound.at));
    }
    for (Channel& channel : out.channels) {
        if (channel.entry) pose_opening(body, out, *channel.entry);
        if (channel.exit) pose_opening(body, out, *channel.exit);
    }
}

}  // namespace sunder::detail
