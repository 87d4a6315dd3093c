#include "scene/bullets.hpp"

#include "body/resolve/bullet_path.hpp"
#include "body/resolve/resolve.hpp"
#include "scene/events.hpp"
#include "scene/follow.hpp"
#include "scene/scene_bytes.hpp"
#include "scene/targets.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// A bullet has no mass of its own. For its momentum, it is taken to fly at this many metres a second.
constexpr double bullet_speed = 700;
/// A mark is this many times as wide as its bullet.
constexpr float mark_scale = 3;
/// A body that has room for fewer shards than this gets marks and no holes.
constexpr Index min_shard_room = 64;

// About the microseconds of a ray, of resolving a bullet, and of one bore with what it leaves.
constexpr std::uint64_t ray_work = 15;
constexpr std::uint64_t resolving_work = 150;
constexpr std::uint64_t posed_resolving_work = 350;
constexpr std::uint64_t bore_work = 130;
constexpr std::uint64_t bore_and_shards_work = 230;

bool is_bored(const BodyData& body, const EditRecord& edit, FragmentId fragment) {
    const auto id = static_cast<Index>(fragment);
    return !body.fragments.piece(id).kept && std::ranges::any_of(edit.bores, [&](const EditBore& bore) {
        return std::ranges::binary_search(bore.fragments, id);
    });
}

/// Returns the energy that it has left.
float shoot_island(SceneData& scene, SceneIsland id, const Bullet& bullet, const AttackOptions& options,
                   std::vector<WaitingAttack>& holes) {
    const SceneBody& body = *scene.find(id.body);
    const BodyData& data = body.data();
    RigidBody& island = *body.rigid.find(id.island);
    WaitingAttack own{in_rest_frame(Harm{bullet}, island.transform(), min_radius_for(body)), options, id};
    EditRecord& edit = scene.edit;
    scene.work += body.asset.is_skinned() ? posed_resolving_work : resolving_work;
    if (!resolve_harm(data, id.island, *std::get_if<Harm>(&own.attack), {}, edit, own.passages)) return bullet.energy;
    if (data.fragments.count() + min_shard_room > data.budget) edit.bores.clear();

    float energy = bullet.energy;
    for (const Passage& passage : own.passages) {
        const float spent = std::max(std::exchange(energy, passage.energy_left) - passage.energy_left, 0.0F);
        add_struck(scene, body, island, passage.entry,
                   {.energy = spent, .size = 2 * bullet.radius, .tag = options.tag});
        if (is_bored(data, edit, passage.entry.fragment)) continue;
        add_mark(scene, {id.body, passage.entry, passage.exit, std::min(mark_scale * bullet.radius, max_scene_value)});
    }
    if (!island.is_held() && !own.passages.empty()) {
        const double momentum = 2 * (double{bullet.energy} - energy) / bullet_speed;
        island.push(world_point(island.transform(), own.passages[0].entry.point),
                    unit(widen(bullet.to) - widen(bullet.from)) * momentum);
    }
    if (edit.bores.empty()) return energy;
    write_edit({data.asset_frontier_hash, data.edit_count}, edit, own.holes);
    holes.push_back(std::move(own));
    return energy;
}

/// Leaves the first bores in the edit, and writes the others as another.
void split_edit(SceneData& scene, const EditStamp& stamp, std::size_t count, Edit& first, Edit& rest) {
    Array<EditBore>& bores = scene.edit.bores;
    const auto middle = bores.begin() + static_cast<std::ptrdiff_t>(count);
    Array<EditBore> later(std::make_move_iterator(middle), std::make_move_iterator(bores.end()), bores.get_allocator());
    bores.erase(middle, bores.end());
    write_edit(stamp, scene.edit, first);
    bores.swap(later);
    write_edit(stamp, scene.edit, rest);
}

}  // namespace

// An island is only tested once the bullet has been through all that may be in front of it.
void shoot(SceneData& scene, Bullet bullet, const AttackOptions& options) {
    const RankedIslands boxes = islands_along(scene, bullet.from, bullet.to, options);
    const double whole = length(widen(bullet.to) - widen(bullet.from));
    std::set<std::pair<double, SceneIsland>> hits;
    std::vector<WaitingAttack> holes;
    for (auto next = boxes.begin(); bullet.energy > 0 && (next != boxes.end() || !hits.empty());) {
        if (next != boxes.end() && (hits.empty() || next->first <= hits.begin()->first)) {
            const SceneIsland id = (next++)->second;
            scene.work += ray_work;
            if (const auto hit = hit_on(scene, id, bullet.from, bullet.to)) hits.emplace(hit->distance / whole, id);
        } else {
            bullet.energy = shoot_island(scene, hits.extract(hits.begin()).value().second, bullet, options, holes);
        }
    }
    scene.attacks.insert(scene.attacks.begin(), std::make_move_iterator(holes.begin()),
                         std::make_move_iterator(holes.end()));
}

std::uint64_t least_work_of_holes() {
    return 3 * bore_and_shards_work;
}

void cut_holes(SceneData& scene, WaitingAttack holes) {
    SceneBody* body = scene.find(holes.target.body);
    const Result<EditStamp> stamp = read_edit(holes.holes.bytes, scene.edit);
    if (body == nullptr || !stamp || scene.edit.kind != EditKind::bore) return;
    const std::uint64_t fitting = std::max(scene.work_left(), least_work_of_holes()) / bore_and_shards_work;
    const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(scene.edit.bores.size(), fitting));
    Edit first;
    if (count < scene.edit.bores.size()) {
        split_edit(scene, *stamp, count, first, holes.holes);
    } else {
        std::swap(first, holes.holes);
    }

    scene.work += count * bore_work;
    if (!body->body.apply(first.bytes, scene.outcome)) return;
    if (const Bullet* bullet = attack_as<Bullet>(holes.attack); bullet != nullptr && !holes.passages.empty()) {
        sum_passages(*bullet, holes.passages, scene.outcome);
        scene.outcome.passages = std::exchange(holes.passages, {});
    }
    commit(scene, *body, cause_of(holes.options));
    if (!holes.holes.bytes.empty()) scene.attacks.push_front(std::move(holes));
}

}  // namespace sunder::detail
