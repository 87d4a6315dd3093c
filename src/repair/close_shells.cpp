// Every hole first gets a lid. Where rays show that a lid would change the picture, other patches are tried in turn: a
// band to another hole of the same shell, as through a window; a pocket just under whatever lies on the hole; a band to
// a hole of another shell, as from a table to its sink; and a pocket deep enough to hold what can be seen in the hole.
#include "repair/close_shells.hpp"

#include "base/disjoint_sets.hpp"
#include "geometry/winding.hpp"
#include "math/pair_map.hpp"
#include "repair/nesting.hpp"
#include "repair/patch.hpp"
#include "repair/survey.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

// How much of a shell's area its patches may show, as `Sight::visible_area` measures it.
constexpr double unnoticed_fraction = 0.001;  ///< Under this, no other patch is tried.
constexpr double max_visible_fraction = 0.01;
/// A shell that faces inward is a mistake only if turning it would hide no more than this of what was drawn.
constexpr double max_hidden_by_turning = 0.03;

constexpr std::size_t max_bent_lid_points = 96;
constexpr std::size_t max_band_point_pairs = 1U << 18U;
constexpr std::size_t max_partners = 3;

enum class Intent : std::uint8_t {
    settled,  ///< It is closed, or a sheet, or its lids cannot matter.
    solid,
    inward,   ///< It faces inward and is meant to, as a basin does. Only bands can make it part of a solid.
    shallow,  ///< It encloses too little to be a solid by itself, as a roof does.
};

struct Hole {
    Index shell = 0;
    Opening opening;
    Patch patch;
    PatchMeasure measure;
    Patch other_lid;  ///< A hole that is not flat has two.
    double visible = 0;
    bool is_banded = false;
};

struct OpenShell {
    Intent intent = Intent::settled;
    Index first_hole = 0;
    Index end_hole = 0;
    double lid_area = 0;
    bool is_visited = false;
};

/// A patch that may take the place of a hole's lid.
struct Choice {
    Patch patch;
    double visible = 0;
    Index partner = no_index;  ///< The hole that it closes too, if it is a band.
};

class ShellCloser {
public:
    ShellCloser(std::span<ShellDraft> shells, Soup& soup, Sight& sight, Memory* scratch)
        : shells_(shells),
          soup_(soup),
          sight_(sight),
          scratch_(scratch),
          open_(shells.size(), scratch),
          holes_(scratch),
          groups_(count_of(shells), scratch),
          group_volumes_(shells.size(), 0, scratch) {}

    void close() {
        Array<Index> waiting(scratch_);
        for (Index shell = 0; shell < shells_.size(); ++shell) {
            if (!shells_[shell].is_solid() || shells_[shell].rim.empty()) continue;
            add_lids(shell);
            open_[shell].intent = judge(shell);
            group_volumes_[shell] = lidded_volume(shell);
            const Intent intent = open_[shell].intent;
            if (intent == Intent::solid || intent == Intent::inward) waiting.push_back(shell);
        }
        // The largest shell is taken first, from the back.
        std::ranges::sort(waiting, std::less<>(), [&](Index shell) { return std::pair{shells_[shell].area, shell}; });
        while (!waiting.empty()) {
            const Index shell = waiting.back();
            waiting.pop_back();
            if (!std::exchange(open_[shell].is_visited, true)) choose_patches(shell, waiting);
        }
        finish();
    }

private:
    std::span<Hole> holes_of(Index shell) {
        return std::span(holes_).subspan(open_[shell].first_hole, open_[shell].end_hole - open_[shell].first_hole);
    }

    Role role_of(Index shell) const { return soup_.source.parts[shells_[shell].part].role; }

    double lidded_volume(Index shell) {
        double volume = shells_[shell].volume;
        for (const Hole& hole : holes_of(shell)) {
            volume += hole.measure.volume;
        }
        return volume;
    }

    double lidded_area(Index shell) const { return shells_[shell].area + open_[shell].lid_area; }

