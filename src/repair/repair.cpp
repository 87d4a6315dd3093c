// The steps of repair, in order: weld vertices; group triangles into shells with consistent winding; decide which
// shells are sheets, and patch the holes of the others; turn shells outward and find cavities; fix normals; build the
// solids.
#include "repair/repair.hpp"

#include "base/buckets.hpp"
#include "geometry/winding.hpp"
#include "repair/join_shells.hpp"
#include "repair/nesting.hpp"
#include "repair/normals.hpp"
#include "repair/patch.hpp"
#include "repair/repair_log.hpp"
#include "repair/shells.hpp"
#include "repair/survey.hpp"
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

class Repairer {
public:
    Repairer(const PlacedVertices& placed, Subject& subject, RepairLog& log, const Workers& workers, Memory* scratch)
        : placed_(placed),
          positions_(placed.positions),
          subject_(subject),
          source_(subject.source),
          log_(log),
          workers_(workers),
          scratch_(scratch),
          family_of_part_(scratch),
          faces_(scratch),
          is_reversed_(source_.triangles.size(), 0, scratch),
          normals_(source_, scratch),
          surveyor_(source_, scratch),
          volumes_(scratch),
          patched_(scratch),
          heavily_patched_(scratch) {}

    Result<Repaired> repair_parts() {
        sort_into_families();
        weld_positions();
        const std::optional<ShellLayout> layout = find_shells_and_normals();
        if (!layout) return cancelled_error();
        if (!make_shells(*layout))
            return Error{ErrorCode::invalid_input, "the subject has no area: every triangle is flat"};
        open_twisted_shells();
        turn_shells_outward();
        if (!source_.influences.empty()) open_sleeves();
        finish_normals();

        // The fingerprint is one long serial hash, so it runs beside other work rather than leave threads idle.
        Solid whole(scratch_);
        std::uint64_t source_print = 0;
        workers_.for_each(2, [&](Index task, Memory* /*scratch*/) {
            if (task == 0) whole = assemble();
            if (task == 1) source_print = source_.fingerprint();
        });
        if (workers_.is_cancelled()) return cancelled_error();
        find_grain(whole, subject_, scratch_);
        Repaired repaired = set_kept_aside(std::move(whole));
        repaired.source_print = source_print;
        return repaired;
    }

private:
    Index triangle_count() const { return count_of(source_.triangles); }

    Array<Index> families_of_shells() const {
        Array<Index> families(scratch_);
        for (const Shell& shell : subject_.shells) {
            families.push_back(family_of_part_[shell.part]);
        }
        return families;
    }

