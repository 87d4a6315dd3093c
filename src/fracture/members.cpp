// Each connected part of the solid is a member of its own, unless it is a trimming, which goes with its host.
#include "fracture/members.hpp"

#include "geometry/bvh.hpp"
#include "geometry/components.hpp"
#include "geometry/probe.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sunder::detail {
namespace {

/// A part is a trimming if it has less than this fraction of the matter of one that it lies against.
constexpr double max_trimming_fraction = 0.03;
/// A block fills at least this much of its convex hull.
constexpr double min_block_fill = 0.75;
/// At least this fraction of the matter must be in blocks.
constexpr double min_block_share = 0.6;

class MemberFinder {
public:
    MemberFinder(const Solid& solid, const Subject& subject, Memory* scratch)
        : solid_(solid),
          subject_(subject),
          table_(subject.table()),
          scratch_(scratch),
          labels_(scratch),
          parts_(scratch),
          bulks_(scratch),
          boxes_(scratch) {}

    Array<Component> find(Index min_count) {
        const Index count = label_components(solid_, labels_, scratch_);
        if (count < min_count) return Array<Component>(scratch_);
        parts_ = split_by_group(solid_, labels_, count, scratch_);
        for (const Solid& part : parts_) {
            bulks_.push_back(measure_connected(part, table_));
            boxes_.push_back(bounds(part.points));
        }
        const Array<Index> hosts = find_hosts();
        if (!is_built_of_blocks(hosts, min_count)) return Array<Component>(scratch_);

        Array<Index> member_of(count, no_index, scratch_);
        Array<Index> sizes(scratch_);
        for (Index part = 0; part < count; ++part) {
            Index& member = member_of[hosts[part]];
            if (member == no_index) member = count_of(sizes);
            sizes.resize(std::max(count_of(sizes), member + 1));
            ++sizes[member];
        }
        for (Index& label : labels_) {
            label = member_of[hosts[label]];
        }
        Array<Component> members(scratch_);
        for (Solid& own : split_by_group(solid_, labels_, count_of(sizes), scratch_)) {
            const Bulk bulk = measure_bulk(own, table_, scratch_);
            members.push_back({std::move(own), bulk, sizes[members.size()] == 1});
        }
        return members;
    }

private:
    double matter_of(Index part) const { return std::abs(bulks_[part].matter); }
    bool is_solid(Index part) const { return bulks_[part].volume > 0 && !table_.shells[bulks_[part].main_shell].sheet; }

    bool is_trimming_of(Index part, Index host) const {
        if (!is_solid(part) || matter_of(part) < max_trimming_fraction * matter_of(host)) return true;
        const Vec3 center = boxes_[part].center();
        return boxes_[host].contains(center) && is_solid(host) && comes_within(parts_[host], table_, center, 0);
    }

    /// For each part, the part that it goes with in the end. That is itself for a member.
    Array<Index> find_hosts() const {
        Array<std::pair<double, Index>> largest_first(scratch_);
        for (Index part = 0; part < parts_.size(); ++part) {
            largest_first.emplace_back(-matter_of(part), part);
        }
        std::sort(largest_first.begin(), largest_first.end());
        const double median = -largest_first[largest_first.size() / 2].first;
        const double speck = max_trimming_fraction * median;

        const Bvh tree(boxes_, scratch_);
        Array<Index> hosts(parts_.size(), no_index, scratch_);
        for (const auto& entry : largest_first) {
            const Index part = entry.second;
            std::pair<double, Index> best{0, no_index};
            tree.for_each_overlap(boxes_[part].grown(subject_.space.touching_distance()), [&](Index other) {
                // A cavity goes with its own shell.
                const bool is_own = bulks_[other].main_shell == bulks_[part].main_shell;
                const std::pair own{is_own ? -double{Aabb::far} : -matter_of(other), other};
                if (hosts[other] != no_index && own < best && is_trimming_of(part, other)) best = own;
            });
            if (best.second == no_index && matter_of(part) < speck) {
                best.second = tree.nearest(boxes_[part], [&](Index other) {
                    return hosts[other] == no_index ? Aabb::far : remoteness(boxes_[part], boxes_[other]);
                });
            }
            hosts[part] = best.second == no_index ? part : hosts[best.second];
        }
        return hosts;
    }

    bool is_block(Index part) const {
        constexpr Index hull_points = 32;
        const Solid& own = parts_[part];
        const bool is_uncut = std::ranges::all_of(own.caps, [](const Cap& cap) { return cap.kind == CapKind::hole; });
        if (!is_uncut || !is_solid(part) || subject_.material_of_shell(bulks_[part].main_shell).bleeds) return false;
        const float size = boxes_[part].diagonal();
        const HullFit fit{.max_points = hull_points,
                          .min_thickness = std::max(min_collider_thickness * size, min_sheet_thickness),
                          .max_excess = std::max(max_collider_excess * size, min_sheet_thickness)};
        return bulks_[part].volume >= min_block_fill * volume_of(fit_hull(own.points, own, fit, scratch_));
    }

