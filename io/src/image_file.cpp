// Pictures that are no part of a model: `read_image`, and decoding one.
#include "codecs.hpp"
#include "images.hpp"
#include "refusal.hpp"

#include <sunder/io/materials.hpp>

namespace sunder::io {

Result<ImageFile> read_image(const std::filesystem::path& path) try {
    detail::Bytes bytes = detail::open_source_file(path).read_all();
    const std::optional<Image> pixels = detail::decode_within(bytes, {});
    if (!pixels) detail::refuse("is damaged, or is no image that can be read; save it as PNG or JPEG");
    if (!detail::is_core_mime_type(detail::mime_type_of(bytes))) bytes = detail::encode_png(*pixels);
    const std::u8string name = path.stem().u8string();
    return ImageFile{{name.begin(), name.end()}, std::move(bytes)};
} catch (...) {
    return detail::current_error(path);
}

Result<Image> decode_image(const ImageFile& image) try {
    return detail::decode_pixels(detail::encoded_image_of(image));
} catch (...) {
    return detail::current_error(image.name);
}

}  // namespace sunder::io
