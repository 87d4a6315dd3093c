// Repair keeps to one rule: at rest the subject looks as its source does, and what its surface seals off is matter.
//
// It welds vertices and finds the connected surfaces. One that is closed is a shell at once, so a clean mesh pays for
// nothing more. The other faces are stitched together and grown into shells, which are closed where that cannot be
// seen, and otherwise stay sheets. Last, shells are turned outward or found to be cavities, rooms that sheets seal
// off are filled, and the solids are built and, where their style asks for it, hollowed.
#include "repair/repair.hpp"

#include "base/buckets.hpp"
#include "geometry/outline.hpp"
#include "hollow/hollow.hpp"
#include "repair/close_shells.hpp"
#include "repair/fill_rooms.hpp"
#include "repair/join_shells.hpp"
#include "repair/nesting.hpp"
#include "repair/normals.hpp"
#include "repair/open_faces.hpp"
#include "repair/patch.hpp"
#include "repair/surfaces.hpp"
#include "repair/weld.hpp"
#include "subject/grain.hpp"

#include <algorithm>
#include <map>

namespace sunder::detail {
namespace {

// Vertices are welded only between parts of the same family. Solid parts are one family and sheets another. Each group
// of kept parts is a family of its own, numbered from `first_kept_family`.
constexpr Index solid_family = 0;
constexpr Index sheet_family = 1;
constexpr Index first_kept_family = 2;

constexpr float default_thickness = 0.004F;  ///< Of a sheet, as a fraction of its own diagonal.
/// The widest joint, as a fraction of a shell's volume over its area. For a house brick that is 12 mm.
constexpr double joint_fraction = 0.7;

class Repairer {
public:
    Repairer(PlacedVertices& placed, Subject& subject, RepairLog& log, const Workers& workers, Memory* scratch)
        : is_used_(placed.used),
          subject_(subject),
          source_(subject.source),
          log_(log),
          workers_(workers),
          scratch_(scratch),
          soup_(source_, std::move(placed.positions), scratch),
          normals_(source_, scratch),
          surveyor_(soup_, scratch),
          sight_(soup_, workers, scratch),
          shells_(scratch) {}

    Result<Repaired> repair_parts() {
        sort_into_families();
        weld_positions();
        const std::optional<SurfaceLayout> layout = find_surfaces_and_normals();
        if (!layout) return cancelled_error();

        OpenFaces open(soup_, scratch_);
        if (Array<Index> faces = take_closed_surfaces(*layout); !faces.empty()) {
            open.make_shells(std::move(faces), layout->mate_of, surveyor_, sight_, log_, shells_);
        }
        if (!has_area()) return Error{ErrorCode::invalid_input, "the subject has no area: every triangle is flat"};
        if (workers_.is_cancelled()) return cancelled_error();
        classify_shells();
        if (workers_.is_cancelled()) return cancelled_error();
        open.add_copies(shells_);
        log_shells();
        number_shells();
        apply_flips();

        // The fingerprint is one long serial hash, so it runs beside other work rather than leave threads idle.
        Solid whole(scratch_);
        std::uint64_t source_print = 0;
        workers_.for_each(2, [&](Index task, Memory* /*scratch*/) {
            if (task == 0) whole = join_shells(shells_, soup_, source_, scratch_);
            if (task == 1) source_print = source_.fingerprint();
        });
        if (workers_.is_cancelled()) return cancelled_error();
        find_grain(whole, subject_, scratch_);
        hollow_shells(whole, subject_, workers_, scratch_);
        if (workers_.is_cancelled()) return cancelled_error();
        Repaired repaired = set_kept_aside(std::move(whole));
        repaired.source_print = source_print;
        return repaired;
    }

private:
    Role role_of(const ShellDraft& shell) const { return source_.parts[shell.part].role; }

    void log_face(RepairKind kind, Index face) {
        log_.count(kind, soup_.part_of(face), soup_.positions[soup_.faces[face][0]]);
    }

    void sort_into_families() {
        std::pmr::map<std::uint32_t, Index> family_of_group(scratch_);
        for (const SourcePart& part : source_.parts) {
            Index family = part.role == Role::sheet ? sheet_family : solid_family;
            if (part.role == Role::kept) {
                const bool is_alone = part.keep_group == 0;
                family = is_alone ? family_count_
                                  : family_of_group.try_emplace(part.keep_group, family_count_).first->second;
            }
            family_count_ = std::max(family_count_, family + 1);
            soup_.family_of_part.push_back(family);
        }
    }

