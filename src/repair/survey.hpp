// Measures a shell's area and volume, which tell a solid from a sheet.
#pragma once

#include "repair/soup.hpp"

namespace sunder::detail {

/// Measures each face once, so that any set of them can then be summed quickly.
class Surveyor {
public:
    Surveyor(const Soup& soup, Memory* memory) : soup_(soup), measures_(soup.faces.size(), memory) {}

    /// It does not allocate, so it may run beside other tasks.
    void measure_all();
    /// For faces whose corners have moved, or that have gained edge points.
    void measure_again(std::span<const Index> faces, Memory* scratch);

    double area_of(Index face) const { return measures_[face].area; }
    /// The signed volume of the tetrahedron from the origin to the face, as the source has wound it.
    double volume_of(Index face) const { return measures_[face].volume; }

    /// Sets the shell's `part` and `area`, and its `volume` to that of its faces alone.
    void survey(ShellDraft& shell) const;

private:
    struct Measure {
        double area = 0;
        double volume = 0;
    };

    Measure measure_of(const IndexTriple& corners) const;

    const Soup& soup_;
    PlainArray<Measure> measures_;
};

/// The volume of a cube that is as wide as a square of this area. Against it, a volume tells how plump a shape is.
double cube_of_area(double area);

/// Whether a closed surface has no volume to speak of.
bool encloses_nothing(double area, double volume);

}  // namespace sunder::detail
