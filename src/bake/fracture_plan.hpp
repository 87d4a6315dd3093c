// Divides a subject by material, since no fragment may hold two, and decides how many pieces each is broken into.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// All the breakable matter of one material.
struct MaterialGroup {
    Solid solid;  ///< Until its roots are made.
    Bulk bulk;
    Index piece_count = 0;
    Index job = 0;
};

/// One run of a pattern, over the roots of one or more materials.
struct FractureJob {
    Pattern pattern = Pattern::planes;
    Index piece_count = 0;  ///< The first job's takes in the kept parts.
    double typical_matter = 0;
};

struct FracturePlan {
    explicit FracturePlan(Memory* memory) : groups(memory), jobs(memory), member_of_shell(memory) {}

    /// The job that cuts a root. It is the first for one that is kept.
    Index job_of(const Piece& root, const Subject& subject) const;

    Array<MaterialGroup> groups;  ///< By ascending `Shell::material`. Empty if everything is kept.
    Array<FractureJob> jobs;      ///< Materials that share `BakeOptions::pieces` are one job, but for Voronoi.
    Index piece_count = 0;        ///< Of all the jobs.
    double typical_matter = 0;    ///< Of all the breakable matter.
    /// Once the roots are made: which of them, from 1, each shell is in, if that is a member, and otherwise 0. Members
    /// may overlap. It is empty if there are none.
    Array<Index> member_of_shell;
};

/// Fails if that would be more than `max_fragments`.
Result<FracturePlan> plan_fracture(Solid breakable, Index kept_count, const Subject& subject,
                                   const BakeOptions& options, Memory* scratch);

}  // namespace sunder::detail
