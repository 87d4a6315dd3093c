// The binary form of FBX. A record is where it ends, a count and a size of its values, its name, the values, and then
// its children. Each value starts with a letter for its type.
#include "codecs.hpp"
#include "fbx/records.hpp"
#include "refusal.hpp"

#include <bit>

namespace sunder::io::detail::fbx {
namespace {

constexpr std::size_t byte_order_offset = 22;

[[noreturn]] void refuse_damaged_record() {
    refuse("has a damaged FBX record");
}

/// Of a number of that type, or of each in an array, whose letter is the same in lower case. 0 for any other.
std::size_t size_of_type(char type) {
    constexpr std::string_view letters = "BbCcZYIiFfLlDd";
    constexpr std::string_view sizes = "11111244448888";
    const std::size_t found = letters.find(type);
    return found == std::string_view::npos ? 0 : static_cast<std::size_t>(sizes[found] - '0');
}

class ByteCursor {
public:
    ByteCursor(ByteView bytes, bool is_big_endian) : bytes_(bytes), is_big_endian_(is_big_endian) {}

    std::uint64_t offset() const { return offset_; }

    std::string_view take(std::uint64_t size) {
        if (!fits(offset_, size, bytes_.size())) refuse("is truncated: a record runs past the end of the file");
        offset_ += size;
        return as_text(bytes_.subspan(offset_ - size, size));
    }

    std::uint64_t take_unsigned(std::size_t size) {
        const ByteView bytes = as_bytes(take(size));
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < size; ++i) {
            value = value << 8U | bytes[is_big_endian_ ? i : size - 1 - i];
        }
        return value;
    }

    Value take_number(char type, std::size_t size) {
        const std::uint64_t bits = take_unsigned(size);
        if (type == 'D' || type == 'd') return real_value(std::bit_cast<double>(bits));
        if (type == 'F' || type == 'f') return real_value(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
        const std::size_t spare_bits = 64 - 8 * size;
        return whole_value(static_cast<std::int64_t>(bits << spare_bits) >> spare_bits);
    }

private:
    ByteView bytes_;
    bool is_big_endian_;
    std::uint64_t offset_ = 0;
};

class BinaryReader {
public:
    BinaryReader(ByteView file, Budget budget)
        : is_big_endian_(little_endian(file, byte_order_offset, 1) != 0),
          cursor_(file, is_big_endian_),
          file_size_(file.size()),
          budget_(budget) {}

    RecordFile read() {
        cursor_.take(byte_order_offset + 1);
        RecordFile file{.version = static_cast<std::int64_t>(cursor_.take_unsigned(4))};
        check_version(file.version);
        field_size_ = file.version >= 7500 ? 8 : 4;
        read_children(file.root, file_size_, 1);
        return file;
    }

private:
    /// A list of records ends with one that is all zeros, or else where its parent does.
    void read_children(Record& parent, std::uint64_t end, std::uint64_t depth) {
        while (cursor_.offset() < end || depth == 1) {
            const std::uint64_t record_end = cursor_.take_unsigned(field_size_);
            if (record_end == 0) return;
            if (record_end > file_size_) refuse("is truncated: a record runs past the end of the file");
            check_nesting(depth, "has records");
            const std::uint64_t value_count = cursor_.take_unsigned(field_size_);
            const std::uint64_t values_size = cursor_.take_unsigned(field_size_);

            Record& record = parent.children.emplace_back();
            record.name = cursor_.take(cursor_.take_unsigned(1));
            if (record_end > end || value_count > values_size || !fits(cursor_.offset(), values_size, record_end)) {
                refuse_damaged_record();
            }
            budget_.take(sizeof(Record) + value_count * sizeof(Value));
            const std::uint64_t values_end = cursor_.offset() + values_size;
            for (std::uint64_t i = 0; i < value_count; ++i) {
                read_value(record);
            }
            if (cursor_.offset() != values_end) refuse_damaged_record();
            read_children(record, record_end, depth + 1);
            if (cursor_.offset() > record_end) refuse_damaged_record();
            cursor_.take(record_end - cursor_.offset());
        }
    }

    void read_value(Record& record) {
        const char type = cursor_.take(1)[0];
        const std::size_t size = size_of_type(type);
        if (type == 'S' || type == 'R') {
            record.values.push_back({cursor_.take(cursor_.take_unsigned(4))});
        } else if (size == 0) {
            refuse_damaged_record();
        } else if (type < 'a') {
            record.values.push_back(cursor_.take_number(type, size));
        } else {
            record.array = read_array(type, size);
        }
    }

    Array read_array(char type, std::size_t size) {
        constexpr std::uint64_t best_ratio = 1032;  // Of deflate.
        Array array{.type = type, .is_big_endian = is_big_endian_};
        array.count = cursor_.take_unsigned(4);
        array.is_deflated = cursor_.take_unsigned(4) != 0;
        array.data = cursor_.take(cursor_.take_unsigned(4));
        budget_.take(array.count, size);
        if (array.count * size / (array.is_deflated ? best_ratio : 1) > array.data.size()) {
            refuse("has an array with a count far past the size of its data");
        }
        return array;
    }

    bool is_big_endian_;
    ByteCursor cursor_;
    std::uint64_t file_size_;
    Budget budget_;  ///< A copy, since the records are gone once the model is read.
    std::size_t field_size_ = 4;
};

}  // namespace

RecordFile read_binary_records(ByteView file, Budget budget) {
    return BinaryReader(file, budget).read();
}

void decode_binary_array(const Array& array, const TakeValue& take) {
    const std::size_t size = size_of_type(array.type);
    Bytes inflated(array.is_deflated ? array.count * size : 0);
    if (!inflated.empty() && !inflate(as_bytes(array.data), inflated)) {
        refuse("is damaged: a compressed list does not agree with its count");
    }
    ByteCursor cursor(array.is_deflated ? ByteView(inflated) : as_bytes(array.data), array.is_big_endian);
    for (std::uint64_t i = 0; i < array.count; ++i) {
        take(cursor.take_number(array.type, size));
    }
}

}  // namespace sunder::io::detail::fbx
