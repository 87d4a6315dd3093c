#include "repair/survey.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail {

inline Surveyor::Measure Surveyor::measure_of(const IndexTriple& corners) const {
    const Vec3* positions = soup_.positions.data();
    const auto [a, b, c] = corners;
    const Vec3d doubled = area_vector(widen(positions[a]), widen(positions[b]), widen(positions[c]));
    return {length(doubled) / 2, dot(doubled, widen(positions[a])) * (1.0 / 6)};
}

void Surveyor::measure_all() {
    std::ranges::transform(soup_.faces, measures_.begin(), [&](const IndexTriple& face) { return measure_of(face); });
}

void Surveyor::measure_again(std::span<const Index> faces, Memory* scratch) {
    Array<std::array<Corner, 3>> triangles(scratch);
    for (const Index face : faces) {
        triangles.clear();
        soup_.split(face, triangles);
        measures_[face] = {};
        for (const auto& [a, b, c] : triangles) {
            const Measure part = measure_of({a.point, b.point, c.point});
            measures_[face].area += part.area;
            measures_[face].volume += part.volume;
        }
    }
}

void Surveyor::survey(ShellDraft& shell) const {
    const std::span<const Index> faces = shell.faces;
    assert(std::is_sorted(faces.begin(), faces.end()));
    const std::span<const SourcePart> parts = soup_.source.parts;
    double area = 0;
    double volume = 0;
    double max_part_area = -1;
    for (std::size_t next = 0; next < faces.size();) {
        const Index part = soup_.part_of(faces[next]);
        const Index end = part + 1 < parts.size() ? parts[part + 1].first_triangle : no_index;
        double part_area = 0;
        for (; next < faces.size() && faces[next] < end; ++next) {
            const Measure& measure = measures_[faces[next]];
            part_area += measure.area;
            volume += soup_.flipped[faces[next]] != 0 ? -measure.volume : measure.volume;
        }
        area += part_area;
        if (part_area > max_part_area) {
            max_part_area = part_area;
            shell.part = part;
        }
    }
    shell.area = area;
    shell.volume = volume;
}

double cube_of_area(double area) {
    return area * std::sqrt(area);
}

bool encloses_nothing(double area, double volume) {
    return std::abs(volume) <= std::max(1e-5 * cube_of_area(area), 0.2 * rounding_noise * area);
}

}  // namespace sunder::detail
