#include "files.hpp"
#include "formats/read_scene.hpp"
#include "gltf/read_gltf.hpp"
#include "mistaken_file.hpp"
#include "reading.hpp"
#include "refusal.hpp"

#include <sunder/io/model.hpp>

#include <cmath>

namespace sunder::io {
namespace detail {
namespace {

Model read_or_refuse(const std::filesystem::path& path, const ReadOptions& options) {
    if (options.scale <= 0 || !std::isfinite(options.scale)) {
        refuse("the scale must be a number above 0", ErrorCode::invalid_option);
    }
    const std::string extension = lower_case(path.extension().string());
    const bool is_gltf = extension == ".glb" || extension == ".gltf";
    const std::optional<Format> format = format_of(extension);
    std::error_code error;
    if (!is_gltf && !format && std::filesystem::is_regular_file(path, error)) {
        refuse("is not a .glb, .gltf, .fbx, .obj, .stl or .ply file; export it as one", ErrorCode::unsupported);
    }

    const InputFile file = open_source_file(path);
    Reading reading{Folders(path, options.search), options.max_nodes};
    ModelBuilder builder(reading, options);
    try {
        if (format) return builder.finish(read_scene(file, *format, path.stem().string(), reading, builder));
        return builder.finish(read_gltf(file, reading, builder));
    } catch (const Refusal&) {
        refuse_if_mistaken(file, extension);
        throw;
    }
}

}  // namespace
}  // namespace detail

Result<Model> read_model(const std::filesystem::path& path, const ReadOptions& options) {
    try {
        return detail::read_or_refuse(path, options);
    } catch (...) {
        return detail::current_error(path);
    }
}

}  // namespace sunder::io
