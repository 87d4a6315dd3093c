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
/// In metres. Two passages that are nearer than this have nothing between them.
constexpr double min_air_gap = 0.01;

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

/// An island is only tested once the bullet has been through all that may be in front of it.
class Flight {
public:
    Flight(SceneData& scene, const Bullet& bullet, const AttackOptions& options)
        : scene_(scene),
          bullet_(bullet),
          options_(options),
          length_(length(widen(bullet.to) - widen(bullet.from))),
          boxes_(islands_along(scene, bullet.from, bullet.to, options)) {}

    void run() {
        while (bullet_.energy > 0) {
            while (tested_ < boxes_.size() && (hits_.empty() || boxes_[tested_].first <= hits_.begin()->first.first)) {
                test_next_box();
            }
            if (hits_.empty()) return;
            const auto hit = hits_.extract(hits_.begin());
            go_through(hit.key().second, hit.mapped());
        }
    }

private:
    void test_next_box() {
        const SceneIsland id = boxes_[tested_++].second;
        scene_.work += ray_work;
        const std::optional<SceneHit> hit = cast_ray_on(scene_, id, bullet_.from, bullet_.to);
        if (hit) hits_.emplace(std::pair{hit->distance / length_, id}, bullet_.from);
    }

    /// Fills `scene_.edit` and the share's passages.
    bool resolve(SceneIsland id, Vec3 from, Vec3 to, WaitingAttack& share) {
        const SceneBody& body = *scene_.find(id.body);
        Bullet stretch = bullet_;
        stretch.from = from;
        stretch.to = to;
        share = {in_rest_frame(Harm{stretch}, scene_.find(id)->transform(), min_radius_for(body)), options_, id};
        scene_.work += body.asset.is_skinned() ? posed_resolving_work : resolving_work;
        const Harm& harm = *std::get_if<Harm>(&share.attack);
        return static_cast<bool>(resolve_harm(body.data(), id.island, harm, {}, scene_.edit, share.passages));
    }

    /// Where something else stands between two of the island's passages, such as a man between two walls of a house,
    /// this returns a point in the air before it. The rest of the island then waits its turn.
    std::optional<Vec3> find_pause(SceneIsland id, std::span<const Passage> passages) {
        const Matrix& transform = scene_.find(id)->transform();
        const auto fraction_at = [&](const Hit& hit) {
            return length(widen(world_point(transform, hit.point)) - widen(bullet_.from)) / length_;
        };
        for (std::size_t i = 1; i < passages.size(); ++i) {
            const double start = fraction_at(passages[i - 1].exit.value_or(passages[i].entry));
            const double end = fraction_at(passages[i].entry);
            if ((end - start) * length_ < min_air_gap) continue;
            while (tested_ < boxes_.size() && boxes_[tested_].first < end) {
                test_next_box();
            }
            if (hits_.empty() || hits_.begin()->first.first >= end) continue;
            const Vec3 pause =
                narrow(widen(bullet_.from) + (widen(bullet_.to) - widen(bullet_.from)) * ((start + end) / 2));
            hits_.emplace(std::pair{end, id}, pause);
            return pause;
        }
        return std::nullopt;
    }

    void go_through(SceneIsland id, Vec3 from) {
        WaitingAttack share;
        if (!resolve(id, from, bullet_.to, share)) return;
        const std::optional<Vec3> pause = find_pause(id, share.passages);
        if (pause && !resolve(id, from, *pause, share)) return;

        const BodyData& data = scene_.find(id.body)->data();
        if (data.fragments.count() + min_shard_room > data.budget) scene_.edit.bores.clear();
        for (const Passage& passage : share.passages) {
            pass(id, passage);
        }
        if (scene_.edit.bores.empty()) return;
        write_edit({data.asset_frontier_hash, data.edit_count}, scene_.edit, share.holes);
        scene_.shares.push_back(std::move(share));
    }

    void pass(SceneIsland id, const Passage& passage) {
        const SceneBody& body = *scene_.find(id.body);
        RigidBody& island = *body.rigid.find(id.island);
        const float spent = std::max(std::exchange(bullet_.energy, passage.energy_left) - passage.energy_left, 0.0F);
        add_struck(scene_, body, island, passage.entry,
                   {.energy = spent, .size = 2 * bullet_.radius, .tag = options_.tag});
        if (!island.is_held()) {
            island.push(world_point(island.transform(), passage.entry.point),
                        unit(widen(bullet_.to) - widen(bullet_.from)) * (2 * double{spent} / bullet_speed));
        }
        if (is_bored(body.data(), scene_.edit, passage.entry.fragment)) return;
        const MarkRecord mark{id.body, passage.entry, passage.exit,
                              std::min(mark_scale * bullet_.radius, max_scene_value)};
        if (const std::optional<Shot> shot = shot_of(body.body, mark)) scene_.marks.add(*shot);
        scene_.stream.write(mark);
    }

    SceneData& scene_;
    Bullet bullet_;  ///< With the energy that it has left.
    const AttackOptions& options_;
    double length_;
    RankedIslands boxes_;
    std::size_t tested_ = 0;  ///< Of the boxes.
    /// The islands ahead, by the fraction of the way at which it enters them, each with a point to start from.
    std::map<std::pair<double, SceneIsland>, Vec3> hits_;
};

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

void shoot(SceneData& scene, const Bullet& bullet, const AttackOptions& options) {
    Flight(scene, bullet, options).run();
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
    if (const auto* bullet = attack_as<Bullet>(holes.attack); bullet != nullptr && !holes.passages.empty()) {
        sum_passages(*bullet, holes.passages, scene.outcome);
        scene.outcome.passages = std::exchange(holes.passages, {});
    }
    commit(scene, *body, cause_of(holes.options));
    if (!holes.holes.bytes.empty()) scene.shares.push_front(std::move(holes));
}

}  // namespace sunder::detail