    void log_triangle(RepairKind kind, Index triangle) {
        log_.count(kind, source_.triangles[triangle].part, positions_[faces_[triangle][0]]);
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
            family_of_part_.push_back(family);
        }
    }

    template <class Visit>
    void for_each_used_vertex(Visit visit) const {
        Index part = 0;
        for (Index vertex = 0; vertex < positions_.size(); ++vertex) {
            while (part + 1 < source_.parts.size() && source_.parts[part + 1].first_vertex <= vertex) {
                ++part;
            }
            if (placed_.used[vertex] != 0) visit(vertex, part);
        }
    }

    void weld_positions() {
        Array<Index> families(positions_.size(), no_index, scratch_);
        for_each_used_vertex([&](Index vertex, Index part) { families[vertex] = family_of_part_[part]; });
        const Array<Index> joined = weld(positions_, families, 1e-6F * subject_.space.size, scratch_);
        for_each_used_vertex([&](Index vertex, Index part) {
            if (joined[vertex] != vertex) log_.count(RepairKind::joined, part, positions_[vertex]);
        });
        faces_.resize(triangle_count());
        std::transform(source_.triangles.begin(), source_.triangles.end(), faces_.begin(), [&](const auto& triangle) {
            const auto [a, b, c] = triangle.vertices;
            return IndexTriple{joined[a], joined[b], joined[c]};
        });
    }

    void reverse(Index face) {
        std::swap(faces_[face][1], faces_[face][2]);
        if (subject_.is_patch(face)) {
            Vec3& normal = subject_.patch_normals[face - triangle_count()];
            normal = -normal;
        } else {
            source_.triangles[face].reverse();
            is_reversed_[face] ^= 1U;
        }
    }

    /// The faces of each shell. Those that are left out come after the last shell.
    Buckets faces_by_shell() const {
        const Index count = count_of(subject_.shells);
        const Index* shells = subject_.shell_of_source.data();
        const auto shell_of = [shells, count](Index face) { return std::min(shells[face], count); };
        return {count_of(subject_.shell_of_source), count + 1, shell_of, scratch_};
    }

    /// No task touches what another writes. They are listed longest first.
    std::optional<ShellLayout> find_shells_and_normals() {
        std::optional<ShellLayout> layout;
        workers_.for_each(3, [&](Index task, Memory* own_scratch) {
            if (task == 0) layout.emplace(find_shells(faces_, positions_, source_, scratch_));
            if (task == 1) normals_.make(faces_, positions_, own_scratch);
            if (task == 2) surveyor_.measure(faces_, positions_);
        });
        return workers_.is_cancelled() ? std::nullopt : std::move(layout);
    }

    /// False if no shell has any area.
    bool make_shells(const ShellLayout& layout) {
        append(subject_.shell_of_source, layout.shell_of_triangle);
        subject_.shells.resize(layout.shell_count);
        const Buckets triangles_of = faces_by_shell();
        for (const Index triangle : triangles_of[layout.shell_count]) {
            log_triangle(RepairKind::collapsed, triangle);
        }

        const Buckets loose_of(layout.shell_of_loose_edge, layout.shell_count, scratch_);
        Array<Edge> rims(scratch_);
        double total_area = 0;
        for (Index shell = 0; shell < layout.shell_count; ++shell) {
            rims.clear();
            for (const Index loose : loose_of[shell]) {
                rims.push_back({layout.loose_edges[loose].to, layout.loose_edges[loose].from});
            }
            subject_.shells[shell].may_self_intersect = !rims.empty();
            cancel_opposed(rims);
            total_area += make_shell(shell, triangles_of[shell], layout.rewound, chain_loops(rims, scratch_));
        }
        return total_area > 1e-12;
    }

    /// Decides whether the shell is a sheet. If it is not, this fixes its winding and patches its holes. Returns its
    /// area.
    double make_shell(Index index, std::span<const Index> triangles, std::span<const std::uint8_t> rewound,
                      const Loops& holes) {
        const ShellSurvey skin = surveyor_.survey(triangles, rewound);
        const PatchEstimate estimate = estimate_patches(positions_, holes);
        const double volume = skin.volume + estimate.volume;
        const SourcePart& part = source_.parts[skin.main_part];

        Shell& shell = subject_.shells[index];
        shell.part = skin.main_part;
        shell.density = part.material.density;
        shell.sheet = part.role == Role::sheet ||
                      (part.role != Role::solid && encloses_nothing(skin.area, volume, estimate.area));
        volumes_.push_back(shell.sheet ? 0 : volume);
        const bool is_sheet = shell.sheet;
        for (const Index triangle : triangles) {
            // A sheet has no outside, so it keeps the winding that it is drawn with.
            if (is_sheet) log_triangle(RepairKind::sheet, triangle);
            if (is_sheet || rewound[triangle] == 0) continue;
            log_triangle(RepairKind::rewound, triangle);
            reverse(triangle);
        }
        if (!shell.sheet && holes.count() > 0) {
            patch(index, holes);
            if (part.role == Role::automatic) patched_.push_back(index);
            if (part.role == Role::automatic && estimate.area > 0.3 * skin.area) heavily_patched_.push_back(index);
        }
        return skin.area;
    }

    void patch(Index shell, const Loops& holes) {
        Array<PatchTriangle> patches(scratch_);
        fill_loops(positions_, holes, patches, scratch_);
        for (const PatchTriangle& triangle : patches) {
            faces_.push_back(triangle.points);
            subject_.patch_normals.push_back(triangle.normal);
            subject_.shell_of_source.push_back(shell);
        }
        for (Index hole = 0; hole < holes.count(); ++hole) {
            log_.add_hole(shell, subject_.shells[shell].part, count_of(holes[hole]), positions_[holes[hole][0]]);
        }
    }

    void turn_shells_outward() {
        if (std::all_of(volumes_.begin(), volumes_.end(), [](double volume) { return volume >= 0; })) return;

        const Array<Index> cavity_of =
            find_cavities(assemble_each(), volumes_, families_of_shells(), subject_.table(), scratch_);
        for (Index face = 0; face < faces_.size(); ++face) {
            Index& shell = subject_.shell_of_source[face];
            if (shell == no_index) continue;
            const Index container = cavity_of[shell];
            const bool is_cavity = container != no_index;
            if (is_cavity ? volumes_[shell] > 0 : volumes_[shell] < 0) reverse(face);
            if (!subject_.is_patch(face) && (is_cavity || volumes_[shell] < 0)) {
                log_triangle(is_cavity ? RepairKind::cavity : RepairKind::turned_outward, face);
            }
            // A cavity joins its container's shell, so that their sections make one cap with a hole in it.
            if (!is_cavity) continue;
            subject_.shells[container].may_self_intersect |= subject_.shells[shell].may_self_intersect;
            shell = container;
        }
    }

    /// Makes sheets of the shells that patching has made self-intersecting. A curled petal can be too deep for
    /// `encloses_nothing`, and yet its patch passes right through it.
    void open_twisted_shells() {
        if (heavily_patched_.empty()) return;
        const Array<Solid> solids = assemble_each();
        std::erase_if(heavily_patched_, [&](Index shell) {
            const Windings windings = sample_windings(solids[shell], subject_.table(), scratch_);
            return std::min(windings.filled, windings.inverted) <= 0.02 * (windings.filled + windings.inverted);
        });
        make_sheets(heavily_patched_);
    }

    /// Makes sheets of the patched shells that wrap another, such as a character's clothes.
    void open_sleeves() {
        std::erase_if(patched_, [&](Index shell) { return subject_.shells[shell].sheet; });
        if (patched_.empty() || subject_.shells.size() < 2) return;
        make_sheets(find_sleeves(assemble_each(), patched_, triangle_count(), subject_.table(), scratch_));
    }

    /// Turns shells into sheets, and drops their patches.
    void make_sheets(std::span<const Index> shells) {
        const Buckets faces_of = faces_by_shell();
        for (const Index shell : shells) {
            subject_.shells[shell].sheet = true;
            volumes_[shell] = 0;
            for (const Index face : faces_of[shell]) {
                if (subject_.is_patch(face)) {
                    subject_.shell_of_source[face] = no_index;
                } else {
                    log_triangle(RepairKind::sheet, face);
                }
            }
        }
    }

    void finish_normals() {
        if (std::find(is_reversed_.begin(), is_reversed_.end(), 1) != is_reversed_.end()) {
            Array<Index> reversed(scratch_);
            for (Index triangle = 0; triangle < triangle_count(); ++triangle) {
                if (is_reversed_[triangle] != 0) reversed.push_back(triangle);
            }
            normals_.follow_winding(reversed, std::span(faces_).first(triangle_count()), positions_, scratch_);
        }
        const std::span<const Index> made = normals_.made_counts();
        for (Index part = 0; part < made.size(); ++part) {
            if (made[part] == 0) continue;
            const Vec3 at = positions_[faces_[source_.parts[part].first_triangle][0]];
            log_.count(RepairKind::made_normals, part, at, made[part]);
        }
    }

    Solid assemble() const { return join_shells(faces_, faces_by_shell(), positions_, subject_, scratch_); }

    Array<Solid> assemble_each() const { return split_by_shell(assemble(), subject_.table(), scratch_); }

    Repaired set_kept_aside(Solid whole) const {
        if (family_count_ == first_kept_family) return {std::move(whole), Array<Solid>(scratch_)};
        Array<Index> groups = families_of_shells();
        std::replace(groups.begin(), groups.end(), sheet_family, solid_family);
        Array<Solid> solids = split_by_shell(whole, subject_.table(), groups, family_count_, scratch_);
        Solid breakable(std::exchange(solids[solid_family], Solid(scratch_)));
        std::erase_if(solids, [](const Solid& solid) { return solid.empty(); });
        return {std::move(breakable), std::move(solids)};
    }

    const PlacedVertices& placed_;
    std::span<const Vec3> positions_;
    Subject& subject_;
    Source& source_;
    RepairLog& log_;
    const Workers& workers_;
    Memory* scratch_;

    Array<Index> family_of_part_;
    Index family_count_ = first_kept_family;
    /// Source triangles and then patches. Each index is that of the first vertex in a welded set.
    PlainArray<IndexTriple> faces_;
    Array<std::uint8_t> is_reversed_;  ///< Whether each source triangle has ended up reversed.
    NormalMaker normals_;
    Surveyor surveyor_;
    Array<double> volumes_;         ///< Of each shell as it is wound; zero for a sheet.
    Array<Index> patched_;          ///< Shells with patches that may yet turn out to be sheets.
    Array<Index> heavily_patched_;  ///< Those of them whose patches are a large fraction of their area.
};

}  // namespace

