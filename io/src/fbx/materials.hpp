// The materials of an FBX file. Each authoring tool keeps the same few properties under names of its own.
#pragma once

#include "fbx/document.hpp"
#include "formats/materials.hpp"

#include <map>
#include <memory>
#include <span>

namespace sunder::io::detail::fbx {

class MaterialReader {
public:
    explicit MaterialReader(const Document& document);

    /// A texture names its UV set, so it needs those of a mesh that uses the material.
    SourceMaterial read(const Object& material, std::span<const std::string_view> uv_set_names);

private:
    SourceMap map_of(const Object& texture, std::span<const std::string_view> uv_set_names);
    std::shared_ptr<const Bytes> embedded_file(const Record& content);

    const Document& document_;
    std::map<std::string, const Record*> contents_;  ///< By path. A video may leave its file to an earlier one.
    std::map<const Record*, std::shared_ptr<const Bytes>> decoded_;
};

}  // namespace sunder::io::detail::fbx
