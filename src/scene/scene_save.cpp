#include "scene/scene_save.hpp"

#include "blood/blood_bytes.hpp"
#include "decal/decal_bytes.hpp"
#include "scene/bodies.hpp"
#include "scene/motions.hpp"
#include "scene/scene_bytes.hpp"
#include "scene/structures.hpp"
#include "serial/sections.hpp"

namespace sunder::detail {
namespace {

constexpr std::array<std::string_view, 7> scene_tags{"HEAD", "ASET", "BODY", "WAIT", "BLOD", "MARK", "STRM"};
constexpr Format scene_format{"SUNDERW\n", 1, "saved scene", scene_tags};

struct SavedIsland {
    IslandMotion motion;
    IslandNotes notes;
};

struct SavedBody {
    BodyTerms terms;
    std::span<const std::byte> snapshot{};
    std::optional<SettleTurn> turn{};
    std::vector<Load> loads{};
    std::vector<SavedIsland> islands{};  ///< By ascending id, which is not stored.
    std::vector<std::pair<IslandId, IslandId>> passing{};
};

void transfer_scene_head(auto& bytes, auto& scene) {
    transfer_tick(bytes, scene.tick);
    transfer_tick(bytes, scene.clock);
    bytes.varint(scene.next_asset);
    bytes.varint(scene.next_body);
    bytes.number(scene.lowest_height);
    bytes.length(scene.viewers, sizeof(Vec3));
    for (auto& viewer : scene.viewers) {
        transfer_vector(bytes, viewer, max_scene_value);
    }
}

void transfer_saved_island(auto& bytes, SavedIsland& island) {
    transfer_rigid(bytes, island.motion.rest_to_world);
    transfer_vector(bytes, island.motion.velocity);
    transfer_vector(bytes, island.motion.angular_velocity);
    bytes.flag(island.motion.is_asleep);
    IslandNotes& notes = island.notes;
    bytes.length(notes.supports, sizeof(Vec3));
    for (Support& support : notes.supports) {
        transfer_island(bytes, support.on);
        transfer_vector(bytes, support.at, max_scene_value);
    }
    transfer_tick(bytes, notes.born);
    transfer_tick(bytes, notes.last_crash);
    transfer_tick(bytes, notes.collapse_end);
    if (notes.collapse_end > 0) transfer_rigid(bytes, notes.collapse_start);
    bytes.flag(notes.sent.is_moving);
    if (!notes.sent.is_moving) return;
    transfer_packed_motion(bytes, notes.sent.motion, any_finite);
    transfer_tick(bytes, notes.sent.tick);
}

void transfer_saved_body(auto& bytes, SavedBody& body) {
    transfer_id(bytes, body.terms.id);
    bytes.varint(body.terms.asset);
    bytes.flag(body.terms.is_held);
    transfer_wide(bytes, body.terms.tag);
    transfer_blob(bytes, body.snapshot);
    transfer_optional(bytes, body.turn, [&](SettleTurn& turn) {
        bytes.flag(turn.is_wear);
        transfer_tick(bytes, turn.tick);
    });
    bytes.length(body.loads, sizeof(Load));
    for (Load& load : body.loads) {
        transfer_vector(bytes, load.at);
        transfer_vector(bytes, load.force);
    }
    bytes.length(body.islands, 18 * sizeof(float));
    for (SavedIsland& island : body.islands) {
        transfer_saved_island(bytes, island);
    }
    bytes.length(body.passing, 2);
    for (auto& [low, high] : body.passing) {
        transfer_id(bytes, low);
        transfer_id(bytes, high);
    }
}

/// A prop is the game's, and is not there after a load, so it is left out.
void transfer_crash(auto& bytes, Crash& crash) {
    for (CrashSide& side : crash.sides) {
        transfer_island(bytes, side.island);
        transfer_id(bytes, side.fragment);
        transfer_vector(bytes, side.at);
        transfer_vector(bytes, side.push, 2);
        bytes.number(side.threshold);
        bytes.number(side.thickness);
        bytes.number(side.speed);
        transfer_vector(bytes, side.lost.linear);
        transfer_vector(bytes, side.lost.angular);
        const bool has_push = side.island.body == BodyId::none || std::abs(length_squared(side.push) - 1) < 0.1F;
        bytes.require(has_push && side.threshold >= 0 && side.thickness >= 0);
    }
    transfer_vector(bytes, crash.at, max_scene_value);
    bytes.number(crash.energy, max_energy);
    bytes.number(crash.speed);
    transfer_tick(bytes, crash.tick);
    bytes.flag(crash.is_collapse);
    bytes.flag(crash.may_snap);
    bytes.require(crash.speed >= 0);
}

void transfer_stream(auto& bytes, auto& position) {
    transfer_wide(bytes, position.next_number);
    bytes.word(position.last_seal);
    transfer_owned_blob(bytes, position.records);
}

void write_body(ByteWriter& bytes, const SceneData& scene, const SceneBody& body) {
    std::vector<std::byte> snapshot;
    body.body.snapshot(snapshot);
    SavedBody saved{body.terms, snapshot, body.settling.turn, body.loads};
    body.rigid.for_each_actor([&](const RigidBody& island) {
        IslandMotion motion = island.state();
        motion.is_asleep = motion.is_asleep && !scene.world.may_have_lost_support(island.box());
        saved.islands.push_back({motion, island.notes});
    });
    for (const RigidWorld::Pair& pair : scene.world.passing_pairs_of(body.terms.id)) {
        saved.passing.emplace_back(pair.island.island, pair.other.island);
    }
    transfer_saved_body(bytes, saved);
}

void write_waiting(ByteWriter& bytes, const SceneData& scene) {
    std::deque<WaitingAttack> attacks = scene.shares;
    attacks.insert(attacks.end(), scene.attacks.begin(), scene.attacks.end());
    bytes.length(attacks, 1);
    for (const WaitingAttack& attack : attacks) {
        write_attack(bytes, attack);
    }
    bytes.length(scene.crashes, 1);
    for (Crash crash : scene.crashes) {
        transfer_crash(bytes, crash);
    }
}

/// It stops at the first fault. An asset or a snapshot says what is wrong with it, and any other is the reader's.
class SceneReader {
public:
    explicit SceneReader(SceneData& scene) : scene_(scene) {}

