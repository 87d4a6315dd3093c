#include "fbx/records.hpp"

#include "formats/lines.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

namespace sunder::io::detail::fbx {

const Record& Record::child(std::string_view wanted) const {
    static const Record none;
    const auto found =
        std::find_if(children.begin(), children.end(), [&](const Record& each) { return each.name == wanted; });
    return found == children.end() ? none : *found;
}

template <class Number>
std::vector<Number> Record::numbers() const {
    std::vector<Number> all;
    // A count in text has not been held to the size of its data yet.
    all.reserve(array.type == 0 ? std::min<std::uint64_t>(array.count, array.data.size()) : array.count);
    const auto take = [&](const Value& each) {
        using Limits = std::numeric_limits<Number>;
        if constexpr (std::is_integral_v<Number>) {
            all.push_back(static_cast<Number>(std::clamp<std::int64_t>(each.whole, Limits::min(), Limits::max())));
        } else {
            all.push_back(each.number);
        }
    };
    (array.type == 0 ? decode_text_array : decode_binary_array)(array, take);
    return all;
}

template std::vector<double> Record::numbers() const;
template std::vector<std::int32_t> Record::numbers() const;
template std::vector<std::int64_t> Record::numbers() const;

Value real_value(double number) {
    constexpr double most_whole = 9e18;
    return {{}, number, std::abs(number) < most_whole ? static_cast<std::int64_t>(number) : 0, true};
}

Value whole_value(std::int64_t whole) {
    return {{}, static_cast<double>(whole), whole, true};
}

void check_version(std::int64_t version) {
    if (version >= 7100) return;
    refuse("is FBX of version " + std::to_string(version) + "; export it as FBX 2011 (7100) or later",
           ErrorCode::unsupported);
}

RecordFile read_records(ByteView file, const Budget& budget) {
    if (as_text(file).starts_with("Kaydara FBX Binary")) return read_binary_records(file, budget);
    return read_text_records(Lines(as_text(file)).rest(), budget);
}

}  // namespace sunder::io::detail::fbx