    void add_lids(Index shell) {
        Array<Edge> edges(scratch_);
        PairMap face_at(shells_[shell].rim.size(), scratch_);
        for (const auto [edge, face] : shells_[shell].rim) {
            edges.push_back(soup_.flipped[face] != 0 ? edge : Edge{edge.to, edge.from});
            face_at.at(edges.back().from, edges.back().to) = face;
        }
        OpenShell& open = open_[shell] = {.first_hole = count_of(holes_)};
        for (Opening& opening : find_openings(soup_.positions, chain_loops(edges, scratch_), scratch_)) {
            Patch lid = make_flat_lid(soup_.positions, opening, scratch_);
            Patch bent = bent_lid_for(opening, face_at);
            const PatchMeasure measure = measure_patch(soup_.positions, lid);
            holes_.push_back({shell, std::move(opening), std::move(lid), measure, std::move(bent)});
        }
        open.end_hole = count_of(holes_);

        // The lid of least area follows the corners of a box, but may also cling to the inside of a skirt. The lid that
        // encloses more is the likelier.
        const double outward = lidded_volume(shell) < 0 ? -1 : 1;
        for (Hole& hole : holes_of(shell)) {
            const PatchMeasure bent = measure_patch(soup_.positions, hole.other_lid);
            const bool encloses_more = (bent.volume - hole.measure.volume) * outward >= 0;
            if (!hole.other_lid.empty() && (encloses_more || is_crumpled(soup_.positions, hole.patch))) {
                hole.patch.swap(hole.other_lid);
                hole.measure = bent;
            }
            open.lid_area += hole.measure.area;
        }
    }

    /// Empty for an opening that is flat, or has too many points.
    Patch bent_lid_for(const Opening& opening, PairMap& face_at) const {
        const std::span<const Index> loop = opening.loops[0];
        const bool is_bent = opening.warp > 1e-3F * opening.box.diagonal();
        if (!is_bent || opening.loops.count() > 1 || loop.size() > max_bent_lid_points) return Patch(scratch_);
        Array<Vec3> normals(scratch_);
        for (std::size_t i = 0; i < loop.size(); ++i) {
            normals.push_back(soup_.normal_of(face_at.at(loop[i], loop[(i + 1) % loop.size()])));
        }
        return make_bent_lid(soup_.positions, loop, normals, scratch_);
    }

    /// A shell is shallow if its lids are nearly as large as itself, with little between. That is a solid only if it
    /// stands on a flat rim, as a floor tile with no underside does. A leaf or a cape does not.
    bool is_shallow(Index shell, double volume) {
        const double area = shells_[shell].area;
        if (encloses_nothing(area, volume)) return true;
        if (open_[shell].lid_area <= 0.75 * area || std::abs(volume) >= 0.03 * cube_of_area(area)) return false;
        const double depth = std::abs(volume) / open_[shell].lid_area;
        const bool has_depth = depth > 1e-3 * std::sqrt(area);
        return !has_depth || holes_of(shell)[0].opening.warp > 0.25 * depth;
    }

    /// It may turn the shell outward, or find that it is no matter.
    Intent judge(Index shell) {
        ShellDraft& draft = shells_[shell];
        const double volume = lidded_volume(shell);
        const bool must_be_solid = role_of(shell) == Role::solid;
        if (!must_be_solid && is_shallow(shell, volume)) return Intent::shallow;
        if (volume >= 0) return Intent::solid;

        if (!must_be_solid && !is_two_sided(draft, soup_)) {
            if (is_outline(draft, soup_, sight_, scratch_)) {
                make_sheet(draft, Matter::none, soup_);
                return Intent::settled;
            }
            if (area_hidden_by_turning(shell) > max_hidden_by_turning * lidded_area(shell)) return Intent::inward;
            if (sight_.exposure_of(draft.faces, 32).back == 0) return Intent::settled;
        }
        turn(draft, soup_);
        holes_.erase(holes_.begin() + open_[shell].first_hole, holes_.end());
        add_lids(shell);
        return Intent::solid;
    }

    double area_hidden_by_turning(Index shell) {
        Patch turned(scratch_);
        for (const Hole& hole : holes_of(shell)) {
            for (const PatchTriangle& triangle : hole.patch) {
                turned.push_back({{triangle.points[0], triangle.points[2], triangle.points[1]}, -triangle.normal});
            }
        }
        return sight_.visible_area(turned, lidded_area(shell));
    }

