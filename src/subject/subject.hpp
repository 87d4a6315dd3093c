// The data that all fragments of one baked model share: its source meshes, its shells and its work space.
#pragma once

#include "subject/source.hpp"

#include <algorithm>
#include <memory>

namespace sunder::detail {

/// Faces refer to this by their `source` index. An index below the count of source triangles names one of those. Any
/// higher one names a triangle of a patch, which repair added to close a hole.
///
/// The placements of one module in an assembly each have a subject with its own space, and all share its tables.
struct Subject {
    explicit Subject(Memory* memory)
        : Subject(std::allocate_shared<Tables>(std::pmr::polymorphic_allocator<>(memory), memory), {}) {}

    /// The same subject, with the origin of its work space at this point of model space.
    Subject moved_to(Vec3d center) const {
        Subject moved(tables_, space);
        moved.space.center = center;
        return moved;
    }

    ShellTable table() const { return {shells, shell_of_source}; }
    bool is_character() const { return !joint_parents.empty(); }
    bool is_patch(Index face_source) const { return face_source >= source.triangles.size(); }
    const SourcePart& part_of_shell(Index shell) const { return source.parts[shells[shell].part]; }
    const Material& material_of_shell(Index shell) const { return part_of_shell(shell).material; }
    Style style_of_shell(Index shell) const { return material_of_shell(shell).style.value_or(Style{}); }
    bool has_one_material() const {
        return std::ranges::all_of(shells, [&](const Shell& shell) { return shell.material == shells[0].material; });
    }

    /// Two shells touch if they are this near to each other.
    float touching_distance(Index a, Index b) const {
        const float fraction = std::max(shells[a].size, shells[b].size) / space.size;
        return std::min(space.touching_distance(), std::max(space.touching_distance() * fraction, space.flatness()));
    }

    WorkSpace space;
    Source& source;
    Array<Vec3>& patch_normals;
    Array<Shell>& shells;
    Array<Index>& shell_of_source;        ///< `no_index` for a face that was left out.
    Array<Vec3>& grain_of_shell;          ///< A unit vector; zero where the material has no grain.
    Array<std::uint16_t>& joint_parents;  ///< Empty unless it is skinned and is baked as a character.

private:
    struct Tables {
        explicit Tables(Memory* memory)
            : source(memory),
              patch_normals(memory),
              shells(memory),
              shell_of_source(memory),
              grain_of_shell(memory),
              joint_parents(memory) {}

        Source source;
        Array<Vec3> patch_normals;
        Array<Shell> shells;
        Array<Index> shell_of_source;
        Array<Vec3> grain_of_shell;
        Array<std::uint16_t> joint_parents;
    };

    Subject(std::shared_ptr<Tables> tables, const WorkSpace& its_space)
        : space(its_space),
          source(tables->source),
          patch_normals(tables->patch_normals),
          shells(tables->shells),
          shell_of_source(tables->shell_of_source),
          grain_of_shell(tables->grain_of_shell),
          joint_parents(tables->joint_parents),
          tables_(std::move(tables)) {}

    std::shared_ptr<Tables> tables_;
};

}  // namespace sunder::detail