    template <class Visit>
    void for_each_used_vertex(Visit visit) const {
        Index part = 0;
        for (Index vertex = 0; vertex < soup_.positions.size(); ++vertex) {
            while (part + 1 < source_.parts.size() && source_.parts[part + 1].first_vertex <= vertex) {
                ++part;
            }
            if (is_used_[vertex] != 0) visit(vertex, part);
        }
    }

    /// This joins only positions that floats can hardly tell apart. `stitch` closes wider gaps. The parts of a material
    /// that `stays_apart` are welded to no other's.
    Array<Index> weld_within_families(std::span<const std::uint8_t> stays_apart) const {
        Array<Index> families(soup_.positions.size(), no_index, scratch_);
        for_each_used_vertex([&](Index vertex, Index part) {
            const Index material = source_.parts[part].material_id;
            const bool is_apart = soup_.family_of_part[part] == solid_family && stays_apart[material] != 0;
            families[vertex] = is_apart ? family_count_ + material : soup_.family_of_part[part];
        });
        return weld(soup_.positions, families, 2 * rounding_noise, scratch_);
    }

    /// For each material, whether its solid parts are closed without any other's, as a pane is in its frame. One that
    /// is not may be a stretch of another's surface. With only one material, nothing need be known.
    Array<std::uint8_t> find_closed_materials() const {
        const Index count = std::ranges::max(source_.parts, {}, &SourcePart::material_id).material_id + 1;
        Array<std::uint8_t> is_closed(count, count > 1 ? 1 : 0, scratch_);
        if (count == 1) return is_closed;
        const Array<Index> joined = weld_within_families(is_closed);
        Array<Array<Edge>> edges(count, scratch_);
        for (const SourceTriangle& triangle : source_.triangles) {
            for (std::size_t i = 0; i < 3 && soup_.family_of_part[triangle.part] == solid_family; ++i) {
                const Edge edge{joined[triangle.vertices[i]], joined[triangle.vertices[(i + 1) % 3]]};
                if (edge.from != edge.to) edges[source_.parts[triangle.part].material_id].push_back(edge);
            }
        }
        for (Index material = 0; material < count; ++material) {
            cancel_opposed(edges[material]);
            is_closed[material] = edges[material].empty() ? 1 : 0;
        }
        return is_closed;
    }

    void weld_positions() {
        const Array<Index> joined = weld_within_families(find_closed_materials());
        for_each_used_vertex([&](Index vertex, Index part) {
            if (joined[vertex] != vertex) log_.count(RepairKind::joined, part, soup_.positions[vertex]);
        });
        std::ranges::transform(source_.triangles, soup_.faces.begin(), [&](const SourceTriangle& triangle) {
            const auto [a, b, c] = triangle.vertices;
            return IndexTriple{joined[a], joined[b], joined[c]};
        });
    }

    /// No task touches what another writes. They are listed longest first.
    std::optional<SurfaceLayout> find_surfaces_and_normals() {
        std::optional<SurfaceLayout> layout;
        workers_.for_each(3, [&](Index task, Memory* own_scratch) {
            if (task == 0) layout.emplace(find_surfaces(soup_.faces, soup_.positions, source_, scratch_));
            if (task == 1) normals_.make(soup_.faces, soup_.positions, own_scratch);
            if (task == 2) surveyor_.measure_all();
        });
        return workers_.is_cancelled() ? std::nullopt : std::move(layout);
    }

    /// Makes a shell of each surface that is closed around some volume, and returns the faces of the others.
    Array<Index> take_closed_surfaces(const SurfaceLayout& layout) {
        const Index count = layout.surface_count;
        const auto surface_of = [&](Index face) { return std::min(layout.surface_of_triangle[face], count); };
        const Buckets faces_of(count_of(soup_.faces), count + 1, surface_of, scratch_);
        for (const Index face : faces_of[count]) {
            log_face(RepairKind::collapsed, face);
        }

        std::ranges::copy(layout.rewound, soup_.flipped.begin());
        const Buckets loose_of(layout.surface_of_loose_edge, count, scratch_);
        Array<Index> open_faces(scratch_);
        Array<Edge> rim(scratch_);
        for (Index surface = 0; surface < count; ++surface) {
            ShellDraft shell(scratch_);
            append(shell.faces, faces_of[surface]);
            rim.clear();
            for (const Index loose : loose_of[surface]) {
                rim.push_back(layout.loose_edges[loose]);
            }
            shell.may_self_intersect = !rim.empty();
            cancel_opposed(rim);
            if (rim.empty()) surveyor_.survey(shell);
            if (rim.empty() && !encloses_nothing(shell.area, shell.volume)) {
                shells_.push_back(std::move(shell));
            } else {
                append(open_faces, shell.faces);
            }
        }
        for (const Index face : open_faces) {
            soup_.flipped[face] = 0;
        }
        if (!std::ranges::is_sorted(open_faces)) std::ranges::sort(open_faces);
        return open_faces;
    }

