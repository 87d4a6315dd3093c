// A shell grows from one panel. It takes, best first, each panel that closes more of its open edges than it spoils. The
// best panels are those that are seen from the front and not from behind, since they are surely the outside of
// something. What is left over starts further shells.
#include "repair/grow_shells.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace sunder::detail {
namespace {

/// An edge with more faces than this joins nothing, which keeps the work linear.
constexpr Index max_faces_at_edge = 16;

// A panel's `outwardness` runs from -1 to 1. These are added to it, to choose among panels that sight cannot tell
// apart.
constexpr float bonus_as_drawn = 0.25F;
constexpr float bonus_of_same_part = 0.1F;
constexpr float bonus_of_free_rim =
    -0.6F;  ///< For a panel whose whole rim is free, and so leaves a hole, as a skirt does.
/// A panel is not taken if that would turn its visible side inward.
constexpr float min_outwardness = -0.6F;

class ShellGrower {
public:
    ShellGrower(const PanelList& list, std::span<const RimEdge> rim, Soup& soup, const Surveyor& surveyor,
                Memory* scratch)
        : list_(list),
          rim_(rim),
          soup_(soup),
          surveyor_(surveyor),
          scratch_(scratch),
          edges_(scratch),
          edge_of_place_(scratch),
          panels_(list.count(), scratch),
          members_(scratch),
          queue_(scratch) {
        for (Index place = 0; place < rim.size(); ++place) {
            const Edge edge = rim[place].edge;
            if (place == 0 || undirected(edge) != undirected(rim[place - 1].edge)) {
                edges_.push_back({place, 0, length(soup.positions[edge.to] - soup.positions[edge.from])});
            }
            ++edges_.back().count;
            edge_of_place_.push_back(count_of(edges_) - 1);
        }
    }

    void look_at_panels(Sight& sight) {
        double total_area = 0;
        for (Index panel = 0; panel < list_.count(); ++panel) {
            for (const Index face : list_.faces_of[panel]) {
                const double area = surveyor_.area_of(face);
                panels_[panel].area += area;
                panels_[panel].one_sided_area += soup_.two_sided[face] != 0 ? 0 : area;
            }
            total_area += panels_[panel].area;
        }
        for (Index panel = 0; panel < list_.count(); ++panel) {
            float free_length = 0;
            float shared_length = 0;
            for (const Index place : list_.rim_of[panel]) {
                (edge_at(place).count == 1 ? free_length : shared_length) += edge_at(place).length;
            }
            if (panels_[panel].area == 0 || shared_length == 0) continue;
            panels_[panel].free_fraction = free_length / (free_length + shared_length);
            const auto ray_count = static_cast<Index>(std::clamp(2000 * panels_[panel].area / total_area, 6.0, 32.0));
            const auto [front, back] = sight.exposure_of(list_.faces_of[panel], ray_count);
            // The constant keeps a few rays from seeming certain.
            panels_[panel].outwardness = static_cast<float>(front - back) / static_cast<float>(front + back + 2);
            panels_[panel].is_unseen = front + back == 0;
        }
    }

    void grow(Array<ShellDraft>& shells, std::span<std::uint8_t> is_inner) {
        Array<Index> seeds(list_.count(), scratch_);
        std::iota(seeds.begin(), seeds.end(), Index{0});
        const auto key = [&](Index panel) {
            const Panel& own = panels_[panel];
            return std::tuple{-std::abs(own.outwardness) - bonus_of_free_rim * own.free_fraction,
                              own.one_sided_area == 0, -own.area, panel};
        };
        std::sort(seeds.begin(), seeds.end(), [&](Index a, Index b) { return key(a) < key(b); });

        for (const Index seed : seeds) {
            if (panels_[seed].shell != no_index) continue;
            if (const Index host = host_of_inner_wall(seed); host != no_index) {
                panels_[seed].shell = host;
                append(shells[host].faces, list_.faces_of[seed]);
                for (const Index face : list_.faces_of[seed]) {
                    is_inner[face] = 1;
                }
                continue;
            }
            grow_from(seed, count_of(shells));
            shells.push_back(finish_shell());
        }
    }

private:
    struct SharedEdge {
        Index first = 0;  ///< In the rim.
        Index count = 0;
        float length = 0;
        Index shell = no_index;  ///< The last that reached it.
        int balance = 0;         ///< The sum of the directions of that shell's faces along it. 0 where it is closed.
    };

    struct Panel {
        double area = 0;
        double one_sided_area = 0;
        float outwardness = 0;
        float free_fraction = 0;  ///< Of its rim's length, that no other panel has.
        bool is_unseen = false;
        Index shell = no_index;
        int sign = 1;  ///< -1 if it is flipped.
        int queued_sign = 0;
    };

    struct Candidate {
        float value = 0;
        double area = 0;
        Index panel = 0;
        int sign = 1;

        friend auto operator<=>(const Candidate&, const Candidate&) = default;
    };

    SharedEdge& edge_at(Index place) { return edges_[edge_of_place_[place]]; }
    Index part_of(Index panel) const { return soup_.part_of(list_.faces_of[panel][0]); }

