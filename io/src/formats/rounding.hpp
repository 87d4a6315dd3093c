// What positions lose when they become floats. A survey's or a scan's may lie millions of units from the origin.
#pragma once

#include "formats/lines.hpp"
#include "reading.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace sunder::io::detail {

class Rounding {
public:
    float to_float(std::size_t axis, double coordinate) {
        const auto rounded = narrowed(coordinate);
        ranges_[axis].low = std::min(ranges_[axis].low, coordinate);
        ranges_[axis].high = std::max(ranges_[axis].high, coordinate);
        largest_shift_ = std::max(largest_shift_, std::abs(coordinate - rounded));
        return rounded;
    }

    void warn_if_coarse(Reading& reading) const {
        double size = 0;
        for (const Range& range : ranges_) {
            size = std::max(size, range.high - range.low);
        }
        if (largest_shift_ <= size / 1000) return;
        reading.warn("it is so far from the origin that 32-bit floats bend its shape; move it nearer");
    }

private:
    struct Range {
        double low = std::numeric_limits<double>::infinity();
        double high = -std::numeric_limits<double>::infinity();
    };

    std::array<Range, 3> ranges_{};
    double largest_shift_ = 0;
};

}  // namespace sunder::io::detail