    bool has_area() const {
        double area = 0;
        for (const ShellDraft& shell : shells_) {
            area += shell.area;
        }
        return area > 1e-12;
    }

    /// Decides what each shell is, and leaves the solid ones closed and facing the right way.
    void classify_shells() {
        for (ShellDraft& shell : shells_) {
            const bool is_closed = shell.rim.empty() && role_of(shell) != Role::solid;
            if (role_of(shell) == Role::sheet || (is_closed && encloses_nothing(shell.area, shell.volume))) {
                make_sheet(shell, Matter::sheet, soup_);
            } else if (is_closed && shell.volume < 0 && is_two_sided(shell, soup_)) {
                turn(shell, soup_);
            } else if (is_closed && shell.volume < 0 && is_outline(shell, soup_, sight_, scratch_)) {
                make_sheet(shell, Matter::none, soup_);
            }
        }
        close_shells(shells_, soup_, sight_, scratch_);
        if (!source_.influences.empty()) open_sleeves(shells_, soup_, scratch_);
        find_cavities(shells_, soup_, scratch_);
        if (source_.influences.empty()) fill_rooms(shells_, soup_, sight_, scratch_);
        find_buried_sheets(shells_, soup_, scratch_);
    }

    void log_shells() {
        for (const ShellDraft& shell : shells_) {
            for (const ShellDraft::Hole& hole : shell.holes) {
                log_.add_hole(shell.part, hole.edge_count, soup_.positions[hole.position]);
            }
            for (const Index face : shell.faces) {
                log_face_of(shell, face);
            }
        }
    }

    void log_face_of(const ShellDraft& shell, Index face) {
        const bool is_cavity = shell.container != no_index;
        if (shell.matter == Matter::sheet) log_face(RepairKind::sheet, face);
        if (shell.matter == Matter::none) log_face(RepairKind::no_matter, face);
        if (is_cavity) log_face(RepairKind::cavity, face);
        if (soup_.flipped[face] == 0 && (!shell.is_turned || soup_.two_sided[face] != 0)) return;
        if (shell.is_turned && !is_cavity) log_face(RepairKind::turned_outward, face);
        if (shell.is_turned != (soup_.flipped[face] != 0)) log_face(RepairKind::rewound, face);
    }

    /// A cavity joins its container's shell, so that their sections make one cap with a hole in it.
    void merge_cavities() {
        for (ShellDraft& cavity : shells_) {
            if (cavity.container == no_index) continue;
            ShellDraft& container = shells_[cavity.container];
            append(container.faces, cavity.faces);
            append(container.patches, cavity.patches);
            container.area += cavity.area;
            container.volume += cavity.volume;
            container.may_self_intersect |= cavity.may_self_intersect;
            cavity.faces.clear();
            cavity.patches.clear();
        }
    }

    /// Fills in the subject's shells, in the order of their first faces.
    void number_shells() {
        merge_cavities();
        std::erase_if(shells_, [](const ShellDraft& shell) { return shell.is_gone(); });
        std::ranges::sort(shells_, std::less<>(), [](const ShellDraft& shell) {
            return shell.faces.empty() ? std::pair{no_index, shell.patches[0].points[0]}
                                       : std::pair{shell.faces[0], Index{0}};
        });
        subject_.shell_of_source.assign(soup_.faces.size(), no_index);
        for (const ShellDraft& shell : shells_) {
            const Index index = count_of(subject_.shells);
            for (const Index face : shell.faces) {
                subject_.shell_of_source[face] = index;
            }
            for (const PatchTriangle& patch : shell.patches) {
                subject_.shell_of_source.push_back(index);
                subject_.patch_normals.push_back(patch.normal);
            }
            subject_.shells.push_back(describe(shell));
        }
    }