    /// A shell that a band reaches is added to `waiting`, since its other holes must then be closed too.
    void choose_patches(Index shell, Array<Index>& waiting) {
        const double area = lidded_area(shell);
        if (open_[shell].lid_area <= unnoticed_fraction * area) return;
        for (Hole& hole : holes_of(shell)) {
            if (hole.is_banded) continue;
            hole.visible = sight_.visible_area(hole.patch, area);
            Choice best = best_patch(hole, unnoticed_fraction * area * hole.measure.area / open_[shell].lid_area);
            if (best.patch.empty()) continue;

            const PatchMeasure measure = measure_patch(soup_.positions, best.patch);
            const double volume = volume_with(hole, measure, best.partner);
            if (best.partner != no_index) {
                Hole& partner = holes_[best.partner];
                partner.patch.clear();
                partner.measure = {};
                partner.visible = 0;
                partner.is_banded = hole.is_banded = true;
                groups_.join(shell, partner.shell);
                waiting.push_back(partner.shell);
            }
            group_volumes_[groups_.find(shell)] = volume;
            hole.patch = std::move(best.patch);
            hole.measure = measure;
            hole.visible = best.visible;
        }
    }

    /// What the hole's shell would enclose with another patch, together with the shells that are joined to it.
    double volume_with(const Hole& hole, const PatchMeasure& measure, Index partner) {
        const Index group = groups_.find(hole.shell);
        double volume = group_volumes_[group] - hole.measure.volume + measure.volume;
        if (partner == no_index) return volume;
        const Index other = groups_.find(holes_[partner].shell);
        return volume - holes_[partner].measure.volume + (other != group ? group_volumes_[other] : 0);
    }

    /// Its patch is empty if the lid is best. The search stops at a patch that shows no more than `unnoticed`.
    Choice best_patch(const Hole& hole, double unnoticed) {
        const double area = lidded_area(hole.shell);
        const double old_volume = group_volumes_[groups_.find(hole.shell)];
        // A lid that could be borne is not given up for a patch that loses most of the solid.
        const bool is_bearable = hole.visible <= 0.5 * max_visible_fraction * area;
        const double min_volume = std::min(old_volume, is_bearable ? 0.7 * old_volume : 1e-4 * cube_of_area(area));
        Choice best{Patch(scratch_), hole.visible};
        const auto consider = [&](Patch patch, Index partner) {
            if (volume_with(hole, measure_patch(soup_.positions, patch), partner) <= min_volume) return;
            const double visible = sight_.visible_area(patch, area);
            if (visible < 0.7 * best.visible) best = {std::move(patch), visible, partner};
        };
        const auto try_bands = [&](bool within_shell) {
            if (best.visible <= unnoticed) return;
            for (const Index partner : partners_of(hole, within_shell)) {
                if (best.visible <= unnoticed) return;
                const std::span<const Index> other = holes_[partner].opening.loops[0];
                consider(make_band(soup_.positions, hole.opening.loops[0], other, scratch_), partner);
            }
        };

        if (best.visible > unnoticed && !hole.other_lid.empty()) consider(Patch(hole.other_lid, scratch_), no_index);
        try_bands(true);
        if (best.visible <= unnoticed || open_[hole.shell].intent == Intent::inward) return best;
        const float clearance = clearance_for(static_cast<float>(std::sqrt(area)));
        const float inset = std::max(1e-3F * hole.opening.box.diagonal(), 3 * clearance);
        consider(make_pocket(soup_, hole.opening, hole.patch, inset, inset, scratch_), no_index);
        try_bands(false);
        if (best.visible <= 0.5 * max_visible_fraction * area) return best;
        const float depth = sight_.depth_of_hidden_fronts(hole.patch, area);
        if (depth > inset) {
            consider(make_pocket(soup_, hole.opening, hole.patch, 1.05F * depth + inset, inset, scratch_), no_index);
        }
        return best;
    }

    /// The few holes that a band from this one would best reach: near, of like size, and facing the other way.
    Array<Index> partners_of(const Hole& hole, bool within_shell) {
        if (!tree_) {
            Array<Aabb> boxes(holes_.size(), scratch_);
            std::ranges::transform(holes_, boxes.begin(), [](const Hole& own) { return own.opening.box; });
            tree_.emplace(boxes, scratch_);
        }
        const Opening& own = hole.opening;
        // A tunnel may be long, but two shells that are meant as one come close.
        const float max_remoteness = (within_shell ? 8.0F : 0.5F) * own.box.diagonal();
        Array<std::pair<float, Index>> found(scratch_);
        tree_->for_each_overlap(own.box.grown(max_remoteness), [&](Index index) {
            const Hole& other = holes_[index];
            if (other.is_banded || (other.shell == hole.shell) != within_shell || !may_band(hole, other)) return;
            const float remoteness =
                (length(other.opening.box.low - own.box.low) + length(other.opening.box.high - own.box.high)) / 2;
            if (remoteness <= max_remoteness) found.emplace_back(remoteness, index);
        });
        std::ranges::sort(found);
        Array<Index> partners(std::min(found.size(), max_partners), scratch_);
        for (std::size_t i = 0; i < partners.size(); ++i) {
            partners[i] = found[i].second;
        }
        return partners;
    }