    bool is_built_of_blocks(std::span<const Index> hosts, Index min_count) const {
        Array<Index> members(scratch_);
        double total = 0;
        for (Index part = 0; part < hosts.size(); ++part) {
            total += matter_of(part);
            if (hosts[part] == part) members.push_back(part);
        }
        if (members.size() < min_count) return false;
        std::erase_if(members, [&](Index part) { return !is_block(part); });
        double in_blocks = 0;
        for (const Index part : members) {
            in_blocks += matter_of(part);
        }
        return members.size() >= min_count && in_blocks >= min_block_share * total;
    }

    const Solid& solid_;
    const Subject& subject_;
    ShellTable table_;
    Memory* scratch_;
    Array<Index> labels_;  ///< Of the solid's points.
    Array<Solid> parts_;
    Array<Bulk> bulks_;
    Array<Aabb> boxes_;
};

/// Halves the members again and again, across the way that their centres spread most.
class MemberGatherer {
public:
    MemberGatherer(std::span<Component> members, Index count, const ShellTable& table, Memory* scratch)
        : members_(members), table_(table), scratch_(scratch), centers_(scratch), gathered_(scratch) {
        Array<Index> ids(members.size(), scratch);
        std::iota(ids.begin(), ids.end(), Index{0});
        for (const Component& member : members) {
            centers_.push_back(bounds(member.solid.points).center());
        }
        typical_matter_ = matter_of(ids) / count;
        gather(ids, count);
    }

    Array<Component> take() { return std::move(gathered_); }

private:
    double matter_of(std::span<const Index> ids) const {
        double sum = 0;
        for (const Index id : ids) {
            sum += std::abs(members_[id].bulk.matter);
        }
        return sum;
    }

    /// The most pieces that they should make.
    double capacity_of(std::span<const Index> ids) const {
        double sum = 0;
        for (const Index& id : ids) {
            sum += std::max(std::floor(matter_of({&id, 1}) / typical_matter_), 1.0);
        }
        return sum;
    }

    void add(std::span<Index> ids) {
        std::sort(ids.begin(), ids.end());
        Component& whole = gathered_.emplace_back(std::move(members_[ids[0]]));
        if (ids.size() == 1) return;
        for (const Index id : ids.subspan(1)) {
            merge_into(whole.solid, members_[id].solid);
        }
        whole.bulk = measure_bulk(whole.solid, table_, scratch_);
        whole.connected = false;
    }

    void gather(std::span<Index> ids, Index count) {
        if (count == 1 || ids.size() == 1) return add(ids);
        Aabb box;
        for (const Index id : ids) {
            box.add(centers_[id]);
        }
        // The slant orders the members of one row from end to end.
        const int axis = major_axis(box.size());
        const auto key = [&](Index id) {
            const Vec3 at = centers_[id];
            return std::pair{component(at, axis) + 0.01F * (at.x + at.y + at.z), id};
        };
        std::sort(ids.begin(), ids.end(), [&](Index a, Index b) { return key(a) < key(b); });

        const double total = matter_of(ids);
        const Index half = count / 2;
        std::size_t size = 1;
        double lower = matter_of(ids.first(1));
        while (size + 1 < ids.size() && lower + matter_of(ids.subspan(size, 1)) / 2 < total * half / count) {
            lower += matter_of(ids.subspan(size++, 1));
        }
        double share = total > 0 ? std::floor(count * lower / total + 0.5) : half;
        share = std::max(std::min(share, capacity_of(ids.first(size))), count - capacity_of(ids.subspan(size)));
        const auto lower_count = static_cast<Index>(std::clamp(share, 1.0, count - 1.0));
        gather(ids.first(size), lower_count);
        gather(ids.subspan(size), count - lower_count);
    }

    std::span<Component> members_;
    const ShellTable& table_;
    Memory* scratch_;
    Array<Vec3> centers_;
    double typical_matter_ = 0;
    Array<Component> gathered_;
};

}  // namespace

Array<Component> find_members(const Solid& solid, Index min_count, const Subject& subject, Memory* scratch) {
    if (subject.shells.size() < min_count || !subject.source.influences.empty()) return Array<Component>(scratch);
    return MemberFinder(solid, subject, scratch).find(min_count);
}

Array<Component> gather_members(Array<Component> members, Index count, const ShellTable& table, Memory* scratch) {
    if (members.size() <= count) return members;
    return MemberGatherer(members, count, table, scratch).take();
}

}  // namespace sunder::detail
