// Binary serialisation, in little-endian order. `ByteWriter` and `ByteReader` have the same member functions, so one
// `transfer_` function template defines a format for both directions. The reader checks each value against the range
// that the format gives it.
#pragma once

#include "base/compiler.hpp"
#include "base/memory.hpp"
#include "math/plane.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace sunder::detail {

inline constexpr float any_finite = std::numeric_limits<float>::max();

/// A 64-bit checksum against accidental damage. Any change within a single 8-byte word changes it.
std::uint64_t checksum(std::span<const std::byte> bytes);

/// Prefetches a newly allocated block. Otherwise cache misses would be much of the cost of filling it.
void warm_up(const void* block, std::size_t size);

template <class Word>
Word load_little_endian(const std::byte* bytes) {
    Word word = 0;
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(&word, bytes, sizeof(Word));
    } else {
        for (std::size_t i = 0; i < sizeof(Word); ++i) {
            word |= static_cast<Word>(static_cast<Word>(bytes[i]) << (8 * i));
        }
    }
    return word;
}

/// In every `transfer_` function, `bytes` is a writer or a reader. The value is const for a writer.
inline void transfer_vector(auto& bytes, auto& vector, float limit = any_finite) {
    bytes.number(vector.x, limit);
    bytes.number(vector.y, limit);
    if constexpr (requires { vector.z; }) bytes.number(vector.z, limit);
    if constexpr (requires { vector.w; }) bytes.number(vector.w, limit);
}

/// Appends to a vector. A limit only decides how many bytes a value takes: the writer does not check it.
class ByteWriter {
public:
    static constexpr bool reads = false;

    explicit ByteWriter(std::vector<std::byte>& bytes) : bytes_(bytes) {}

    template <class Word>
    void word(Word value) {
        for (std::size_t i = 0; i < sizeof(Word); ++i) {
            bytes_.push_back(static_cast<std::byte>(value >> (8 * i)));
        }
    }

    /// A variable-length integer (LEB128): seven bits to a byte, lowest first, with the top bit set if more follow.
    void varint(Index value, Index /*limit*/ = no_index) {
        for (; value >= 0x80; value >>= 7U) {
            word(static_cast<std::uint8_t>(value | 0x80U));
        }
        word(static_cast<std::uint8_t>(value));
    }

    /// An index below `limit`, in 1, 2 or 4 bytes as the limit requires.
    void index(Index value, std::size_t limit) {
        if (limit <= 0x100) return word(static_cast<std::uint8_t>(value));
        if (limit <= 0x10000) return word(static_cast<std::uint16_t>(value));
        word(value);
    }

    /// The index that `field` picks from each element of a list.
    template <class List, class Field>
    void column(const List& list, std::size_t limit, Field field) {
        for (const auto& element : list) {
            index(field(element), limit);
        }
    }

    /// The three indices that `triple` picks from each element: all the first ones, then the second, then the third.
    template <class List, class Triple>
    void triples(const List& list, std::size_t limit, Triple triple) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            column(list, limit, [&](const auto& element) { return triple(element)[corner]; });
        }
    }

    /// A list of triangles: their `points` as `triples`, and then their `source` as a `column`.
    template <class List>
    void faces(const List& list, std::size_t point_limit, std::size_t source_limit) {
        triples(list, point_limit, [](const auto& face) { return face.points; });
        column(list, source_limit, [](const auto& face) { return face.source; });
    }

    /// The vector that `field` picks from each element of a list.
    template <class List, class Field>
    void vector_column(const List& list, float limit, Field field) {
        for (const auto& element : list) {
            transfer_vector(*this, field(element), limit);
        }
    }

    /// A list of vectors whose length is known.
    template <class List>
    void vectors(const List& list, std::uint64_t /*length*/, float limit = any_finite) {
        for (const auto& vector : list) {
            transfer_vector(*this, vector, limit);
        }
    }

    /// An index below `limit`, or `no_index`.
    void optional_index(Index value, std::size_t limit) { index(value + 1, limit + 1); }

    template <class Enum>
    void choice(Enum value, Enum /*last*/) {
        word(static_cast<std::uint8_t>(value));
    }

    void flag(bool value) { choice(value, true); }
    void put_bytes(std::span<const std::byte> bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

    void number(float value, float /*limit*/ = any_finite) { word(std::bit_cast<std::uint32_t>(value)); }
    void number(double value, double /*limit*/) { word(std::bit_cast<std::uint64_t>(value)); }

    /// The length of a list whose elements follow. Each takes at least `min_bytes`, by which the reader bounds the
    /// length.
    template <class List>
    void length(const List& list, std::size_t /*min_bytes*/) {
        varint(count_of(list));
    }

    /// The same for a length that the reader already knows. Nothing is stored.
    template <class List>
    void known_length(const List& /*list*/, std::uint64_t /*length*/, std::size_t /*min_bytes*/) {}

    void require(bool /*holds*/) {}
    static bool failed() { return false; }

private:
    std::vector<std::byte>& bytes_;
};

