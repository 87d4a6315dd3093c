// The records of an FBX file, which are the same in its binary form and in its text.
// A record has a name, some values and more records. They view the file's bytes, which must outlive them.
#pragma once

#include "files.hpp"
#include "limits.hpp"

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace sunder::io::detail::fbx {

/// A number, or else a string or raw bytes.
struct Value {
    std::string_view text{};
    double number = 0;
    std::int64_t whole = 0;  ///< Ids and times need all 64 bits.
    bool is_number = false;
};

/// A long list of numbers, which is decoded only if it is asked for.
struct Array {
    std::string_view data{};
    std::uint64_t count = 0;
    char type = 0;  ///< The binary form's letter for it, or 0 in text.
    bool is_deflated = false;
    bool is_big_endian = false;
    std::string_view file{};  ///< All the text, to find a line's number for a message.
};

struct Record {
    std::string_view name{};
    std::vector<Value> values{};
    Array array{};
    std::vector<Record> children{};

    /// False for what `child` gives when there is none.
    explicit operator bool() const { return !name.empty(); }

    /// The first of that name, or else an empty record.
    const Record& child(std::string_view wanted) const;
    /// An empty value if there are not that many.
    Value value(std::size_t index = 0) const { return index < values.size() ? values[index] : Value{}; }

    /// Its array, as double, int32 or int64. Refuses one that does not agree with its count.
    template <class Number>
    std::vector<Number> numbers() const;
};

struct RecordFile {
    Record root{};
    std::int64_t version = 0;  ///< Such as 7400.
    bool is_text = false;
};

/// Refuses a file that is malformed, truncated, older than FBX 2011 or past a limit.
RecordFile read_records(ByteView file, const Budget& budget);

// Its parts, for each form.

void check_version(std::int64_t version);
RecordFile read_binary_records(ByteView file, Budget budget);
RecordFile read_text_records(std::string_view text, Budget budget);

Value real_value(double number);
Value whole_value(std::int64_t whole);

/// Each gives an array's numbers to `take` in turn.
using TakeValue = std::function<void(const Value&)>;
void decode_binary_array(const Array& array, const TakeValue& take);
void decode_text_array(const Array& array, const TakeValue& take);

}  // namespace sunder::io::detail::fbx
