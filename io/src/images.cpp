#include "images.hpp"

#include "refusal.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <new>

namespace sunder::io::detail {
namespace {

constexpr int rgba = 4;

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

std::string_view sniff_mime_type(std::string_view bytes) {
    for (const auto& [offset, magic, mime_type] : signatures) {
        if (bytes.size() > offset && bytes.substr(offset).starts_with(magic)) return mime_type;
    }
    return {};
}

struct Header {
    int width = 0;
    int height = 0;
    int channels = 0;

    std::uint64_t pixel_count() const { return static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(height); }
};

std::optional<Header> read_header(ByteView bytes) {
    if (bytes.empty() || bytes.size() > std::numeric_limits<int>::max()) return std::nullopt;
    Header header;
    const int size = static_cast<int>(bytes.size());
    if (stbi_info_from_memory(bytes.data(), size, &header.width, &header.height, &header.channels) == 0) {
        return std::nullopt;
    }
    header.height = std::abs(header.height);  // Negative in a BMP that runs from the top down.
    return header;
}

using Pixels = std::unique_ptr<unsigned char, void (*)(void*)>;

Pixels decode(ByteView bytes, Header header, const Budget& budget) {
    budget.require(header.pixel_count(), rgba);
    const int size = static_cast<int>(bytes.size());
    Pixels pixels(stbi_load_from_memory(bytes.data(), size, &header.width, &header.height, &header.channels, rgba),
                  stbi_image_free);
    const char* failure = pixels ? nullptr : stbi_failure_reason();
    if (failure != nullptr && std::string_view(failure) == "outofmem") throw std::bad_alloc();
    return pixels;
}

EncodedImage encode_png(const unsigned char* pixels, int width, int height) {
    const auto append = [](void* context, void* data, int size) {
        const auto* first = static_cast<const unsigned char*>(data);
        Bytes& bytes = *static_cast<Bytes*>(context);
        bytes.insert(bytes.end(), first, first + size);
    };
    EncodedImage image{"image/png", {}};
    if (stbi_write_png_to_func(append, &image.bytes, width, height, rgba, pixels, 0) == 0) throw std::bad_alloc();
    return image;
}

/// 0 for an image that cannot be decoded.
double share_of_pixels(const EncodedImage& image, const Budget& budget, bool (*matches)(const unsigned char* pixel)) {
    const std::optional<Header> header = read_header(image.bytes);
    if (!header) return 0;
    const Pixels pixels = decode(image.bytes, *header, budget);
    if (!pixels) return 0;
    double count = 0;
    for (std::uint64_t pixel = 0; pixel < header->pixel_count(); ++pixel) {
        if (matches(pixels.get() + pixel * rgba)) ++count;
    }
    return count / static_cast<double>(header->pixel_count());
}

}  // namespace

std::optional<EncodedImage> make_image(ByteView bytes, std::string_view name, Reading& reading) {
    EncodedImage image{std::string(sniff_mime_type(as_text(bytes))), {}};
    const std::optional<Header> header = read_header(bytes);
    if (!image.mime_type.empty() && (header || !image.is_core())) {
        reading.budget.take(bytes.size());
        image.bytes.assign(bytes.begin(), bytes.end());
        return image;
    }
    if (header) {
        if (const Pixels pixels = decode(bytes, *header, reading.budget)) {
            image = encode_png(pixels.get(), header->width, header->height);
            reading.budget.take(image.bytes.size());
            return image;
        }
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
    const std::optional<Header> header = read_header(image.bytes);
    const Pixels pixels = header ? decode(image.bytes, *header, {}) : Pixels(nullptr, stbi_image_free);
    if (!pixels) refuse("is damaged");
    return {static_cast<std::uint32_t>(header->width),
            static_cast<std::uint32_t>(header->height),
            {pixels.get(), pixels.get() + header->pixel_count() * rgba}};
}

bool has_cutouts(const EncodedImage& image, const Budget& budget) {
    return share_of_pixels(image, budget, [](const unsigned char* pixel) { return pixel[3] < 128; }) > 0;
}

bool is_normal_map(const EncodedImage& image, const Budget& budget) {
    const auto is_blue = [](const unsigned char* pixel) { return pixel[2] > std::max(pixel[0], pixel[1]) + 32; };
    return share_of_pixels(image, budget, is_blue) > 0.5;
}

void warn_of_texture(std::string_view name, const std::string& problem, Reading& reading) {
    reading.warn("texture " + in_quotes(name) + " is left out: it " + problem);
}

}  // namespace sunder::io::detail
