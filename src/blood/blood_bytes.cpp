#include "blood/blood_bytes.hpp"

#include "blood/ballistics.hpp"
#include "blood/blood_data.hpp"
#include "blood/checked_options.hpp"
#include "blood/pool_data.hpp"
#include "math/hash.hpp"

namespace sunder::detail {
namespace {

/// The part of the state that lives in maps and in the timing wheel, as plain lists.
struct BloodLists {
    std::vector<std::pair<Placements::Key, Matrix>> transforms;
    std::vector<std::pair<Placements::Key, std::vector<Matrix>>> poses;
    std::vector<Stain> drops;
    std::vector<Stain> others;
};

/// Neighbours in a list share many numbers: the floor's height and normal, say. So a bit mask says which of `numbers`
/// differ from those `before`, and only these are stored. Both are arrays of pointers to floats.
template <class Bytes>
void transfer_differing(Bytes& bytes, const auto& numbers, const auto& before) {
    std::uint16_t mask = 0;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (bits_of(*numbers[i]) != bits_of(*before[i])) mask |= static_cast<std::uint16_t>(1U << i);
    }
    bytes.word(mask);
    bytes.require(mask >> numbers.size() == 0);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (((mask >> i) & 1) != 0) {
            bytes.number(*numbers[i]);
        } else if constexpr (Bytes::reads) {
            *numbers[i] = *before[i];
        }
    }
}

/// The difference from `before`, zigzag coded so that a small step either way takes one byte.
template <class Bytes>
void transfer_step_from(Bytes& bytes, auto& value, Index before) {
    const Index step = static_cast<Index>(value) - before;
    Index coded = (step << 1U) ^ (0U - (step >> 31U));
    bytes.varint(coded);
    if constexpr (Bytes::reads) {
        value = static_cast<std::remove_reference_t<decltype(value)>>(before + ((coded >> 1U) ^ (0U - (coded & 1U))));
    }
}

template <class Bytes>
void transfer_in_halves(Bytes& bytes, auto& value) {
    auto low = static_cast<Index>(value);
    auto high = static_cast<Index>(value >> 32U);
    bytes.varint(low);
    bytes.varint(high);
    if constexpr (Bytes::reads) value = std::uint64_t{high} << 32U | low;
}

bool is_unit_normal(Vec3 normal) {
    return std::abs(length_squared(widen(normal)) - 1) < 1e-3;
}

/// The last row is never used, and so is not stored.
template <class Bytes>
void transfer_affine_rows(Bytes& bytes, auto& matrix, const Matrix& before) {
    const auto numbers = [](auto& m) {
        return std::array{&m[0], &m[1], &m[2], &m[4], &m[5], &m[6], &m[8], &m[9], &m[10], &m[12], &m[13], &m[14]};
    };
    if constexpr (Bytes::reads) matrix = identity_matrix;
    transfer_differing(bytes, numbers(matrix), numbers(before));
}

void transfer_placed_island(auto& bytes, auto& key) {
    transfer_in_halves(bytes, key.first);
    transfer_step_from(bytes, key.second, 0);
    bytes.require(key.second != IslandId::none);
}

void transfer_transforms_and_poses(auto& bytes, auto& lists) {
    const Matrix* last = &identity_matrix;
    bytes.length(lists.transforms, 5);
    for (auto& [key, transform] : lists.transforms) {
        transfer_placed_island(bytes, key);
        transfer_affine_rows(bytes, transform, *last);
        last = &transform;
    }

    Pose last_pose;
    bytes.length(lists.poses, 4);
    for (auto& [key, pose] : lists.poses) {
        transfer_placed_island(bytes, key);
        bytes.length(pose, 2);
        for (std::size_t joint = 0; joint < pose.size(); ++joint) {
            transfer_affine_rows(bytes, pose[joint], joint < last_pose.size() ? last_pose[joint] : identity_matrix);
        }
        last_pose = pose;
    }
}

