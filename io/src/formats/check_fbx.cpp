#include "formats/checks.hpp"
#include "formats/fbx_outline.hpp"
#include "formats/lines.hpp"

namespace sunder::io::detail {

CheckedFile check_fbx(ByteView file, const Reading& reading) {
    std::string_view content = as_text(file);
    FbxOutline outline;
    if (content.starts_with("Kaydara FBX Binary")) {
        outline_binary_fbx(file, reading.budget, outline);
    } else {
        content = Lines(content).rest();
        outline_text_fbx(content, outline);
    }
    outline.check(reading);
    return {std::string(content)};
}

}  // namespace sunder::io::detail
