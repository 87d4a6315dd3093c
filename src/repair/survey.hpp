// Measures a shell's area and volume, which tell a solid from a sheet.
#pragma once

#include "subject/source.hpp"

namespace sunder::detail {

struct ShellSurvey {
    double area = 0;
    double volume = 0;    ///< Signed, of the tetrahedra from the origin, once triangles are rewound.
    Index main_part = 0;  ///< The part that gives it the most area.
};

/// Measures each triangle once, so that any shell can then be summed quickly.
class Surveyor {
public:
    Surveyor(const Source& source, Memory* memory) : source_(source), measures_(source.triangles.size(), memory) {}

    /// `faces` are the source's triangles over welded positions. It does not allocate, so it may run beside other
    /// tasks.
    void measure(std::span<const IndexTriple> faces, std::span<const Vec3> positions);

    /// `triangles` must be in ascending order.
    ShellSurvey survey(std::span<const Index> triangles, std::span<const std::uint8_t> rewound) const;

private:
    struct Measure {
        double area = 0;
        double volume = 0;
    };

    const Source& source_;
    PlainArray<Measure> measures_;
};

/// Whether a shell should be a sheet: either it is nearly flat and its holes are nearly as large as its surface, or it
/// has no volume at all.
bool encloses_nothing(double area, double volume, double patch_area);

}  // namespace sunder::detail