/// Reads and validates. Once a value is missing or out of range the reader has failed for good, and values that it
/// returned must not be used as indices.
class ByteReader {
public:
    static constexpr bool reads = true;

    explicit ByteReader(std::span<const std::byte> bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

    template <class Word>
    void word(Word& value) {
        value = take<Word>();
    }

    SUNDER_FORCE_INLINE void varint(Index& value, Index limit = no_index) {
        const bool is_one_byte = left() > 0 && static_cast<Index>(*next_) <= std::min(limit, Index{0x7F});
        value = is_one_byte ? static_cast<Index>(*next_++) : take_count(limit);
    }

    SUNDER_FORCE_INLINE void index(Index& value, std::size_t limit) {
        if (limit <= 0x100) {
            value = take<std::uint8_t>();
        } else {
            value = limit <= 0x10000 ? take<std::uint16_t>() : take<Index>();
        }
        if (value >= limit) refuse(value);
    }

    template <class List, class Field>
    void column(List& list, std::size_t limit, Field field) {
        take_indices(list.size(), limit, [rows = std::span(list), field](auto stored) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                field(rows[i]) = stored[i];
            }
        });
    }

    template <class List, class Triple>
    void triples(List& list, std::size_t limit, Triple triple) {
        take_indices(3 * std::uint64_t{list.size()}, limit, [rows = std::span(list), triple](auto stored) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                triple(rows[i]) = stored.triple(i, rows.size());
            }
        });
    }

    /// Faces are most of an asset, so all of a face's fields are filled in one pass over the list.
    template <class List>
    void faces(List& list, std::size_t point_limit, std::size_t source_limit) {
        take_indices(3 * std::uint64_t{list.size()}, point_limit, [&](auto points) {
            take_indices(list.size(), source_limit, [rows = std::span(list), points](auto sources) {
                for (std::size_t i = 0; i < rows.size(); ++i) {
                    rows[i] = {points.triple(i, rows.size()), sources[i]};
                }
            });
        });
    }

    template <class List, class Field>
    void vector_column(List& list, float limit, Field field) {
        const std::span<const std::byte> stored = take_bytes(std::uint64_t{sizeof(field(list[0]))} * list.size());
        require(are_floats_within(stored, limit));
        if (failed_) return;
        const std::byte* next = stored.data();
        for (auto& element : list) {
            copy_floats(next, std::as_writable_bytes(std::span(&field(element), 1)));
            next += sizeof(field(element));
        }
    }

    template <class List>
    void vectors(List& list, std::uint64_t length, float limit = any_finite) {
        known_length(list, length, sizeof(list[0]));
        const std::span<std::byte> floats = std::as_writable_bytes(std::span(list));
        const std::span<const std::byte> stored = take_bytes(floats.size());
        require(are_floats_within(stored, limit));
        if (!failed_ && !floats.empty()) copy_floats(stored.data(), floats);
    }

    void optional_index(Index& value, std::size_t limit) {
        index(value, limit + 1);
        --value;
    }

    template <class Enum>
    void choice(Enum& value, Enum last) {
        Index number = 0;
        index(number, static_cast<std::size_t>(last) + 1);
        value = static_cast<Enum>(number);
    }

    void flag(bool& value) { choice(value, true); }

    void number(float& value, float limit = any_finite) {
        value = std::bit_cast<float>(take<std::uint32_t>());
        if (!(std::abs(value) <= limit)) refuse(value);
    }

    void number(double& value, double limit) {
        value = std::bit_cast<double>(take<std::uint64_t>());
        if (!(std::abs(value) <= limit)) refuse(value);
    }

    template <class List>
    void length(List& list, std::size_t min_bytes) {
        known_length(list, take_length(min_bytes), min_bytes);
    }

    /// Sizes the list, but only if the remaining bytes could fill it, so a forged length cannot cause a huge
    /// allocation.
    template <class List>
    void known_length(List& list, std::uint64_t length, std::size_t min_bytes) {
        require(length <= left() / min_bytes);
        const std::size_t size = failed_ ? 0 : static_cast<std::size_t>(length);
        list.reserve(size);
        warm_up(list.data(), size * sizeof(list[0]));
        list.resize(size);
    }

    Index take_length(std::size_t min_bytes);
    std::span<const std::byte> take_bytes(std::uint64_t size);

    void require(bool holds) {
        if (holds) return;
        failed_ = true;
        next_ = end_;
    }

    bool failed() const { return failed_; }
    std::size_t left() const { return static_cast<std::size_t>(end_ - next_); }
    /// Whether every byte was read and every value was in range.
    bool is_done() const { return !failed_ && left() == 0; }

