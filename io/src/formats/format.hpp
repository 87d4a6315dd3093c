// The formats that Assimp reads for us, and what it is given.
#pragma once

#include <sunder/vector.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::io::detail {

enum class Format : std::uint8_t { fbx, obj, stl, ply };

/// From an extension in lower case, with its dot.
inline std::optional<Format> format_of(std::string_view extension) {
    if (extension == ".fbx") return Format::fbx;
    if (extension == ".obj") return Format::obj;
    if (extension == ".stl") return Format::stl;
    if (extension == ".ply") return Format::ply;
    return std::nullopt;
}

/// What a PLY file says of its faces, which Assimp drops. Each is empty if the file does not have it.
struct FaceData {
    std::vector<Vec4> colors;  ///< One for each face, in sRGB.
    std::vector<Vec2> uvs;     ///< One for each corner of each face.
    std::string texture;       ///< The file that the UVs refer to.
};

/// A file once it has been checked, and spelled in the one way that Assimp is known to read rightly.
/// Assimp skips or guesses at whatever it does not expect, and reports success.
struct CheckedFile {
    std::string content;
    std::string material_library{};  ///< All of an OBJ's MTL files.
    FaceData faces{};
};

/// Assimp's OBJ nodes are flat, so a group within an object is given to it as both names with this between them.
inline constexpr char group_separator = '\x1F';

/// Assimp cuts the name of an STL solid at its first space, so it is given this for each.
inline constexpr char space_stand_in = '\x1E';

/// Assimp drops a name of 1,024 bytes or more, so a long one is cut to this.
inline constexpr std::size_t longest_name = 500;

/// The name under which Assimp finds `CheckedFile::material_library`.
inline constexpr std::string_view material_library_name = "library.mtl";

}  // namespace sunder::io::detail