    const Status& status() const { return status_; }

    void read_assets(ByteReader& bytes) {
        Index next = 0;
        for (Index left = bytes.take_length(2); left > 0 && !bytes.failed(); --left) {
            Index number = 0;
            std::span<const std::byte> stored;
            transfer_ascending(bytes, number, next, scene_.next_asset);
            transfer_blob(bytes, stored);
            if (bytes.failed()) return;
            const Result<Asset> asset = Asset::load(stored, scene_.options.memory);
            if (!asset) return fail(bytes, asset.error());
            scene_.assets.emplace(number, *asset);
        }
    }

    void read_bodies(ByteReader& bytes) {
        for (Index left = bytes.take_length(8); left > 0 && !bytes.failed(); --left) {
            SavedBody saved;
            transfer_saved_body(bytes, saved);
            const auto asset = scene_.assets.find(saved.terms.asset);
            bytes.require(asset != scene_.assets.end() && saved.terms.id < BodyId{scene_.next_body} &&
                          !scene_.bodies.contains(saved.terms.id));
            if (bytes.failed()) return;
            Result<Body> body = Body::restore(asset->second.asset(), saved.snapshot, scene_.options.memory);
            if (!body) return fail(bytes, body.error());
            bytes.require(body->island_count() == saved.islands.size());
            if (!bytes.failed())
                bytes.require(restore(add_body(scene_, saved.terms, *std::move(body), identity_matrix), saved));
        }
    }

    void read_waiting(ByteReader& bytes) {
        for (Index left = bytes.take_length(16); left > 0 && !bytes.failed(); --left) {
            WaitingAttack attack;
            read_attack(bytes, attack);
            (attack.target.body == BodyId::none ? scene_.attacks : scene_.shares).push_back(std::move(attack));
        }
        bytes.length(scene_.crashes, 64);
        for (Crash& crash : scene_.crashes) {
            transfer_crash(bytes, crash);
            bytes.require(crash.tick <= scene_.tick || scene_.is_peer);
        }
        if (!scene_.is_peer) return;
        scene_.attacks.clear();
        scene_.shares.clear();
        scene_.crashes.clear();
    }

private:
    void fail(ByteReader& bytes, const Error& error) {
        status_ = error;
        bytes.require(false);
    }

