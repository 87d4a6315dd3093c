// The calls of `Body` that make it and change it. Every change takes the same two steps: it is resolved to an
// `EditRecord`, which reads the body, and that is applied, which changes it.
#include "body/apply/anchors.hpp"
#include "body/apply/apply.hpp"
#include "body/apply/intact.hpp"
#include "body/apply/journal.hpp"
#include "body/resolve/bore_targets.hpp"
#include "body/resolve/bullet_path.hpp"
#include "body/resolve/resolve.hpp"
#include "body/state/invariants.hpp"
#include "subject/validate.hpp"

#include <string>
#include <utility>
#include <variant>
#include "body/structure/settle.hpp"

namespace sunder {

using detail::BodyData;
using detail::EditKind;
using detail::EditRecord;
using detail::Index;
using BodyScratchLease = detail::ObjectPool<detail::BodyScratch>::Lease;

namespace {

/// The end of `Body::resolve`. If resolving succeeded, it writes the edit's bytes for the game to apply later.
Status write_resolved(const BodyData& body, Status resolved, const EditRecord& edit, Edit& out) {
    if (resolved) resolved = check_edit(body, edit);
    if (resolved) {
        write_edit({body.asset_frontier_hash, body.edit_count, /*was_applied=*/false}, edit, out);
    } else {
        out.bytes.clear();
    }
    return resolved;
}

/// The end of every change. If resolving succeeded, it applies the edit in the body's scratch and fills the outcome.
/// Otherwise it empties the outcome.
Status apply_resolved(BodyData& body, Status resolved, Outcome& out) {
    const EditRecord& edit = body.scratch.edit;
    const detail::EditStamp stamp{body.asset_frontier_hash, body.edit_count, /*was_applied=*/true};
    detail::clear(out);
    if (resolved) resolved = apply_edit(body, edit, out, body.scratch);
    if (resolved) write_edit(stamp, edit, out.edit);
    return resolved;
}

Status resolve_for_fragment(const BodyData& body, EditKind kind, FragmentId fragment, EditRecord& edit) {
    if (Status status = check(body, fragment); !status) return status;
    edit.start(kind, IslandId{body.islands.of(static_cast<Index>(fragment))});
    edit.fragments.push_back(static_cast<Index>(fragment));
    return {};
}

Status resolve_anchor(const BodyData& body, IslandId island, const Anchor& anchor, EditRecord& edit) {
    if (Status status = detail::validate(anchor); !status) return status;
    if (Status status = check(body, island); !status) return status;
    edit.start(EditKind::anchor, island);
    edit.anchor = anchor;
    find_anchored(body, edit.island, anchor, edit.fragments);
    return {};
}

/// Whether the edit is for this asset and frontier, and may be applied at this point of the body's history.
Status check_stamp(const BodyData& body, const detail::EditStamp& stamp) {
    if (stamp.asset_frontier_hash != body.asset_frontier_hash) {
        return Error{ErrorCode::mismatch, "the edit is for a body of another asset or frontier"};
    }
    if (stamp.was_applied ? stamp.edit_count == body.edit_count : stamp.edit_count <= body.edit_count) return {};
    std::string message =
        stamp.edit_count > body.edit_count ? "an earlier edit is missing" : "the edit is repeated or late";
    message += ": it comes after " + std::to_string(stamp.edit_count) + ", and the body has had " +
               std::to_string(body.edit_count);
    return Error{ErrorCode::mismatch, message};
}

/// An edit from an older release is applied with this release's cutter. If that makes different shards, later edits
/// name fragments that do not exist, so their errors mention the likely cause.
Error with_older_cutter_noted(Error error, const detail::EditStamp& stamp) {
    error.message += " (it was made under cut_version " + std::to_string(stamp.cut_version) +
                     ", and this release, which has " + std::to_string(cut_version) +
                     ", may have cut differently; if so, start from a snapshot)";
    return error;
}

}  // namespace

Body::Body(BodyData* data) : data_(data) {}

Body::Body(const Asset& asset, const BodyOptions& options)
    : Body(BodyData::make(asset, options, BodyData::FrontierBonds::from_asset)) {
    make_intact(*data_);
}

Body::Body(Body&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

Body& Body::operator=(Body&& other) noexcept {
    Body taken(std::move(other));
    std::swap(data_, taken.data_);
    return *this;
}

Body::~Body() {
    if (data_ != nullptr) BodyData::destroy(data_);
}

Body Body::clone() const {
    return Body(data_->clone());
}

void Body::set_profiler(Profiler profiler) {
    data_->profiler = std::move(profiler);
}

Status Body::strike(IslandId island, const Blow& blow, Outcome& out, const StrikeOptions& options) {
    return apply_resolved(*data_, resolve_blow(*data_, island, blow, options, data_->scratch), out);
}

Status Body::cut(IslandId island, const Cut& cut, Outcome& out, const CutOptions& options) {
    return apply_resolved(*data_, resolve_cut(*data_, island, cut, options, data_->scratch.edit), out);
}

Status Body::cut(IslandId island, std::span<const Bore> bores, Outcome& out, const CutOptions& options) {
    return apply_resolved(*data_, resolve_bores(*data_, island, bores, options, data_->scratch.edit), out);
}

Status Body::harm(IslandId island, const Harm& harm, Outcome& out, const CutOptions& options) {
    std::vector<Passage> passages = std::move(out.passages);
    const Status resolved = resolve_harm(*data_, island, harm, options, data_->scratch.edit, passages);
    if (Status status = apply_resolved(*data_, resolved, out); !status) return status;

    if (const auto* bullet = std::get_if<Bullet>(&harm)) {
        detail::sum_passages(*bullet, passages, out);
    } else {
        out.energy_left = std::visit([](const auto& given) { return given.energy; }, harm) - out.energy_spent;
    }
    out.passages = std::move(passages);
    return {};
}

Status Body::settle(Outcome& out, const SettleOptions& options) {
    std::vector<BondStress> strained = std::move(out.strained);
    strained.clear();
    const Result<detail::SettleProgress> progress = resolve_settling(*data_, options, data_->scratch.edit, strained);
    if (Status status = apply_resolved(*data_, progress ? Status{} : progress.error(), out); !status) return status;
    if (progress->is_settled) note_settled(*data_, options, data_->scratch.edit);
    out.is_settled = progress->is_settled;
    out.solves = progress->solves;
    out.work = progress->work;
    out.strained = std::move(strained);
    return {};
}

Status Body::damage(std::span<const BondDamage> list, Outcome& out, const DamageOptions& options) {
    return apply_resolved(*data_, resolve_damage(list, options.keeper, data_->scratch.edit), out);
}

Status Body::refine(FragmentId fragment, Outcome& out) {
    return apply_resolved(*data_, resolve_for_fragment(*data_, EditKind::refine, fragment, data_->scratch.edit), out);
}

Status Body::anchor(IslandId island, const Anchor& anchor, Outcome& out) {
    return apply_resolved(*data_, resolve_anchor(*data_, island, anchor, data_->scratch.edit), out);
}

Status Body::anchor(FragmentId fragment, Outcome& out) {
    // A box with no bounds touches all of the fragment's children too.
    constexpr float far = detail::any_finite;
    data_->scratch.edit.anchor = {{-far, -far, -far}, {far, far, far}};
    return apply_resolved(*data_, resolve_for_fragment(*data_, EditKind::anchor, fragment, data_->scratch.edit), out);
}

Status Body::unanchor(IslandId island, Outcome& out) {
    data_->scratch.edit.start(EditKind::unanchor, island);
    return apply_resolved(*data_, {}, out);
}

Status Body::release(IslandId island, Outcome& out) {
    data_->scratch.edit.start(EditKind::release, island);
    return apply_resolved(*data_, {}, out);
}

Status Body::pose(IslandId island, std::span<const Matrix> joints) {
    if (Status status = check(*data_, island); !status) return status;
    return data_->set_pose(static_cast<Index>(island), joints);
}

Status Body::resolve(IslandId island, const Blow& blow, Edit& out, const StrikeOptions& options) const {
    const BodyScratchLease scratch(data_->query_scratch);
    return write_resolved(*data_, resolve_blow(*data_, island, blow, options, *scratch), scratch->edit, out);
}

Status Body::resolve(IslandId island, const Cut& cut, Edit& out, const CutOptions& options) const {
    const BodyScratchLease scratch(data_->query_scratch);
    return write_resolved(*data_, resolve_cut(*data_, island, cut, options, scratch->edit), scratch->edit, out);
}

Status Body::resolve(IslandId island, std::span<const Bore> bores, Edit& out, const CutOptions& options) const {
    const BodyScratchLease scratch(data_->query_scratch);
    return write_resolved(*data_, resolve_bores(*data_, island, bores, options, scratch->edit), scratch->edit, out);
}

Status Body::resolve(IslandId island, const Harm& harm, Edit& out, const CutOptions& options) const {
    const BodyScratchLease scratch(data_->query_scratch);
    std::vector<Passage> passages;
    const Status resolved = resolve_harm(*data_, island, harm, options, scratch->edit, passages);
    return write_resolved(*data_, resolved, scratch->edit, out);
}

Status Body::apply(std::span<const std::byte> edit, Outcome& out) {
    // The bytes may be the outcome's own, so they are read before it is emptied.
    const Result<detail::EditStamp> stamp = read_edit(edit, data_->scratch.edit);
    if (!stamp) return apply_resolved(*data_, stamp.error(), out);
    const Status is_timely = check_stamp(*data_, *stamp);
    if (is_timely && stamp->edit_count != data_->edit_count) find_targets_again(*data_, data_->scratch.edit);
    Status status = apply_resolved(*data_, is_timely, out);
    return status || stamp->cut_version == cut_version ? status : with_older_cutter_noted(status.error(), *stamp);
}

}  // namespace sunder
