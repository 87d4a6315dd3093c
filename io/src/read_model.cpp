#include "fbx/read_fbx.hpp"
#include "files.hpp"
#include "formats/readers.hpp"
#include "gltf/read_gltf.hpp"
#include "mistaken_file.hpp"
#include "reading.hpp"
#include "refusal.hpp"

#include <sunder/io/model.hpp>

#include <array>
#include <cmath>

namespace sunder::io {
namespace detail {
namespace {

struct Format {
    std::string_view extension;
    Appearance (*read)(const InputFile&, Reading&, ModelBuilder&);
    bool knows_up = false;  ///< Its files say which way is up, and its reader begins the rig itself.
};

constexpr auto formats = std::to_array<Format>({
    {".glb", read_gltf, true},
    {".gltf", read_gltf, true},
    {".fbx", read_fbx, true},
    {".obj", read_obj},
    {".stl", read_stl},
    {".ply", read_ply},
});

const Format& format_of(std::string_view extension) {
    for (const Format& format : formats) {
        if (format.extension == extension) return format;
    }
    refuse("is not a .glb, .gltf, .fbx, .obj, .stl or .ply file; export it as one", ErrorCode::unsupported);
}

constexpr Transform from_z_up{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {}};

Model read_or_refuse(const std::filesystem::path& path, const ReadOptions& options) {
    if (options.scale <= 0 || !std::isfinite(options.scale)) {
        refuse("the scale must be a number above 0", ErrorCode::invalid_option);
    }
    const std::string extension = lower_case(path.extension().string());
    const InputFile file = open_source_file(path);
    const Format& format = format_of(extension);
    Reading reading{Folders(path, options.search), path.stem().string(), options.max_nodes};
    ModelBuilder builder(reading, options);
    if (!format.knows_up) {
        builder.begin_rig(options.up == UpAxis::z ? from_z_up : Transform{});
    } else if (options.up != UpAxis::y) {
        reading.warn("--up does not apply to it, since its format says which way is up");
    }
    try {
        return builder.finish(format.read(file, reading, builder));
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
