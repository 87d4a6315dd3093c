#include "attachment.hpp"
#include "files.hpp"
#include "refusal.hpp"
#include "replace_file.hpp"

#include <sunder/io/asset_file.hpp>

namespace sunder::io {
namespace detail {
namespace {

ByteView view_of(std::span<const std::byte> bytes) {
    return bytes_at(bytes.data(), bytes.size());
}

Asset load_asset(const std::filesystem::path& path) {
    const Bytes bytes = open_source_file(path).read_all();
    const Result<Asset> asset = Asset::load(std::as_bytes(std::span(bytes)));
    if (!asset) refuse(asset.error().message, asset.error().code);
    return *asset;
}

SourceNotes notes_of(const Asset& asset) {
    const ByteView attachment = view_of(asset.attachment());
    if (holds_notes(attachment)) return decode_notes(attachment, asset.fragments());
    SourceNotes notes;
    if (!asset.fragments().empty()) notes.interior.material = asset.fragments().front().material;
    return notes;
}

void save_asset(const std::filesystem::path& path, const Asset& asset, ByteView attachment) {
    std::vector<std::byte> bytes;
    const Status saved = asset.save(bytes, std::as_bytes(attachment));
    if (!saved) refuse(saved.error().message, saved.error().code);
    replace_file(path, {view_of(bytes)});
}

}  // namespace
}  // namespace detail

bool is_asset_path(const std::filesystem::path& path) {
    return detail::lower_case(path.extension().string()) == ".sunder";
}

Result<StoredAsset> read_asset(const std::filesystem::path& path) try {
    const Asset asset = detail::load_asset(path);
    return StoredAsset{asset, detail::notes_of(asset)};
} catch (...) {
    return detail::current_error(path);
}

Status write_asset(const std::filesystem::path& path, const Asset& asset, const SourceNotes& notes) try {
    detail::save_asset(path, asset, detail::encode_notes(notes));
    return {};
} catch (...) {
    return detail::current_error(path);
}

Status write_asset(const std::filesystem::path& path, const Asset& asset) try {
    detail::save_asset(path, asset, detail::view_of(asset.attachment()));
    return {};
} catch (...) {
    return detail::current_error(path);
}

}  // namespace sunder::io