void transfer_bleeding_wound(auto& bytes, auto& wound, const Wound& before) {
    const auto numbers = [](auto& w) {
        return std::array{&w.at.x, &w.at.y,     &w.at.z,      &w.normal.x,  &w.normal.y,  &w.normal.z,
                          &w.area, &w.severity, &w.weights.x, &w.weights.y, &w.weights.z, &w.weights.w};
    };
    transfer_differing(bytes, numbers(wound), numbers(before));
    bytes.choice(wound.kind, WoundKind::channel);
    transfer_step_from(bytes, wound.fragment, static_cast<Index>(before.fragment));
    transfer_step_from(bytes, wound.island, static_cast<Index>(before.island));
    for (std::size_t i = 0; i < wound.joints.size(); ++i) {
        transfer_step_from(bytes, wound.joints[i], before.joints[i]);
    }
    bytes.require(can_bleed(wound) && is_unit_normal(wound.normal));
}

/// They are in the order in which they opened, with those that have not opened last.
template <class Bytes>
void transfer_carried_wounds(Bytes& bytes, auto& wounds, std::uint64_t now) {
    CarriedWound before{.wound = {}, .opened = 0};
    bytes.length(wounds, 12);
    for (auto& carried : wounds) {
        transfer_in_halves(bytes, carried.body);
        transfer_bleeding_wound(bytes, carried.wound, before.wound);
        bool is_open = carried.opened.has_value();
        bytes.flag(is_open);
        if (is_open) {
            Index opened = carried.opened.value_or(0);
            transfer_step_from(bytes, opened, before.opened.value_or(0));
            bytes.require(before.opened && *before.opened <= opened && opened < now);
            if constexpr (Bytes::reads) carried.opened = opened;
        }
        before = carried;
    }
}

void transfer_sprays(auto& bytes, auto& sprays, auto& last_landings, std::uint64_t now) {
    const auto numbers = [](auto& s) {
        return std::array{&s.at.x, &s.at.y, &s.at.z, &s.normal.x, &s.normal.y, &s.normal.z};
    };
    Spray before;
    bytes.length(sprays, 11);
    bytes.known_length(last_landings, sprays.size(), 1);
    for (std::size_t i = 0; i < sprays.size() && !bytes.failed(); ++i) {
        auto& spray = sprays[i];
        transfer_differing(bytes, numbers(spray), numbers(before));
        bytes.word(spray.seed);
        bytes.varint(spray.count, max_drops);
        transfer_step_from(bytes, spray.tick, before.tick);
        bytes.varint(spray.pulse);
        bytes.choice(spray.kind, WoundKind::channel);
        transfer_step_from(bytes, last_landings[i], spray.tick);
        bytes.require(is_unit_normal(spray.normal) && spray.tick < now);
        before = spray;
    }
}

/// None may land before `earliest`.
void transfer_stains(auto& bytes, auto& stains, std::uint64_t earliest) {
    const auto numbers = [](auto& s) {
        return std::array{&s.at.x,    &s.at.y,    &s.at.z,    &s.normal.x, &s.normal.y, &s.normal.z,
                          &s.along.x, &s.along.y, &s.along.z, &s.radius,   &s.aspect};
    };
    Stain before;
    bytes.length(stains, 7);
    for (auto& stain : stains) {
        transfer_differing(bytes, numbers(stain), numbers(before));
        transfer_step_from(bytes, stain.tick, before.tick);
        bytes.word(stain.seed);
        bytes.require(is_unit_normal(stain.normal) && length_squared(widen(stain.along)) < 1.001);
        bytes.require(stain.radius > 0 && stain.aspect >= 0.02F && stain.aspect <= 1 && stain.tick >= earliest);
        before = stain;
    }
}

template <class Bytes>
void transfer_pools(Bytes& bytes, auto& data) {
    const auto numbers = [](auto& p) {
        return std::array{&p.at.x, &p.at.y, &p.at.z, &p.normal.x, &p.normal.y, &p.normal.z, &p.radius};
    };
    Pool before;
    bytes.length(data.pools, 14);
    bytes.known_length(data.areas, data.pools.size(), 8);
    for (std::size_t i = 0; i < data.pools.size() && !bytes.failed(); ++i) {
        auto& pool = data.pools[i];
        transfer_differing(bytes, numbers(pool), numbers(before));
        bytes.word(pool.seed);
        bytes.number(data.areas[i], max_pool_area);
        bytes.require(is_unit_normal(pool.normal) && pool.radius > 0 && data.areas[i] > 0);
        if constexpr (Bytes::reads) pool.area = saturated(data.areas[i]);
        before = pool;
    }
}

