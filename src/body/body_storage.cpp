// The calls of `Body` that store it and bring it back.
#include "body/save/snapshot_format.hpp"

namespace sunder {

void Body::snapshot(std::vector<std::byte>& out) const {
    write_snapshot(*data_, {}, out);
}

Status Body::save(std::vector<std::byte>& out) const {
    std::vector<std::byte> asset_bytes;
    if (Status status = data_->asset.save(asset_bytes, data_->asset.attachment()); !status) return status;
    write_snapshot(*data_, asset_bytes, out);
    return {};
}

Result<Body> Body::load(std::span<const std::byte> save, std::pmr::memory_resource* memory) {
    Result<detail::SectionReader> sections = detail::open_snapshot(save);
    if (!sections) return sections.error();
    const std::span<const std::byte> asset_bytes = asset_bytes_of(*sections);
    if (asset_bytes.empty()) {
        return Error{ErrorCode::invalid_input,
                     "this is a snapshot, which does not hold its asset; open it with Body::restore and that asset"};
    }
    const Result<Asset> asset = Asset::load(asset_bytes, memory);
    if (!asset) return asset.error();
    Result<detail::OwnedBodyData> data = read_snapshot(*sections, *asset, memory);
    if (!data) return data.error();
    return Body(data->release());
}

Result<Body> Body::restore(const Asset& asset, std::span<const std::byte> snapshot, std::pmr::memory_resource* memory) {
    Result<detail::SectionReader> sections = detail::open_snapshot(snapshot);
    if (!sections) return sections.error();
    Result<detail::OwnedBodyData> data = read_snapshot(*sections, asset, memory);
    if (!data) return data.error();
    return Body(data->release());
}

}  // namespace sunder
