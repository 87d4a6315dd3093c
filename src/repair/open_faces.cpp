#include "repair/open_faces.hpp"

#include "repair/edge_mates.hpp"
#include "repair/grow_shells.hpp"
#include "repair/stitch.hpp"
#include "repair/surfaces.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

Array<Index> shell_of_each_face(std::span<const ShellDraft> shells, const Soup& soup, Memory* scratch) {
    Array<Index> shell_of(soup.faces.size(), no_index, scratch);
    for (Index shell = 0; shell < shells.size(); ++shell) {
        for (const Index face : shells[shell].faces) {
            shell_of[face] = shell;
        }
    }
    return shell_of;
}

}  // namespace

void OpenFaces::make_shells(Array<Index> faces, std::span<const Index> mate_of, Surveyor& surveyor, Sight& sight,
                            RepairLog& log, Array<ShellDraft>& shells) {
    const Index face_count = count_of(soup_.faces);
    DisjointSets panels(face_count, scratch_);
    Array<RimEdge> rim = find_rim(soup_, faces, mate_of, panels, scratch_);
    const bool has_welded = weld_hairlines(soup_, faces, rim, log, scratch_);
    if (has_welded) {
        std::erase_if(faces, [&](Index face) {
            const IndexTriple& corners = soup_.faces[face];
            if (is_collapsed(corners))
                log.count(RepairKind::collapsed, soup_.part_of(face), soup_.positions[corners[0]]);
            return is_collapsed(corners);
        });
        // An edge that had two faces may now have more, so no panel can be kept.
        panels = DisjointSets(face_count, scratch_);
        const SurfaceLayout welded = find_surfaces(soup_.faces, soup_.positions, soup_.source, scratch_);
        rim = find_rim(soup_, faces, welded.mate_of, panels, scratch_);
    }
    rim = split_t_junctions(soup_, faces, rim, log, scratch_);
    if (has_welded || !soup_.edge_points.empty()) surveyor.measure_again(faces, scratch_);
    merge_panels(soup_, panels, rim);
    stacks_ = find_stacks(soup_, surveyor, panels, faces, rim, scratch_);
    if (!stacks_.empty()) merge_panels(soup_, panels, rim);

    const std::size_t first_shell = shells.size();
    Array<std::uint8_t> is_inner(face_count, 0, scratch_);
    grow_shells(PanelList(panels, faces, rim, face_count, scratch_), rim, soup_, surveyor, sight, shells, is_inner,
                scratch_);

    // The two sides of an inner wall close each other, so the shell needs both.
    const Array<Index> shell_of = shell_of_each_face(shells, soup_, scratch_);
    for (Stack& stack : stacks_) {
        if (is_inner[stack.front[0]] == 0) continue;
        append(shells[shell_of[stack.front[0]]].faces, stack.back);
        stack.back.clear();
    }
    for (ShellDraft& shell : std::span(shells).subspan(first_shell)) {
        std::ranges::sort(shell.faces);
        surveyor.survey(shell);
    }
}

void OpenFaces::add_copies(Array<ShellDraft>& shells) {
    if (stacks_.empty()) return;
    Array<Index> shell_of = shell_of_each_face(shells, soup_, scratch_);
    Array<Index> copies_of(shells.size(), no_index, scratch_);
    for (Stack& stack : stacks_) {
        const Index host = shell_of[stack.front[0]];
        if (!stack.back.empty() && soup_.flipped[stack.front[0]] != 0) {
            stack.front.swap(stack.back);
            for (const Index face : stack.front) {
                shell_of[face] = host;
            }
        }
        append(stack.copies, stack.back);
        if (stack.copies.empty()) continue;
        if (copies_of[host] == no_index) {
            copies_of[host] = count_of(shells);
            shells.emplace_back(scratch_).part = soup_.part_of(stack.copies[0]);
        }
        for (const Index face : stack.copies) {
            shell_of[face] = copies_of[host];
        }
    }

    for (ShellDraft& shell : shells) {
        shell.faces.clear();
    }
    for (Index face = 0; face < shell_of.size(); ++face) {
        if (shell_of[face] != no_index) shells[shell_of[face]].faces.push_back(face);
    }
    for (ShellDraft& copies : std::span(shells).subspan(copies_of.size())) {
        make_sheet(copies, Matter::none, soup_);
    }
}

}  // namespace sunder::detail
