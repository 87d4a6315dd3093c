#include "mistaken_file.hpp"

#include "refusal.hpp"

#include <algorithm>
#include <array>

namespace sunder::io::detail {
namespace {

struct Telltale {
    std::string_view start;  ///< In lower case.
    std::string_view cause;
    std::string_view extension{};  ///< Under which such a file is no mistake.
};

constexpr auto telltales = std::to_array<Telltale>({
    {"\x1F\x8B", "is compressed with gzip; unpack it first"},
    {"pk\x03\x04", "is a ZIP archive; unpack it first"},
    {"<!doctype html", "is a web page, not the model itself; download the raw file"},
    {"<html", "is a web page, not the model itself; download the raw file"},
    {"blender", "is a Blender file; export it as glTF"},
    {"gltf\x02", "is a GLB; name it .glb", ".glb"},
    {"kaydara fbx", "is FBX; name it .fbx", ".fbx"},
    {"; fbx", "is FBX; name it .fbx", ".fbx"},
    {"solid ", "is STL; name it .stl", ".stl"},
    {"ply\n", "is PLY; name it .ply", ".ply"},
    {"ply\r", "is PLY; name it .ply", ".ply"},
});

/// With no byte-order mark, UTF-16 shows as ASCII with a zero in every other byte.
bool is_utf16(std::string_view head) {
    if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) return true;
    for (std::size_t i = 0; i + 1 < head.size(); i += 2) {
        if ((head[i] == '\0') == (head[i + 1] == '\0')) return false;
    }
    return head.size() > 1;
}

}  // namespace

void refuse_if_mistaken(const InputFile& file, std::string_view extension) {
    const std::string head = lower_case(as_text(file.read(0, 64)));
    if (is_utf16(head)) refuse("is UTF-16 text; save it as UTF-8", ErrorCode::unsupported);

    const std::string_view text = std::string_view(head).substr(std::min(head.find_first_not_of(" \r\n"), head.size()));
    if (extension == ".gltf") extension = ".glb";  // One reader takes both.
    for (const Telltale& telltale : telltales) {
        if (text.starts_with(telltale.start) && telltale.extension != extension) refuse(std::string(telltale.cause));
    }
}

}  // namespace sunder::io::detail