    bool may_band(const Hole& hole, const Hole& other) const {
        const Loops& first = hole.opening.loops;
        const Loops& second = other.opening.loops;
        const auto family_of = [&](const Hole& own) { return soup_.family_of_part[shells_[own.shell].part]; };
        return first.count() == 1 && second.count() == 1 && dot(hole.opening.area, other.opening.area) < 0 &&
               std::uint64_t{count_of(first.points)} * second.points.size() <= max_band_point_pairs &&
               family_of(hole) == family_of(other) && open_[other.shell].intent != Intent::settled;
    }

    /// Gives each shell its patches. Shells that bands have joined become one, or else they all become sheets.
    void finish() {
        Array<Array<Index>> members(shells_.size(), scratch_);
        for (Index shell = 0; shell < shells_.size(); ++shell) {
            if (shells_[shell].is_solid() && !shells_[shell].rim.empty()) members[groups_.find(shell)].push_back(shell);
        }
        for (const Array<Index>& group : members) {
            if (group.empty()) continue;
            ShellDraft whole = join(group);
            const bool is_solid = is_believable(whole, group);
            for (const Index shell : group) {
                if (is_solid) shells_[shell].faces.clear();
                if (!is_solid) make_sheet(shells_[shell], Matter::sheet, soup_);
            }
            if (is_solid) shells_[group[0]] = std::move(whole);
        }
    }

    ShellDraft join(std::span<const Index> group) {
        const Index largest = *std::ranges::max_element(group, {}, [&](Index shell) { return shells_[shell].area; });
        ShellDraft whole(scratch_);
        whole.part = shells_[largest].part;
        whole.is_turned = shells_[largest].is_turned;
        whole.may_self_intersect = true;
        for (const Index shell : group) {
            append(whole.faces, shells_[shell].faces);
            whole.area += shells_[shell].area;
            whole.volume += lidded_volume(shell);
            for (const Hole& hole : holes_of(shell)) {
                append(whole.patches, hole.patch);
                const Loops& loops = hole.opening.loops;
                for (Index loop = 0; loop < loops.count(); ++loop) {
                    whole.holes.push_back({count_of(loops[loop]), loops[loop][0]});
                }
            }
        }
        if (group.size() > 1) std::ranges::sort(whole.faces);
        return whole;
    }

    bool is_believable(const ShellDraft& whole, std::span<const Index> group) {
        double visible = 0;
        double patch_area = 0;
        for (const Index shell : group) {
            if (role_of(shell) == Role::solid || open_[shell].intent == Intent::settled) return true;
            for (const Hole& hole : holes_of(shell)) {
                visible += hole.visible;
                patch_area += hole.measure.area;
            }
        }
        if (group.size() == 1 && open_[group[0]].intent == Intent::shallow) return false;
        if (whole.volume < 0 || encloses_nothing(whole.area, whole.volume)) return false;
        if (visible > max_visible_fraction * (whole.area + patch_area)) return false;
        return patch_area < 0.1 * whole.area || !is_twisted(whole);
    }

    /// Whether its patches pass through its own skin, as on a curled petal, and leave some of it inside out.
    bool is_twisted(const ShellDraft& shell) const {
        const Shell any;
        const Windings windings = sample_windings(solid_of(shell, soup_, scratch_), {.shells = {&any, 1}}, scratch_);
        return windings.inverted > 0.02 * (windings.filled + windings.inverted);
    }

    std::span<ShellDraft> shells_;
    Soup& soup_;
    Sight& sight_;
    Memory* scratch_;
    Array<OpenShell> open_;
    Array<Hole> holes_;
    std::optional<Bvh> tree_;  ///< Of the holes. It is built when a band is first looked for.
    DisjointSets groups_;      ///< Of shells that bands join.
    Array<double> group_volumes_;
};

}  // namespace

void close_shells(std::span<ShellDraft> shells, Soup& soup, Sight& sight, Memory* scratch) {
    ShellCloser(shells, soup, sight, scratch).close();
}

}  // namespace sunder::detail
