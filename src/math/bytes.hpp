// Little-endian bytes. The writer and the reader have the same calls, so that one function template states a format
// for both, and the reader checks each value against the range that the format gives it.
#pragma once

#include "math/memory.hpp"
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

/// Any change to one 8-byte word changes it.
std::uint64_t checksum(std::span<const std::byte> bytes);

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

/// In each `transfer` function, the value is const for a writer.
inline void transfer_vector(auto& bytes, auto& vector, float most = any_finite) {
    bytes.number(vector.x, most);
    bytes.number(vector.y, most);
    if constexpr (requires { vector.z; }) bytes.number(vector.z, most);
    if constexpr (requires { vector.w; }) bytes.number(vector.w, most);
}

/// Appends to a vector. Limits say how wide a value is, and are not checked.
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

    /// Seven bits to a byte, lowest first; the top bit says that more follow.
    void count(Index value, Index /*most*/ = no_index) {
        for (; value >= 0x80; value >>= 7U) {
            word(static_cast<std::uint8_t>(value | 0x80U));
        }
        word(static_cast<std::uint8_t>(value));
    }

    /// One of `limit` things, in 1, 2 or 4 bytes.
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

    /// The vector that `field` picks from each element of a list.
    template <class List, class Field>
    void vector_column(const List& list, float most, Field field) {
        for (const auto& element : list) {
            transfer_vector(*this, field(element), most);
        }
    }

    /// A list of vectors whose length is known.
    template <class List>
    void vectors(const List& list, std::uint64_t /*length*/, float most = any_finite) {
        for (const auto& vector : list) {
            transfer_vector(*this, vector, most);
        }
    }

    /// One of `limit` things, or `no_index`.
    void optional_index(Index value, std::size_t limit) { index(value + 1, limit + 1); }

    template <class Enum>
    void choice(Enum value, Enum /*last*/) {
        word(static_cast<std::uint8_t>(value));
    }

    void flag(bool value) { choice(value, true); }
    void number(float value, float /*most*/ = any_finite) { word(std::bit_cast<std::uint32_t>(value)); }
    void number(double value, double /*most*/) { word(std::bit_cast<std::uint64_t>(value)); }

    /// The length of a list whose elements follow, and take at least so many bytes each.
    template <class List>
    void length(const List& list, std::size_t /*least_bytes*/) {
        count(count_of(list));
    }

    /// The same where the length is known already, and is not stored.
    template <class List>
    void known_length(const List& /*list*/, std::uint64_t /*length*/, std::size_t /*least_bytes*/) {}

    void require(bool /*holds*/) {}
    static bool failed() { return false; }

private:
    std::vector<std::byte>& bytes_;
};

/// Once a value is missing or out of its range, the reader has failed, and what it gave must not be used as an index.
class ByteReader {
public:
    static constexpr bool reads = true;

    explicit ByteReader(std::span<const std::byte> bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

    template <class Word>
    void word(Word& value) {
        value = take<Word>();
    }

    void count(Index& value, Index most = no_index);

    void index(Index& value, std::size_t limit) {
        if (limit <= 0x100) {
            value = take<std::uint8_t>();
        } else {
            value = limit <= 0x10000 ? take<std::uint16_t>() : take<Index>();
        }
        if (value >= limit) refuse(value);
    }

    template <class List, class Field>
    void column(List& list, std::size_t limit, Field field) {
        if (limit <= 0x100) return take_column<std::uint8_t>(list, limit, field);
        if (limit <= 0x10000) return take_column<std::uint16_t>(list, limit, field);
        take_column<Index>(list, limit, field);
    }

    template <class List, class Field>
    void vector_column(List& list, float most, Field field) {
        const std::span<const std::byte> stored = take_bytes(std::uint64_t{sizeof(field(list[0]))} * list.size());
        require(are_floats_within(stored, most));
        if (failed_) return;
        const std::byte* next = stored.data();
        for (auto& element : list) {
            copy_floats(next, std::as_writable_bytes(std::span(&field(element), 1)));
            next += sizeof(field(element));
        }
    }

    template <class List>
    void vectors(List& list, std::uint64_t length, float most = any_finite) {
        known_length(list, length, sizeof(list[0]));
        const std::span<std::byte> floats = std::as_writable_bytes(std::span(list));
        const std::span<const std::byte> stored = take_bytes(floats.size());
        require(are_floats_within(stored, most));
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

    void number(float& value, float most = any_finite) {
        value = std::bit_cast<float>(take<std::uint32_t>());
        if (!(std::abs(value) <= most)) refuse(value);
    }

    void number(double& value, double most) {
        value = std::bit_cast<double>(take<std::uint64_t>());
        if (!(std::abs(value) <= most)) refuse(value);
    }

    template <class List>
    void length(List& list, std::size_t least_bytes) {
        known_length(list, take_length(least_bytes), least_bytes);
    }

    /// No list is made longer than the bytes that are left could fill.
    template <class List>
    void known_length(List& list, std::uint64_t length, std::size_t least_bytes) {
        require(length <= left() / least_bytes);
        list.resize(failed_ ? 0 : static_cast<std::size_t>(length));
    }

    Index take_length(std::size_t least_bytes);
    std::span<const std::byte> take_bytes(std::uint64_t size);

    void require(bool holds) {
        if (holds) return;
        failed_ = true;
        next_ = end_;
    }

    bool failed() const { return failed_; }
    std::size_t left() const { return static_cast<std::size_t>(end_ - next_); }
    /// All was read, and all was in range.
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

    template <class Word, class List, class Field>
    void take_column(List& list, std::size_t limit, Field field) {
        const std::byte* next = take_bytes(std::uint64_t{sizeof(Word)} * list.size()).data();
        if (failed_ || list.empty()) return;
        Word greatest = 0;
        for (auto& element : list) {
            const auto value = load_little_endian<Word>(std::exchange(next, next + sizeof(Word)));
            greatest = std::max(greatest, value);
            field(element) = value;
        }
        require(greatest < limit);
    }

    /// Whether none is NaN, or farther from zero than `most`.
    static bool are_floats_within(std::span<const std::byte> stored, float most);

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

/// Ids in rising order, each stored as its gap from the one before. `next` is the least that it may be.
template <class Bytes>
void transfer_rising(Bytes& bytes, auto& id, Index& next, Index limit = no_index) {
    Index gap = id - next;
    bytes.count(gap);
    bytes.require(next < limit && gap < limit - next);
    if constexpr (Bytes::reads) id = bytes.failed() ? 0 : next + gap;
    next = id + 1;
}

}  // namespace sunder::detail