void transfer_blood(auto& bytes, auto& data, auto& lists) {
    transfer_in_halves(bytes, data.now);
    bytes.require(data.now <= std::uint64_t{1} << 32U);
    transfer_in_halves(bytes, data.totals.wounds);
    transfer_in_halves(bytes, data.totals.drops);
    transfer_in_halves(bytes, data.totals.stains);

    transfer_transforms_and_poses(bytes, lists);
    transfer_carried_wounds(bytes, data.wounds, data.now);
    transfer_sprays(bytes, data.sprays, data.last_landings, data.now);
    transfer_stains(bytes, lists.drops, data.now);
    transfer_stains(bytes, lists.others, data.now);
    transfer_stains(bytes, data.stains, 0);
    bytes.varint(data.oldest_stain);
    bytes.require(data.oldest_stain == 0 || data.oldest_stain < data.stains.size());
    transfer_pools(bytes, PoolData::of(data.pools));
    bytes.flag(data.pools_are_spreading);
}

void keep_last(auto& list, std::size_t count) {
    if (list.size() > count) list.erase(list.begin(), list.end() - static_cast<std::ptrdiff_t>(count));
}

void fit_to_caps(BloodData& data) {
    const BloodOptions& options = data.options;
    // Wounds that have not opened may pass the cap until the next step.
    const auto is_waiting = [](const CarriedWound& carried) { return !carried.opened; };
    keep_last(data.wounds,
              options.max_wounds + static_cast<std::size_t>(std::ranges::count_if(data.wounds, is_waiting)));

    if (data.stains.size() != options.max_stains || !options.fluid) {
        const auto oldest = static_cast<std::ptrdiff_t>(std::exchange(data.oldest_stain, 0));
        std::rotate(data.stains.begin(), data.stains.begin() + oldest, data.stains.end());
        keep_last(data.stains, options.fluid ? options.max_stains : 0);
    }
    PoolData& pools = PoolData::of(data.pools);
    keep_last(pools.pools, options.fluid ? options.max_pools : 0);
    keep_last(pools.areas, pools.pools.size());
    if (options.fluid) return;
    data.sprays.clear();
    data.last_landings.clear();
}

BloodLists lists_of(const BloodData& data) {
    BloodLists lists;
    lists.transforms.assign(data.placements.transforms().begin(), data.placements.transforms().end());
    for (const auto& [key, pose] : data.placements.poses()) {
        lists.poses.emplace_back(key, std::vector<Matrix>(pose.begin(), pose.end()));
    }
    data.falling.for_each_drop([&](const Stain& stain) { lists.drops.push_back(stain); });
    data.falling.for_each_other([&](const Stain& stain) { lists.others.push_back(stain); });
    return lists;
}

void restore_lists(const BloodLists& lists, BloodData& data) {
    for (const auto& [key, transform] : lists.transforms) {
        data.placements.set(key.first, key.second, transform);
    }
    for (const auto& [key, pose] : lists.poses) {
        data.placements.set_pose(key.first, key.second, pose);
    }
    if (!data.options.fluid) return;
    for (const Stain& stain : lists.others) {
        data.falling.add_other(stain);
    }
    for (const Stain& stain : lists.drops) {
        // The game that saved it may have allowed longer flights.
        if (stain.tick - data.now <= data.falling.horizon()) {
            data.falling.add_drops({&stain, 1});
        } else {
            data.falling.add_other(stain);
        }
    }
}

}  // namespace

void write_blood(const Blood& blood, ByteWriter& bytes) {
    const BloodData& data = BloodData::of(blood);
    const BloodLists lists = lists_of(data);
    transfer_blood(bytes, data, lists);
}

void read_blood(ByteReader& bytes, Blood& blood) {
    BloodData& data = BloodData::of(blood);
    BloodLists lists;
    transfer_blood(bytes, data, lists);
    if (bytes.failed()) return;
    restore_lists(lists, data);
    fit_to_caps(data);
}

}  // namespace sunder::detail