    void restore(RigidBody& island, const SavedIsland& saved) {
        const bool is_still = saved.motion.is_asleep || island.is_held() || scene_.is_peer;
        island.set_state({.rest_to_world = saved.motion.rest_to_world, .is_asleep = is_still});
        if (!is_still) island.throw_with({saved.motion.velocity, saved.motion.angular_velocity});
        IslandNotes& notes = island.notes;
        notes.supports = saved.notes.supports;
        notes.born = saved.notes.born;
        notes.last_crash = saved.notes.last_crash;
        notes.collapse_end = saved.notes.collapse_end;
        notes.collapse_start = saved.notes.collapse_start;
        if (scene_.is_peer && saved.notes.sent.is_moving)
            take_motion(scene_, island, saved.notes.sent.motion, saved.notes.sent.tick);
    }

    /// False if a pair names an island that the body lacks.
    bool restore(SceneBody& body, const SavedBody& saved) {
        auto next = saved.islands.begin();
        body.rigid.for_each_actor([&](RigidBody& island) { restore(island, *next++); });
        for (const auto& [low, high] : saved.passing) {
            if (low >= high || body.rigid.find(low) == nullptr || body.rigid.find(high) == nullptr) return false;
            body.rigid.siblings().restore({low, body.rigid.find(low)}, {high, body.rigid.find(high)});
        }
        body.loads = saved.loads;
        if (!body.loads.empty()) scene_.loaded.insert(body.terms.id);
        if (saved.turn) ask_to_settle(scene_, body, {saved.turn->is_wear, std::min(saved.turn->tick, scene_.tick)});
        return true;
    }

    SceneData& scene_;
    Status status_;
};

}  // namespace

Status write_scene(const SceneData& scene, std::vector<std::byte>& out) {
    const ProfileScope profiled(scene.options.profiler, "sunder.save");
    std::vector<std::vector<std::byte>> assets;
    for (const auto& [number, own] : scene.assets) {
        if (Status status = own.asset().save(assets.emplace_back(), own.asset().attachment()); !status) return status;
    }

    SectionWriter sections(scene_format, out);
    sections.add("HEAD", [&](ByteWriter& bytes) { transfer_scene_head(bytes, scene); });
    sections.add("ASET", [&](ByteWriter& bytes) {
        bytes.length(assets, 2);
        Index next = 0;
        auto stored = assets.begin();
        for (const auto& [number, own] : scene.assets) {
            transfer_ascending(bytes, number, next);
            transfer_blob(bytes, *stored++);
        }
    });
    sections.add("BODY", [&](ByteWriter& bytes) {
        bytes.length(scene.bodies, 8);
        for (const auto& [id, body] : scene.bodies) {
            write_body(bytes, scene, *body);
        }
    });
    sections.add("WAIT", [&](ByteWriter& bytes) { write_waiting(bytes, scene); });
    sections.add("BLOD", [&](ByteWriter& bytes) { write_blood(scene.blood, bytes); });
    sections.add("MARK", [&](ByteWriter& bytes) { write_decals(scene.marks, bytes); });
    sections.add("STRM", [&](ByteWriter& bytes) { transfer_stream(bytes, scene.stream.position()); });
    return {};
}

Status read_scene(std::span<const std::byte> save, SceneData& scene) {
    const ProfileScope profiled(scene.options.profiler, "sunder.load");
    Result<SectionReader> sections = SectionReader::open(scene_format, save);
    if (!sections) return sections.error();
    SceneReader reader(scene);
    scene.world.is_loading = true;
    sections->read("HEAD", [&](ByteReader& bytes) { transfer_scene_head(bytes, scene); });
    sections->read("ASET", [&](ByteReader& bytes) { reader.read_assets(bytes); });
    sections->read("BODY", [&](ByteReader& bytes) { reader.read_bodies(bytes); });
    sections->read("WAIT", [&](ByteReader& bytes) { reader.read_waiting(bytes); });
    sections->read("BLOD", [&](ByteReader& bytes) { read_blood(bytes, scene.blood); });
    sections->read("MARK", [&](ByteReader& bytes) { read_decals(bytes, scene.marks); });
    sections->read("STRM", [&](ByteReader& bytes) { transfer_stream(bytes, scene.stream.position()); });
    scene.world.is_loading = false;
    return reader.status() ? sections->status() : reader.status();
}

}  // namespace sunder::detail
