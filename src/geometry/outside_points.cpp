#include "geometry/outside_points.hpp"

#include "math/aabb.hpp"
#include "math/widest_lanes.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace sunder::detail {
namespace {

struct HeightUpdate {
    std::span<OutsidePoints::Block> blocks;
    std::span<const std::int32_t> gone;
    std::span<const OutsidePoints::Face> added;
};

#ifdef SUNDER_HAS_LANES

/// Consecutive points of a block, in SIMD registers.
template <class Lanes>
struct HeightLanes {
    SUNDER_FORCE_INLINE void load_from(const OutsidePoints::Block& block, std::size_t first) {
        load_lanes(&block.x[first], points.x);
        load_lanes(&block.y[first], points.y);
        load_lanes(&block.z[first], points.z);
        load_lanes(&block.heights[first], best.value);
        load_lanes(&block.faces[first], best.index);
    }

    SUNDER_FORCE_INLINE void forget(const typename Lanes::Ints& is_gone) {
        best.value = is_gone < 0 ? typename Lanes::Floats{} - Aabb::far : best.value;
    }

    SUNDER_FORCE_INLINE void offer(const OutsidePoints::Face& face) {
        const auto [normal, offset] = face.plane;
        best.offer(points.x * normal.x + points.y * normal.y + points.z * normal.z - offset,
                   typename Lanes::Ints{} + face.id);
    }

    Vec3Lanes<Lanes> points;
    LaneMaximum<Lanes> best;
};

/// Updates `Groups` SIMD groups of points from `place` on. Doing several at once shares the load of each face.
template <class Lanes, std::size_t Groups>
SUNDER_FORCE_INLINE void update_groups(const HeightUpdate& update, std::size_t place, LaneMaximum<Lanes>& highest) {
    constexpr std::size_t size = OutsidePoints::Block::size;
    OutsidePoints::Block* first = &update.blocks[place / size];
    std::array<HeightLanes<Lanes>, Groups> groups;
    for (std::size_t group = 0; group < Groups; ++group) {
        groups[group].load_from(first[group * Lanes::count / size], group * Lanes::count % size);
    }
    std::array<typename Lanes::Ints, Groups> is_gone{};
    for (const std::int32_t face : update.gone) {
        for (std::size_t group = 0; group < Groups; ++group) {
            is_gone[group] |= groups[group].best.index == face;
        }
    }
    for (std::size_t group = 0; group < Groups; ++group) {
        groups[group].forget(is_gone[group]);
    }
    for (const OutsidePoints::Face& face : update.added) {
        for (HeightLanes<Lanes>& lanes : groups) {
            lanes.offer(face);
        }
    }
    for (std::size_t group = 0; group < Groups; ++group) {
        OutsidePoints::Block& block = first[group * Lanes::count / size];
        store_lanes(&block.heights[group * Lanes::count % size], groups[group].best.value);
        store_lanes(&block.faces[group * Lanes::count % size], groups[group].best.index);
        const auto group_place = static_cast<std::int32_t>(place + group * Lanes::count);
        highest.offer(groups[group].best.value, typename Lanes::Ints{} + group_place);
    }
}

template <class Lanes>
SUNDER_FORCE_INLINE std::size_t update_in_lanes(const HeightUpdate& update) {
    const std::size_t count = update.blocks.size() * OutsidePoints::Block::size;
    LaneMaximum<Lanes> highest;
    std::size_t place = 0;
    for (; place + 2 * Lanes::count <= count; place += 2 * Lanes::count) {
        update_groups<Lanes, 2>(update, place, highest);
    }
    if (place < count) update_groups<Lanes, 1>(update, place, highest);

    return static_cast<std::size_t>(first_of_greatest(highest.value, highest.index + lane_numbers<Lanes>()));
}

struct UpdateHeights {
    template <class Lanes>
    SUNDER_FORCE_INLINE std::size_t run() const {
        return update_in_lanes<Lanes>(*update);
    }

    const HeightUpdate* update;
};

/// Returns the slot of the highest point. The first wins a tie.
std::size_t update_heights(const HeightUpdate& update) {
    return run_in_widest_lanes(UpdateHeights{&update});
}

#else

/// Returns the slot of the highest point. The first wins a tie.
std::size_t update_heights(const HeightUpdate& update) {
    constexpr std::size_t size = OutsidePoints::Block::size;
    std::size_t highest = 0;
    for (std::size_t place = 0; place < update.blocks.size() * size; ++place) {
        OutsidePoints::Block& block = update.blocks[place / size];
        const Vec3 point{block.x[place % size], block.y[place % size], block.z[place % size]};
        float& height = block.heights[place % size];
        std::int32_t& own = block.faces[place % size];
        if (std::find(update.gone.begin(), update.gone.end(), own) != update.gone.end()) height = -Aabb::far;
        for (const OutsidePoints::Face& face : update.added) {
            if (distance(face.plane, point) <= height) continue;
            height = distance(face.plane, point);
            own = face.id;
        }
        if (height > update.blocks[highest / size].heights[highest % size]) highest = place;
    }
    return highest;
}

#endif

void copy_place(std::span<OutsidePoints::Block> blocks, std::size_t from, std::size_t to) {
    constexpr std::size_t size = OutsidePoints::Block::size;
    const OutsidePoints::Block& source = blocks[from / size];
    OutsidePoints::Block& target = blocks[to / size];
    target.x[to % size] = source.x[from % size];
    target.y[to % size] = source.y[from % size];
    target.z[to % size] = source.z[from % size];
    target.heights[to % size] = source.heights[from % size];
    target.faces[to % size] = source.faces[from % size];
}

}  // namespace

OutsidePoints::OutsidePoints(std::span<const Vec3> points, Memory* scratch)
    : scratch_(scratch),
      count_(points.size()),
      blocks_((count_ + Block::size - 1) / Block::size, scratch),
      points_(count_, scratch) {
    assert(!points.empty());
    std::iota(points_.begin(), points_.end(), Index{0});
    const std::size_t last = count_ - 1;
    for (std::size_t first = 0; first < count_; first += Block::size) {
        Block& block = blocks_[first / Block::size];
        for (std::size_t i = 0; i < Block::size; ++i) {
            const Vec3& point = points[std::min(first + i, last)];
            block.x[i] = point.x;
            block.y[i] = point.y;
            block.z[i] = point.z;
        }
        block.heights.fill(-Aabb::far);
        block.faces.fill(-1);
    }
}

OutsidePoints::Highest OutsidePoints::update(std::span<const std::int32_t> gone, std::span<const Face> added) {
    const std::size_t place = update_heights({blocks(), gone, added});
    const Block& block = blocks_[place / Block::size];
    return {points_[place], block.faces[place % Block::size], block.heights[place % Block::size]};
}

void OutsidePoints::drop_below(float height) {
    Buffer<Index> places(blocks().size() * Block::size, scratch_);
    Index* end = places.data();
    Index next = 0;
    for (const Block& block : blocks()) {
        for (const float own : block.heights) {
            *end = next++;
            end += own >= height ? 1 : 0;
        }
    }
    const auto kept = std::span(places.data(), std::lower_bound(places.data(), end, count_));
    assert(!kept.empty());
    for (std::size_t place = 0; place < kept.size(); ++place) {
        copy_place(blocks_, kept[place], place);
        points_[place] = points_[kept[place]];
    }
    count_ = kept.size();
    for (std::size_t place = count_; place % Block::size != 0; ++place) {
        copy_place(blocks_, count_ - 1, place);
    }
}

}  // namespace sunder::detail
