// Texture images, kept in their own encoding wherever glTF can hold it.
#pragma once

#include "files.hpp"
#include "reading.hpp"

#include <sunder/io/materials.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace sunder::io::detail {

/// By its first bytes. Empty if glTF has no place for it.
std::string_view mime_type_of(ByteView bytes);

/// True for PNG and JPEG. A texture can use another encoding only through a glTF extension.
inline bool is_core_mime_type(std::string_view mime_type) {
    return mime_type == "image/png" || mime_type == "image/jpeg";
}

struct EncodedImage {
    std::string mime_type;
    Bytes bytes;

    bool is_core() const { return is_core_mime_type(mime_type); }
};

/// Refuses one that is neither PNG nor JPEG.
EncodedImage encoded_image_of(const ImageFile& file);

/// Knows the encoding by the bytes. One that glTF has no place for, such as TGA or BMP, is converted to PNG.
/// Warns and gives nothing if it is no image that can be read.
std::optional<EncodedImage> make_image(ByteView bytes, std::string_view name, Reading& reading);

/// The same, for a file that the model names. Warns and gives nothing if it may not or cannot be read.
std::optional<EncodedImage> load_image(std::string_view reference, Reading& reading);

/// Refuses one that is damaged, or of an encoding that is not decoded here.
Image decode_pixels(const EncodedImage& image);

/// Nothing if it is damaged. Refuses one that would outgrow the budget.
std::optional<Image> decode_within(ByteView bytes, const Budget& budget);

void warn_of_texture(std::string_view name, const std::string& problem, Reading& reading);

}  // namespace sunder::io::detail
