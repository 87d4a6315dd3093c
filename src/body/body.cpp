// The calls of `Body` that make it and change it.
#include "body/apply/anchors.hpp"
#include "body/apply/apply.hpp"
#include "body/apply/journal.hpp"
#include "body/resolve/posed_cut.hpp"
#include "body/resolve/resolve.hpp"
#include "subject/validate.hpp"

#include <string>
#include <utility>

namespace sunder {

using detail::BodyData;
using detail::EditKind;
using detail::Index;

namespace {

Status hand_out(const BodyData& body, Status resolved, Edit& out) {
    if (resolved) resolved = check_record(body);
    if (resolved) {
        write_edit({body.twin_key, body.edit_count, false}, body.record, out);
    } else {
        out.bytes.clear();
    }
    return resolved;
}

Status carry_out(BodyData& body, Status resolved, Outcome& out) {
    detail::clear(out);
    const detail::EditStamp stamp{body.twin_key, body.edit_count, true};
    if (body.record.kind != EditKind::bore) out.ejecta.clear();
    if (resolved) resolved = apply_record(body, out);
    if (!resolved) out.ejecta.clear();
    if (resolved) write_edit(stamp, body.record, out.edit);
    return resolved;
}

Status resolve_for_fragment(const BodyData& body, EditKind kind, FragmentId fragment) {
    if (Status status = check(body, fragment); !status) return status;
    body.record.start(kind, IslandId{body.fragments[static_cast<Index>(fragment)].island});
    body.record.fragments.push_back(static_cast<Index>(fragment));
    return {};
}

Status resolve_anchor(const BodyData& body, IslandId island, const Anchor& anchor) {
    if (Status status = detail::validate(anchor); !status) return status;
    if (Status status = check(body, island); !status) return status;
    body.record.start(EditKind::anchor, island);
    body.record.anchor = anchor;
    find_held(body, static_cast<Index>(island), anchor, body.record.fragments);
    return {};
}

Status check_stamp(const BodyData& body, const detail::EditStamp& stamp) {
    if (stamp.twin_key != body.twin_key) {
        return Error{ErrorCode::mismatch, "the edit is for a body of another asset or frontier"};
    }
    if (stamp.was_applied ? stamp.edit_count == body.edit_count : stamp.edit_count <= body.edit_count) return {};
    std::string message =
        stamp.edit_count > body.edit_count ? "an earlier edit is missing" : "the edit is repeated or late";
    message += ": it comes after " + std::to_string(stamp.edit_count) + ", and the body has had " +
               std::to_string(body.edit_count);
    return Error{ErrorCode::mismatch, message};
}

}  // namespace

Body::Body(BodyData* data) : data_(data) {}

Body::Body(const Asset& asset, const BodyOptions& options) : Body(BodyData::make(asset, options)) {
    data_->islands.emplace_back();
    for (const FragmentId id : data_->index.frontier().fragments) {
        data_->join_island(static_cast<Index>(id), 0);
    }
    detail::Array<Index> held(data_->memory);
    for (const Anchor& box : data_->baked.options.anchors) {
        held.clear();
        find_held(*data_, 0, box, held);
        hold_fragments(*data_, held, box);
    }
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

Status Body::strike(IslandId island, const Blow& blow, Outcome& out, const StrikeOptions& options) {
    return carry_out(*data_, detail::resolve(*data_, island, blow, options), out);
}

Status Body::cut(IslandId island, const Cut& cut, Outcome& out, const CutOptions& options) {
    return carry_out(*data_, detail::resolve_posed(*data_, island, cut, options), out);
}

Status Body::damage(std::span<const BondDamage> list, Outcome& out, const DamageOptions& options) {
    return carry_out(*data_, detail::resolve(*data_, list, options.keeper), out);
}

Status Body::refine(FragmentId fragment, Outcome& out) {
    return carry_out(*data_, resolve_for_fragment(*data_, EditKind::refine, fragment), out);
}

Status Body::anchor(IslandId island, const Anchor& anchor, Outcome& out) {
    return carry_out(*data_, resolve_anchor(*data_, island, anchor), out);
}

Status Body::anchor(FragmentId fragment, Outcome& out) {
    constexpr float far = detail::any_finite;
    data_->record.anchor = {{-far, -far, -far}, {far, far, far}};
    return carry_out(*data_, resolve_for_fragment(*data_, EditKind::anchor, fragment), out);
}

Status Body::unanchor(IslandId island, Outcome& out) {
    data_->record.start(EditKind::unanchor, island);
    return carry_out(*data_, {}, out);
}

Status Body::release(IslandId island, Outcome& out) {
    data_->record.start(EditKind::release, island);
    return carry_out(*data_, {}, out);
}

Status Body::resolve(IslandId island, const Blow& blow, Edit& out, const StrikeOptions& options) const {
    return hand_out(*data_, detail::resolve(*data_, island, blow, options), out);
}

Status Body::resolve(IslandId island, const Cut& cut, Edit& out, const CutOptions& options) const {
    return hand_out(*data_, detail::resolve_posed(*data_, island, cut, options), out);
}

Status Body::apply(std::span<const std::byte> edit, Outcome& out) {
    // The bytes may be the outcome's own, so they are read before it is emptied.
    const Result<detail::EditStamp> stamp = read_edit(edit, data_->record);
    return carry_out(*data_, stamp ? check_stamp(*data_, *stamp) : Status(stamp.error()), out);
}

}  // namespace sunder
