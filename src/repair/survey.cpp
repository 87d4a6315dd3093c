#include "repair/survey.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail {

void Surveyor::measure(std::span<const IndexTriple> faces, std::span<const Vec3> positions) {
    for (std::size_t triangle = 0; triangle < measures_.size(); ++triangle) {
        const auto [a, b, c] = faces[triangle];
        const Vec3d doubled = area_vector(widen(positions[a]), widen(positions[b]), widen(positions[c]));
        measures_[triangle] = {length(doubled) / 2, dot(doubled, widen(positions[a])) * (1.0 / 6)};
    }
}

ShellSurvey Surveyor::survey(std::span<const Index> triangles, std::span<const std::uint8_t> rewound) const {
    assert(std::is_sorted(triangles.begin(), triangles.end()));
    ShellSurvey found;
    double max_part_area = -1;
    for (std::size_t next = 0; next < triangles.size();) {
        const Index part = source_.triangles[triangles[next]].part;
        const Index end = part + 1 < source_.parts.size() ? source_.parts[part + 1].first_triangle : no_index;
        double part_area = 0;
        for (; next < triangles.size() && triangles[next] < end; ++next) {
            const Measure& measure = measures_[triangles[next]];
            part_area += measure.area;
            found.volume += rewound[triangles[next]] != 0 ? -measure.volume : measure.volume;
        }
        found.area += part_area;
        if (part_area > max_part_area) {
            max_part_area = part_area;
            found.main_part = part;
        }
    }
    return found;
}

bool encloses_nothing(double area, double volume, double patch_area) {
    const double cube = area * std::sqrt(area);
    if (patch_area > 0.75 * area && std::abs(volume) < 0.03 * cube) return true;
    return std::abs(volume) <= std::max(1e-5 * cube, 0.2 * rounding_noise * area);
}

}  // namespace sunder::detail
