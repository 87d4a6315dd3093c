#include "images.hpp"

#include "codecs.hpp"
#include "refusal.hpp"

#include <array>
#include <utility>

namespace sunder::io::detail {
namespace {

struct Signature {
    std::size_t offset = 0;
    std::string_view magic;
    std::string_view mime_type;
};

constexpr std::array<Signature, 6> signatures{{
    {0, "\x89PNG", "image/png"},
    {0, "\xFF\xD8\xFF", "image/jpeg"},
    {8, "WEBP", "image/webp"},
    {0, "\xABKTX 20", "image/ktx2"},
    {4, "ftypavif", "image/avif"},
    {0, "DDS ", "image/vnd-ms.dds"},
}};

}  // namespace

std::string_view mime_type_of(ByteView bytes) {
    for (const auto& [offset, magic, mime_type] : signatures) {
        if (bytes.size() > offset && as_text(bytes).substr(offset).starts_with(magic)) return mime_type;
    }
    return {};
}

EncodedImage encoded_image_of(const ImageFile& file) {
    EncodedImage image{std::string(mime_type_of(file.bytes)), file.bytes};
    if (!image.is_core() || !pixel_count(image.bytes)) {
        refuse("the image " + in_quotes(file.name) + " is neither PNG nor JPEG");
    }
    return image;
}

std::optional<Image> decode_within(ByteView bytes, const Budget& budget) {
    budget.require(pixel_count(bytes).value_or(0), 4);
    return decode_rgba(bytes);
}

std::optional<EncodedImage> make_image(ByteView bytes, std::string_view name, Reading& reading) {
    EncodedImage image{std::string(mime_type_of(bytes)), {}};
    if (!image.mime_type.empty() && (pixel_count(bytes) || !image.is_core())) {
        reading.budget.take(bytes.size());
        image.bytes.assign(bytes.begin(), bytes.end());
        return image;
    }
    if (const std::optional<Image> pixels = decode_within(bytes, reading.budget)) {
        image = {"image/png", encode_png(*pixels)};
        reading.budget.take(image.bytes.size());
        return image;
    }
    warn_of_texture(name, "is damaged or of an unknown kind; save it as PNG or JPEG", reading);
    return std::nullopt;
}

std::optional<EncodedImage> load_image(std::string_view reference, Reading& reading) {
    const Location location = reading.folders.locate_by_name(reference);
    if (!location.path) {
        warn_of_texture(reference, location.problem, reading);
        return std::nullopt;
    }
    Bytes bytes;
    try {
        bytes = InputFile(*location.path).read_all();
    } catch (const Refusal& refusal) {
        warn_of_texture(reference, refusal.what(), reading);
        return std::nullopt;
    }
    return make_image(bytes, reference, reading);
}

Image decode_pixels(const EncodedImage& image) {
    if (!image.is_core())
        refuse("is " + in_quotes(image.mime_type) + ", and only PNG and JPEG are decoded", ErrorCode::unsupported);
    std::optional<Image> pixels = decode_within(image.bytes, {});
    if (!pixels) refuse("is damaged");
    return *std::move(pixels);
}

void warn_of_texture(std::string_view name, const std::string& problem, Reading& reading) {
    reading.warn("texture " + in_quotes(name) + " is left out: it " + problem);
}

}  // namespace sunder::io::detail
