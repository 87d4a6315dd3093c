#pragma once

#include "subject/source.hpp"

namespace sunder::detail {

/// What all fragments of one subject refer to. A face's `source` is a source triangle or, past those, a patch's.
struct Subject {
    explicit Subject(Memory* memory)
        : source(memory),
          patch_normals(memory),
          shells(memory),
          shell_of_source(memory),
          grain_of_shell(memory),
          joint_parents(memory) {}

    ShellTable table() const { return {shells, shell_of_source, thickness}; }
    bool is_character() const { return !joint_parents.empty(); }
    bool is_patch(Index face_source) const { return face_source >= source.triangles.size(); }
    const SourcePart& part_of_shell(Index shell) const { return source.parts[shells[shell].part]; }

    WorkSpace space;
    Source source;
    Array<Vec3> patch_normals;
    Array<Shell> shells;
    Array<Index> shell_of_source;
    Array<Vec3> grain_of_shell;          ///< A unit vector; zero where the material has no grain.
    float thickness = 0;                 ///< Of sheets, in work units.
    Array<std::uint16_t> joint_parents;  ///< Empty unless it is skinned and is baked as a character.
};

}  // namespace sunder::detail