    Shell describe(const ShellDraft& draft) const {
        Shell shell{.sheet = draft.matter != Matter::solid,
                    .may_self_intersect = draft.may_self_intersect,
                    .part = draft.part,
                    .density = source_.parts[draft.part].material.density,
                    .size = shells_.size() == 1 ? subject_.space.size : box_of(draft, soup_).diagonal(),
                    .one_sided = draft.is_one_sided,
                    .material = source_.parts[draft.part].material_id};
        if (draft.matter == Matter::sheet) {
            const double given = source_.parts[draft.part].material.style.value_or(Style{}).thickness;
            const auto own = static_cast<float>(std::min(given / subject_.space.scale, double{subject_.space.size}));
            shell.thickness = std::max(own > 0 ? own : default_thickness * shell.size, min_sheet_thickness);
        } else if (draft.matter == Matter::solid && draft.volume > 0) {
            const double area = draft.area + measure_patch(soup_.positions, draft.patches).area;
            shell.max_joint = static_cast<float>(std::clamp(joint_fraction * draft.volume / area, 0.0, 1.0));
        }
        return shell;
    }

    void apply_flips() {
        if (std::ranges::find(soup_.flipped, 1) != soup_.flipped.end()) {
            Array<Index> reversed(scratch_);
            Array<IndexTriple> faces(scratch_);
            for (Index face = 0; face < soup_.faces.size(); ++face) {
                faces.push_back(soup_.wound(face));
                if (soup_.flipped[face] == 0) continue;
                source_.triangles[face].reverse();
                reversed.push_back(face);
            }
            normals_.follow_winding(reversed, faces, soup_.positions, scratch_);
        }
        const std::span<const Index> made = normals_.made_counts();
        for (Index part = 0; part < made.size(); ++part) {
            if (made[part] == 0) continue;
            const Vec3 at = soup_.positions[soup_.faces[source_.parts[part].first_triangle][0]];
            log_.count(RepairKind::made_normals, part, at, made[part]);
        }
    }

    Repaired set_kept_aside(Solid whole) const {
        if (family_count_ == first_kept_family) return {std::move(whole), Array<Solid>(scratch_)};
        Array<Index> groups(scratch_);
        for (const Shell& shell : subject_.shells) {
            const Index family = soup_.family_of_part[shell.part];
            groups.push_back(family == sheet_family ? solid_family : family);
        }
        Array<Solid> solids = split_by_shell(whole, subject_.table(), groups, family_count_, scratch_);
        Solid breakable(std::exchange(solids[solid_family], Solid(scratch_)));
        std::erase_if(solids, [](const Solid& solid) { return solid.empty(); });
        return {std::move(breakable), std::move(solids)};
    }

    std::span<const std::uint8_t> is_used_;
    Subject& subject_;
    Source& source_;
    RepairLog& log_;
    const Workers& workers_;
    Memory* scratch_;

    Index family_count_ = first_kept_family;
    Soup soup_;
    NormalMaker normals_;
    Surveyor surveyor_;
    Sight sight_;
    Array<ShellDraft> shells_;
};

}  // namespace

Result<Repaired> repair_parts(std::span<const Part> parts, const BakeOptions& options, Subject& subject,
                              BakeReport& report, const Workers& workers, Memory* scratch) {
    std::optional<Result<PlacedVertices>> placement;
    workers.for_each(2, [&](Index task, Memory* /*scratch*/) {
        if (task == 0) copy_source(parts, options, subject.source);
        if (task == 1) placement.emplace(place_vertices(parts, scratch));
    });
    if (!placement || workers.is_cancelled()) return cancelled_error();
    Result<PlacedVertices>& placed = *placement;
    if (!placed) return placed.error();

    subject.space = placed->space;
    if (const Status status = check_wall_thickness(subject); !status) return status.error();
    RepairLog log(count_of(parts), scratch);
    Result<Repaired> repaired = Repairer(*placed, subject, log, workers, scratch).repair_parts();
    report.repairs = log.repairs(subject.space);
    report.triangles = count_of(subject.source.triangles);
    report.shells = count_of(subject.shells);
    report.sheets = static_cast<Index>(std::ranges::count(subject.shells, true, &Shell::sheet));
    report.bounds_min = placed->model_bounds.low;
    report.bounds_max = placed->model_bounds.high;
    return repaired;
}

}  // namespace sunder::detail
