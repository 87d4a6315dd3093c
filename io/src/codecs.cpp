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

#include <cstdlib>
#include <limits>
#include <memory>
#include <new>

namespace sunder::io::detail {
namespace {

constexpr int rgba = 4;

bool fits_stb(std::size_t size) {
    return size > 0 && size <= std::numeric_limits<int>::max();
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