private:
    template <class Word>
    Word take() {
        if (left() < sizeof(Word)) {
            require(false);
            return 0;
        }
        next_ += sizeof(Word);
        return load_little_endian<Word>(next_ - sizeof(Word));
    }

    Index take_count(Index limit);

    template <class Word>
    struct StoredIndices {
        const std::byte* first;

        Word operator[](std::size_t i) const { return load_little_endian<Word>(first + i * sizeof(Word)); }
        std::array<Index, 3> triple(std::size_t i, std::size_t rows) const {
            return {(*this)[i], (*this)[rows + i], (*this)[2 * rows + i]};
        }
    };

    /// Calls `use` with the next `count` indices, unless there are none or one is missing or out of range.
    template <class Use>
    void take_indices(std::uint64_t count, std::size_t limit, const Use& use) {
        if (limit <= 0x100) return take_words<std::uint8_t>(count, limit, use);
        if (limit <= 0x10000) return take_words<std::uint16_t>(count, limit, use);
        take_words<Index>(count, limit, use);
    }

    template <class Word, class Use>
    void take_words(std::uint64_t count, std::size_t limit, const Use& use) {
        const StoredIndices<Word> stored{take_bytes(sizeof(Word) * count).data()};
        if (failed_ || count == 0) return;
        Word max_index = 0;
        for (std::size_t i = 0; i < count; ++i) {
            max_index = std::max(max_index, stored[i]);
        }
        require(max_index < limit);
        if (!failed_) use(stored);
    }

    /// Whether every float is within `limit` of zero. NaN is not.
    static bool are_floats_within(std::span<const std::byte> stored, float limit);

    static void copy_floats(const std::byte* stored, std::span<std::byte> floats) {
        if constexpr (std::endian::native == std::endian::little) {
            std::memcpy(floats.data(), stored, floats.size());
        } else {
            for (std::size_t at = 0; at < floats.size(); at += sizeof(float)) {
                std::reverse_copy(stored + at, stored + at + sizeof(float), &floats[at]);
            }
        }
    }

    template <class T>
    void refuse(T& value) {
        require(false);
        value = 0;
    }

    const std::byte* next_;
    const std::byte* end_;
    bool failed_ = false;
};

void transfer_plane(auto& bytes, auto& plane) {
    transfer_vector(bytes, plane.normal, 2);
    bytes.number(plane.offset, 1e30F);
    bytes.require(std::abs(length_squared(plane.normal) - 1) < 1e-3F);
}

/// Delta coding for ids in ascending order. `next` is the minimum that this id may be, and is advanced past it.
template <class Bytes>
void transfer_ascending(Bytes& bytes, auto& id, Index& next, Index limit = no_index) {
    Index gap = id - next;
    bytes.varint(gap);
    bytes.require(next < limit && gap < limit - next);
    if constexpr (Bytes::reads) id = bytes.failed() ? 0 : next + gap;
    next = id + 1;
}

}  // namespace sunder::detail
