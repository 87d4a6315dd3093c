#include "repair/panels.hpp"

#include "repair/stitch.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace sunder::detail {
namespace {

/// Two panels are copies if they have the same rim and the same area, and there is no room between them. Their
/// triangles may differ, since the two sides of a quad are often split along different diagonals.
class StackFinder {
public:
    StackFinder(const PanelList& list, std::span<const RimEdge> rim, const Surveyor& surveyor, Memory* scratch)
        : list_(list), rim_(rim), measures_(list.count(), scratch), scratch_(scratch) {
        for (Index panel = 0; panel < list.count(); ++panel) {
            for (const Index face : list.faces_of[panel]) {
                measures_[panel].area += surveyor.area_of(face);
                measures_[panel].volume += surveyor.volume_of(face);
            }
        }
    }

    Array<Stack> find() const {
        Array<Index> order(list_.count(), scratch_);
        std::iota(order.begin(), order.end(), Index{0});
        std::sort(order.begin(), order.end(),
                  [&](Index a, Index b) { return has_lower_rim(a, b) || (!has_lower_rim(b, a) && a < b); });
        Array<Stack> stacks(scratch_);
        Array<Index> alike(scratch_);
        for (std::size_t next = 0; next < order.size();) {
            alike.assign(1, order[next++]);
            for (; next < order.size() && !has_lower_rim(alike[0], order[next]); ++next) {
                alike.push_back(order[next]);
            }
            if (list_.rim_of[alike[0]].empty()) continue;
            // Few shapes share a rim in a real mesh: the two boxes on either side of a wall, say, and the wall.
            constexpr int max_shapes = 8;
            for (int shape = 0; shape < max_shapes && alike.size() > 1; ++shape) {
                take_stack(alike, stacks);
            }
        }
        return stacks;
    }

private:
    struct Measure {
        double area = 0;
        double volume = 0;
    };

    bool has_lower_rim(Index a, Index b) const {
        return std::ranges::lexicographical_compare(list_.rim_of[a], list_.rim_of[b], [&](Index own, Index other) {
            return undirected(rim_[own].edge) < undirected(rim_[other].edge);
        });
    }

    /// +1 if the second panel is a copy of the first, -1 if it is a flipped copy, and 0 if it is neither.
    int likeness(Index a, Index b) const {
        const std::span<const Index> first = list_.rim_of[a];
        const std::span<const Index> second = list_.rim_of[b];
        int agreement = 0;
        for (std::size_t i = 0; i < first.size(); ++i) {
            agreement += rim_[first[i]].edge == rim_[second[i]].edge ? 1 : -1;
        }
        if (static_cast<std::size_t>(std::abs(agreement)) != first.size()) return 0;
        const int sign = agreement > 0 ? 1 : -1;
        // A polygon that is not flat leaves some room between two ways of splitting it.
        constexpr std::size_t max_polygon_faces = 6;
        const double max_room = list_.faces_of[a].size() <= max_polygon_faces ? 0.02 : 1e-4;
        const auto [area, volume] = measures_[a];
        const bool is_copy = std::abs(measures_[b].area - area) <= 0.02 * area &&
                             std::abs(measures_[b].volume * sign - volume) <= max_room * cube_of_area(area) + 1e-15;
        return is_copy ? sign : 0;
    }

    /// Removes the first panel from `alike`, with its copies.
    void take_stack(Array<Index>& alike, Array<Stack>& stacks) const {
        const Index front = alike[0];
        Stack stack(scratch_);
        std::erase_if(alike, [&](Index panel) {
            if (panel == front) return true;
            const int sign = likeness(front, panel);
            if (sign != 0) append(sign < 0 && stack.back.empty() ? stack.back : stack.copies, list_.faces_of[panel]);
            return sign != 0;
        });
        if (stack.back.empty() && stack.copies.empty()) return;
        append(stack.front, list_.faces_of[front]);
        stacks.push_back(std::move(stack));
    }

    const PanelList& list_;
    std::span<const RimEdge> rim_;
    Array<Measure> measures_;
    Memory* scratch_;
};

}  // namespace

void merge_panels(const Soup& soup, DisjointSets& panels, Array<RimEdge>& rim) {
    const auto key = [](const RimEdge& own) { return std::tuple{undirected(own.edge), own.face, own.edge.from}; };
    std::sort(rim.begin(), rim.end(), [&](const RimEdge& a, const RimEdge& b) { return key(a) < key(b); });
    std::size_t kept = 0;
    for (std::size_t first = 0, end = 0; first < rim.size(); first = end) {
        while (end < rim.size() && undirected(rim[end].edge) == undirected(rim[first].edge)) {
            ++end;
        }
        const RimEdge& last = rim[end - 1];
        if (end - first == 2 && rim[first].edge != last.edge && !are_folded(soup, rim[first].face, last.face)) {
            panels.join(rim[first].face, last.face);
            continue;
        }
        for (std::size_t place = first; place < end; ++place) {
            rim[kept++] = rim[place];
        }
    }
    rim.resize(kept);
}

Array<Stack> find_stacks(Soup& soup, const Surveyor& surveyor, DisjointSets& panels, Array<Index>& faces,
                         Array<RimEdge>& rim, Memory* scratch) {
    const PanelList list(panels, faces, rim, count_of(soup.faces), scratch);
    Array<Stack> stacks = StackFinder(list, rim, surveyor, scratch).find();

    Array<std::uint8_t> is_under(soup.faces.size(), 0, scratch);
    for (const Stack& stack : stacks) {
        const auto mark = [&](std::span<const Index> layer, std::uint8_t under) {
            for (const Index face : layer) {
                is_under[face] = under;
                soup.two_sided[face] = stack.back.empty() ? 0 : 1;
            }
        };
        mark(stack.front, 0);
        mark(stack.back, 1);
        mark(stack.copies, 1);
    }
    std::erase_if(faces, [&](Index face) { return is_under[face] != 0; });
    std::erase_if(rim, [&](const RimEdge& own) { return is_under[own.face] != 0; });
    return stacks;
}

PanelList::PanelList(DisjointSets& panels, std::span<const Index> faces, std::span<const RimEdge> rim, Index face_count,
                     Memory* scratch)
    : panel_of_face(face_count, no_index, scratch), faces_of(scratch), rim_of(scratch) {
    for (const Index face : faces) {
        const Index lowest = panels.find(face);
        if (lowest == face) {
            panel_of_face[face] = count();
            faces_of.emplace_back();
            rim_of.emplace_back();
        }
        panel_of_face[face] = panel_of_face[lowest];
        faces_of[panel_of_face[face]].push_back(face);
    }
    for (Index place = 0; place < rim.size(); ++place) {
        rim_of[panel_of_face[rim[place].face]].push_back(place);
    }
}

}  // namespace sunder::detail
