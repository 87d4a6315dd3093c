// The header of a PLY file, which says how its body is laid out.
#pragma once

#include "formats/lines.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::io::detail {

struct PlyType {
    enum class Kind : std::uint8_t { signed_integer, unsigned_integer, real };

    std::string_view name;
    std::string_view other_name;
    std::size_t size = 0;  ///< In bytes.
    Kind kind = Kind::real;
};

struct PlyProperty {
    std::string name;
    PlyType type;
    std::optional<PlyType> count_type;  ///< Set for a list.

    bool is_corners() const { return count_type && (name == "vertex_indices" || name == "vertex_index"); }
};

struct PlyElement {
    std::string name;
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties;
};

struct PlyHeader {
    std::string encoding;  ///< ascii, binary_little_endian or binary_big_endian.
    std::string texture;
    std::vector<PlyElement> elements;
    std::uint64_t vertex_count = 0;
};

/// Leaves `lines` at the header's last line. Refuses a header with no positions or no faces.
PlyHeader read_ply_header(Lines& lines);

}  // namespace sunder::io::detail