    /// The shell that an unseen, two-sided panel with no free edge hangs in, if any.
    Index host_of_inner_wall(Index panel) {
        if (!panels_[panel].is_unseen || panels_[panel].one_sided_area > 0) return no_index;
        Index host = no_index;
        for (const Index place : list_.rim_of[panel]) {
            const SharedEdge& edge = edge_at(place);
            if (edge.count == 1) return no_index;
            for (const RimEdge& other : rim_.subspan(edge.first, std::min(edge.count, max_faces_at_edge))) {
                host = std::min(host, panels_[list_.panel_of_face[other.face]].shell);
            }
        }
        return host;
    }

    void grow_from(Index seed, Index shell) {
        members_.clear();
        add(seed, panels_[seed].outwardness < 0 ? -1 : 1, shell);
        while (!queue_.empty()) {
            std::pop_heap(queue_.begin(), queue_.end());
            const Candidate next = queue_.back();
            queue_.pop_back();
            panels_[next.panel].queued_sign = 0;
            if (panels_[next.panel].shell == no_index && fits(next, shell)) add(next.panel, next.sign, shell);
        }
    }

    bool fits(const Candidate& candidate, Index shell) {
        float gain = 0;
        for (const Index place : list_.rim_of[candidate.panel]) {
            const SharedEdge& edge = edge_at(place);
            if (edge.shell != shell) continue;
            const bool closes = edge.balance * candidate.sign * direction_of(rim_[place].edge) < 0;
            gain += closes ? edge.length : -edge.length;
        }
        return gain > 0;
    }

    void add(Index panel, int sign, Index shell) {
        panels_[panel].shell = shell;
        panels_[panel].sign = sign;
        members_.push_back(panel);
        for (const Index place : list_.rim_of[panel]) {
            SharedEdge& edge = edge_at(place);
            if (std::exchange(edge.shell, shell) != shell) edge.balance = 0;
            edge.balance += sign * direction_of(rim_[place].edge);
        }
        for (const Index place : list_.rim_of[panel]) {
            const SharedEdge& edge = edge_at(place);
            if (edge.balance == 0 || edge.count > max_faces_at_edge) continue;
            for (const RimEdge& other : rim_.subspan(edge.first, edge.count)) {
                offer(list_.panel_of_face[other.face], edge.balance * direction_of(other.edge) < 0 ? 1 : -1, panel);
            }
        }
    }

    void offer(Index panel, int sign, Index neighbour) {
        Panel& own = panels_[panel];
        const float outwardness = own.outwardness * static_cast<float>(sign);
        if (own.shell != no_index || own.queued_sign == sign || outwardness < min_outwardness) return;
        own.queued_sign = sign;
        const bool is_as_drawn = own.one_sided_area > 0 && sign == panels_[neighbour].sign;
        const float bonus =
            (is_as_drawn ? bonus_as_drawn : 0) + (part_of(panel) == part_of(neighbour) ? bonus_of_same_part : 0);
        queue_.push_back({outwardness + bonus + bonus_of_free_rim * own.free_fraction, own.area, panel, sign});
        std::push_heap(queue_.begin(), queue_.end());
    }

    /// It is wound as most of its area was drawn. Whether that is inside out is a later question.
    ShellDraft finish_shell() {
        double area_as_drawn = 0;
        for (const Index panel : members_) {
            area_as_drawn += panels_[panel].sign * panels_[panel].one_sided_area;
        }
        ShellDraft shell(scratch_);
        shell.may_self_intersect = true;
        for (const Index panel : members_) {
            const Panel& own = panels_[panel];
            append(shell.faces, list_.faces_of[panel]);
            for (const Index face : list_.faces_of[panel]) {
                soup_.flipped[face] = (own.sign < 0) != (area_as_drawn < 0) ? 1 : 0;
            }
            for (const Index place : list_.rim_of[panel]) {
                int& balance = edge_at(place).balance;
                const int direction = own.sign * direction_of(rim_[place].edge);
                if (balance * direction <= 0) continue;
                balance -= direction;
                shell.rim.push_back(rim_[place]);
            }
        }
        return shell;
    }

    const PanelList& list_;
    std::span<const RimEdge> rim_;
    Soup& soup_;
    const Surveyor& surveyor_;
    Memory* scratch_;
    Array<SharedEdge> edges_;
    Array<Index> edge_of_place_;
    Array<Panel> panels_;
    Array<Index> members_;    ///< Of the shell that is growing.
    Array<Candidate> queue_;  ///< A heap.
};

}  // namespace

void grow_shells(const PanelList& panels, std::span<const RimEdge> rim, Soup& soup, const Surveyor& surveyor,
                 Sight& sight, Array<ShellDraft>& shells, std::span<std::uint8_t> is_inner, Memory* scratch) {
    ShellGrower grower(panels, rim, soup, surveyor, scratch);
    grower.look_at_panels(sight);
    grower.grow(shells, is_inner);
}

}  // namespace sunder::detail
