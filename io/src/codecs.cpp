#include "codecs.hpp"

// GCC 14 takes fields that stb reads only for files to be unset for memory.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

// stb's functions are static here, so that they cannot clash with a game's own copy.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <memory>
#include <new>
#include <unordered_map>

namespace sunder::io::detail {
namespace {

constexpr int rgba = 4;

bool fits_stb(std::size_t size) {
    return size > 0 && size <= std::numeric_limits<int>::max();
}

void append_big_endian(Bytes& bytes, std::uint32_t number) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
        bytes.push_back(static_cast<unsigned char>(number >> shift));
    }
}

void append_png_chunk(Bytes& png, std::string_view type, ByteView content) {
    append_big_endian(png, static_cast<std::uint32_t>(content.size()));
    const std::size_t first = png.size();
    std::ranges::copy(type, std::back_inserter(png));
    png.insert(png.end(), content.begin(), content.end());
    append_big_endian(png, stbiw__crc32(&png[first], static_cast<int>(png.size() - first)));
}

/// stb writes no palettes. Nothing unless the image is opaque and has at most 256 colours.
std::optional<Bytes> encode_indexed_png(const Image& image) {
    std::unordered_map<std::uint32_t, unsigned char> indices;
    Bytes palette;
    Bytes rows;
    for (std::size_t pixel = 0; pixel < image.pixels.size() / rgba; ++pixel) {
        const ByteView color = ByteView(image.pixels).subspan(pixel * rgba, rgba);
        const auto key = static_cast<std::uint32_t>(color[0] << 16U | color[1] << 8U | color[2]);
        const auto [entry, is_new] = indices.try_emplace(key, static_cast<unsigned char>(indices.size()));
        if (color[3] < 255 || indices.size() > 256) return std::nullopt;
        if (is_new) palette.insert(palette.end(), color.begin(), color.end() - 1);
        if (pixel % image.width == 0) rows.push_back(0);  // The row has no filter.
        rows.push_back(entry->second);
    }
    int size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> stream(
        stbi_zlib_compress(rows.data(), static_cast<int>(rows.size()), &size, stbi_write_png_compression_level),
        std::free);
    if (!stream) throw std::bad_alloc();

    Bytes header;
    append_big_endian(header, image.width);
    append_big_endian(header, image.height);
    for (const unsigned char field : {8, 3, 0, 0, 0}) {  // Indices of 8 bits, in the usual form.
        header.push_back(field);
    }
    Bytes png{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    append_png_chunk(png, "IHDR", header);
    append_png_chunk(png, "PLTE", palette);
    append_png_chunk(png, "IDAT", {stream.get(), static_cast<std::size_t>(size)});
    append_png_chunk(png, "IEND", {});
    return png;
}

}  // namespace

std::optional<std::uint64_t> pixel_count(ByteView encoded) {
    int width = 0;
    int height = 0;
    const auto size = static_cast<int>(encoded.size());
    if (!fits_stb(encoded.size()) || stbi_info_from_memory(encoded.data(), size, &width, &height, nullptr) == 0) {
        return std::nullopt;
    }
    // The height is negative in a BMP that runs from the top down.
    return static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(std::abs(std::int64_t{height}));
}

std::optional<Image> decode_rgba(ByteView encoded) {
    if (!fits_stb(encoded.size())) return std::nullopt;
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> pixels(
        stbi_load_from_memory(encoded.data(), static_cast<int>(encoded.size()), &width, &height, &channels, rgba),
        stbi_image_free);
    const char* failure = pixels ? nullptr : stbi_failure_reason();
    if (failure != nullptr && std::string_view(failure) == "outofmem") throw std::bad_alloc();
    if (!pixels || width == 0 || height == 0) return std::nullopt;
    return Image{static_cast<std::uint32_t>(width),
                 static_cast<std::uint32_t>(height),
                 {pixels.get(), pixels.get() + std::ptrdiff_t{rgba} * width * height}};
}

Bytes encode_png(const Image& image) {
    if (std::optional<Bytes> indexed = encode_indexed_png(image)) return *std::move(indexed);
    const auto append = [](void* context, void* data, int size) {
        const auto* first = static_cast<const unsigned char*>(data);
        Bytes& bytes = *static_cast<Bytes*>(context);
        bytes.insert(bytes.end(), first, first + size);
    };
    Bytes bytes;
    const auto width = static_cast<int>(image.width);
    const auto height = static_cast<int>(image.height);
    if (stbi_write_png_to_func(append, &bytes, width, height, rgba, image.pixels.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    return bytes;
}

bool inflate(ByteView stream, std::span<unsigned char> out) {
    if (!fits_stb(stream.size()) || !fits_stb(out.size())) return out.empty();
    const auto size = static_cast<int>(out.size());
    return stbi_zlib_decode_buffer(reinterpret_cast<char*>(out.data()), size,
                                   reinterpret_cast<const char*>(stream.data()),
                                   static_cast<int>(stream.size())) == size;
}

}  // namespace sunder::io::detail
