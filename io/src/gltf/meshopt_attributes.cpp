#include "gltf/meshopt_attributes.hpp"

#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace sunder::io::detail {
namespace {

constexpr std::size_t group_size = 16;

void store_little_endian(std::uint64_t value, std::span<unsigned char> out) {
    for (unsigned char& byte : out) {
        byte = static_cast<unsigned char>(value);
        value >>= 8U;
    }
}

/// Field `index` of a list of two-bit fields.
unsigned two_bits(ByteView fields, std::size_t index) {
    return fields[index / 4] >> (2 * (index % 4)) & 3U;
}

/// Reads the differences between elements. A block holds them a byte's place at a time, in groups of 16 elements.
class DeltaReader {
public:
    explicit DeltaReader(ByteView blocks) : rest_(blocks) {}

    bool is_at_end() const { return rest_.empty(); }

    void read_block(std::span<unsigned char> elements, std::size_t stride) {
        const std::size_t count = elements.size() / stride;
        const ByteView controls = take(stride / 4);
        for (std::size_t place = 0; place < stride; ++place) {
            const Bytes deltas = read_place(two_bits(controls, place), count);
            for (std::size_t i = 0; i < count; ++i) {
                elements[i * stride + place] = deltas[i];
            }
        }
    }

private:
    ByteView take(std::size_t size) {
        if (size > rest_.size()) refuse_damaged_meshopt();
        const ByteView taken = rest_.first(size);
        rest_ = rest_.subspan(size);
        return taken;
    }

    Bytes read_place(unsigned control, std::size_t count) {
        constexpr unsigned all_zero = 2;
        constexpr unsigned verbatim = 3;
        constexpr std::array<unsigned, 5> widths{0, 1, 2, 4, 8};
        const std::size_t groups = (count + group_size - 1) / group_size;
        Bytes deltas(groups * group_size);
        if (control == verbatim) std::copy_n(take(count).begin(), count, deltas.begin());
        if (control >= all_zero) return deltas;

        const ByteView modes = take((groups + 3) / 4);
        for (std::size_t group = 0; group < groups; ++group) {
            read_group(widths[control + two_bits(modes, group)], &deltas[group * group_size]);
        }
        return deltas;
    }

    /// A field of all ones stands for a whole byte that follows the group's fields.
    void read_group(unsigned width, unsigned char* deltas) {
        const ByteView fields = take(group_size * width / 8);
        const unsigned all_ones = (1U << width) - 1;
        for (std::size_t i = 0; i < group_size && width > 0; ++i) {
            const std::size_t bit = i * width;
            const std::size_t shift = width == 1 ? bit % 8 : 8 - width - bit % 8;
            const unsigned field = fields[bit / 8] >> shift & all_ones;
            deltas[i] = static_cast<unsigned char>(field == all_ones && width < 8 ? take(1)[0] : field);
        }
    }

    ByteView rest_;
};

/// Turns four bytes of differences into values. They are zigzag bytes, zigzag pairs of bytes, or a rotated XOR.
void add_previous(unsigned mode, ByteView previous, std::span<unsigned char> bytes) {
    const std::size_t size = std::size_t{1} << (mode & 15U);
    if (size > 4 || (size < 4 && mode > 15)) refuse_damaged_meshopt();
    for (std::size_t at = 0; at < 4; at += size) {
        const auto before = static_cast<std::uint32_t>(little_endian(previous, at, size));
        const auto delta = static_cast<std::uint32_t>(little_endian(bytes, at, size));
        const std::uint32_t difference = (delta & 1U) != 0 ? ~(delta >> 1U) : delta >> 1U;
        const std::uint32_t flipped = std::rotr(delta, static_cast<int>(mode >> 4U));
        store_little_endian(size == 4 ? before ^ flipped : before + difference, bytes.subspan(at, size));
    }
}

}  // namespace

void refuse_damaged_meshopt() {
    refuse("has meshopt data that is damaged");
}

void decode_meshopt_attributes(ByteView stream, std::size_t stride, std::span<unsigned char> out) {
    // The stream ends with padding, the element before the first, and a mode for every four bytes of an element.
    const std::size_t tail_size = stride + stride / 4;
    const std::size_t padded_tail_size = std::max<std::size_t>(tail_size, 24);
    if (stream.size() <= padded_tail_size) refuse_damaged_meshopt();

    DeltaReader reader(stream.subspan(1, stream.size() - 1 - padded_tail_size));
    const std::size_t block_size = stride * std::min<std::size_t>(8192 / stride / group_size * group_size, 256);
    for (std::size_t at = 0; at < out.size(); at += block_size) {
        reader.read_block(out.subspan(at, std::min(block_size, out.size() - at)), stride);
    }
    if (!reader.is_at_end()) refuse_damaged_meshopt();

    const ByteView modes = stream.last(stride / 4);
    for (std::size_t at = 0; at < out.size(); at += 4) {
        const ByteView previous = at < stride ? stream.last(tail_size).subspan(at) : ByteView(out).subspan(at - stride);
        add_previous(modes[at % stride / 4], previous, out.subspan(at, 4));
    }
}

void undo_meshopt_color_filter(std::span<unsigned char> elements, std::size_t stride) {
    const std::size_t size = stride / 4;
    const int full = size == 1 ? 0xFF : 0xFFFF;
    for (std::size_t at = 0; at < elements.size(); at += stride) {
        const auto component = [&](std::size_t i) {
            return static_cast<int>(little_endian(elements, at + i * size, size));
        };
        const auto chroma = [&](std::size_t i) {
            return component(i) > full / 2 ? component(i) - full - 1 : component(i);
        };
        // The highest bit that is set in alpha tells how many bits the colour has. Alpha itself has one less.
        const int most = (2 << (std::bit_width(static_cast<unsigned>(component(3)) | 1U) - 1)) - 1;
        const int luma = component(0);
        const std::array<int, 4> color{luma + chroma(1) - chroma(2), luma + chroma(2), luma - chroma(1) - chroma(2),
                                       2 * (component(3) % ((most + 1) / 2)) + component(3) % 2};
        for (std::size_t i = 0; i < color.size(); ++i) {
            const auto level = static_cast<std::uint64_t>(std::clamp(color[i], 0, most));
            store_little_endian((level * full + most / 2) / most, elements.subspan(at + i * size, size));
        }
    }
}

}  // namespace sunder::io::detail
