// Makes shells of the faces that are not part of any clean, closed surface.
#pragma once

#include "repair/panels.hpp"
#include "repair/repair_log.hpp"
#include "repair/sight.hpp"

namespace sunder::detail {

class OpenFaces {
public:
    OpenFaces(Soup& soup, Memory* scratch) : soup_(soup), scratch_(scratch), stacks_(scratch) {}

    /// Stitches the faces together, sets copies aside, and appends shells that are surveyed but may still be open.
    /// `faces` must be ascending, and `mate_of` is that of `SurfaceLayout`. No ray may have been cast yet.
    void make_shells(Array<Index> faces, std::span<const Index> mate_of, Surveyor& surveyor, Sight& sight,
                     RepairLog& log, Array<ShellDraft>& shells);

    /// Call it once every shell's winding is final. Where a shell has flipped one side of a two-sided face, it gets the
    /// other side instead. The copies that are left go into shells of no matter, one for each shell that they lie on.
    void add_copies(Array<ShellDraft>& shells);

private:
    Soup& soup_;
    Memory* scratch_;
    Array<Stack> stacks_;
};

}  // namespace sunder::detail
