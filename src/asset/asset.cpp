// The calls of `Asset` that describe it and give its geometry. Loading and saving are in asset_bytes.cpp.
#include "asset/asset_data.hpp"
#include "asset/outputs.hpp"

#include <memory>
#include <string>
#include <utility>

namespace sunder {

using detail::Index;

namespace {

Error unknown(FragmentId id) {
    return {ErrorCode::unknown_id, "the asset has no fragment " + std::to_string(static_cast<Index>(id))};
}

}  // namespace

Asset::Asset(std::shared_ptr<const detail::AssetData> data) : data_(std::move(data)) {}

std::span<const std::byte> Asset::attachment() const {
    return data_->attachment;
}

std::span<const Fragment> Asset::fragments() const {
    return data_->fragments;
}

const Fragment* Asset::fragment(FragmentId id) const {
    return static_cast<Index>(id) < data_->fragments.size() ? &data_->fragments[static_cast<Index>(id)] : nullptr;
}

const Frontier& Asset::finest() const {
    return data_->finest;
}

Frontier Asset::frontier(std::uint32_t pieces) const {
    return find_frontier(*data_, pieces);
}

Status Asset::mesh(FragmentId id, Mesh& out, const MeshOptions& options) const {
    if (fragment(id) == nullptr) return unknown(id);
    write_baked_mesh(*data_, static_cast<Index>(id), options, out);
    return {};
}

Status Asset::collider(FragmentId id, Hull& out) const {
    if (fragment(id) == nullptr) return unknown(id);
    const auto index = static_cast<Index>(id);
    write_collider(data_->piece(index), fragment(id)->mass.center, data_->instance_of(index), out);
    return {};
}

Status Asset::compound(FragmentId id, std::vector<Hull>& out) const {
    if (fragment(id) == nullptr) return unknown(id);
    const detail::ScratchPool::Lease scratch(data_->scratch_pool);
    std::size_t count = 0;
    detail::Array<Index> waiting(1, static_cast<Index>(id), scratch.memory());
    for (std::size_t next = 0; next < waiting.size(); ++next) {
        const detail::Piece& piece = data_->piece(waiting[next]);
        for (Index child = 0; child < piece.child_count; ++child) {
            waiting.push_back(piece.first_child + child);
        }
        if (piece.child_count > 0) continue;
        if (count == out.size()) out.emplace_back();
        write_collider(piece, fragment(id)->mass.center, data_->instance_of(waiting[next]), out[count++]);
    }
    out.resize(count);
    return {};
}

Status Asset::cell(FragmentId id, Hull& out) const {
    if (fragment(id) == nullptr) return unknown(id);
    const auto index = static_cast<Index>(id);
    write_cell(data_->piece(index), fragment(id)->mass.center, data_->instance_of(index), out);
    return {};
}

void Asset::ejecta(std::vector<Plug>& out) const {
    std::size_t count = 0;
    for (const detail::Instance& instance : data_->instances) {
        for (const detail::Ejected& plug : instance.shape.ejecta) {
            if (count == out.size()) out.emplace_back();
            write_plug(plug, FragmentId::none, IslandId::none, instance, out[count++]);
        }
    }
    out.resize(count);
}

const Modes* Asset::modes() const {
    return modes_ ? &modes_->modes : nullptr;
}

std::span<const FragmentId> Asset::mode_cells() const {
    return modes_ ? modes_->cells : std::span<const FragmentId>();
}

std::span<const std::uint16_t> Asset::joint_parents() const {
    return data_->subject.joint_parents;
}

const BakeReport& Asset::report() const {
    return data_->report;
}

std::uint64_t Asset::digest() const {
    return data_->digest();
}

}  // namespace sunder
