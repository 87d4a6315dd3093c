// One number of an FBX animation over time, with stepped, straight and cubic keys.
#pragma once

#include "fbx/document.hpp"

#include <vector>

namespace sunder::io::detail::fbx {

inline constexpr double ticks_per_second = 46'186'158'000.0;

class Curve {
public:
    struct Key {
        double time = 0;  ///< In seconds.
        double value = 0;
        // The rest is about the span from this key to the next.
        std::uint32_t flags = 0;
        double start_slope = 0;
        double end_slope = 0;
        double start_weight = 1.0 / 3;  ///< The share of the span that the tangent's handle covers.
        double end_weight = 1.0 / 3;

        bool is_step() const;
    };

    Curve() = default;
    /// Refuses keys that are NaN or out of order, and lists whose counts disagree.
    Curve(const Object& curve, const Document& document);

    const std::vector<Key>& keys() const { return keys_; }
    bool is_constant() const;

    /// It must have a key. Before its first and after its last, it holds still.
    double value_at(double time) const;

private:
    void read_tangents(const Record& record, bool are_floats_written_as_bits);
    double automatic_slope(std::size_t index) const;

    std::vector<Key> keys_;
};

}  // namespace sunder::io::detail::fbx