Result<Repaired> repair_parts(std::span<const Part> parts, const BakeOptions& options, Subject& subject,
                              BakeReport& report, const Workers& workers, Memory* scratch) {
    std::optional<Result<PlacedVertices>> placement;
    workers.for_each(2, [&](Index task, Memory* /*scratch*/) {
        if (task == 0) copy_source(parts, options.material, subject.source);
        if (task == 1) placement.emplace(place_vertices(parts, scratch));
    });
    if (!placement || workers.is_cancelled()) return cancelled_error();
    const Result<PlacedVertices>& placed = *placement;
    if (!placed) return placed.error();

    subject.space = placed->space;
    const float size = subject.space.size;
    const auto given_thickness = static_cast<float>(std::min(options.thickness / subject.space.scale, double{size}));
    subject.thickness = options.thickness > 0 ? std::max(given_thickness, 1e-5F * size) : 0.004F * size;

    RepairLog log(count_of(parts), scratch);
    Result<Repaired> repaired = Repairer(*placed, subject, log, workers, scratch).repair_parts();
    report.repairs = log.repairs(subject);
    report.triangles = count_of(subject.source.triangles);
    report.shells = count_of(subject.shells);
    report.sheets = static_cast<Index>(
        std::count_if(subject.shells.begin(), subject.shells.end(), [](const Shell& shell) { return shell.sheet; }));
    report.bounds_min = placed->model_bounds.low;
    report.bounds_max = placed->model_bounds.high;
    return repaired;
}

}  // namespace sunder::detail
