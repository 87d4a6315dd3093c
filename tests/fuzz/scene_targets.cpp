// A scene's saves and messages, with their checksums forged. Each is refused, or is safe to go on with.
#include "checks/dice.hpp"
#include "fuzz/match.hpp"
#include "fuzz/mutate_stored.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::test {
namespace {

void expect_finite(const Matrix& transform) {
    const bool is_finite = std::ranges::all_of(transform, [](float number) { return std::isfinite(number); });
    expect_no(is_finite ? "" : "a transform is not finite");
}

/// Takes the last step's changes as a renderer and a physics engine would, with one of the new meshes.
void take_changes(Scene& scene, Dice& dice) {
    const SceneChanges& changes = scene.changes();
    for (const PlacedBatch& placed : changes.placed) {
        expect_finite(placed.rest_to_world);
    }
    for (const IslandMotion& motion : changes.physics.placed) {
        expect_finite(motion.rest_to_world);
    }
    for (const RigidBodyChange& made : changes.physics.made) {
        expect_finite(made.motion.rest_to_world);
    }
    scene.marks().vertices();
    const std::vector<SceneBatch>& batches = dice.one_in(2) ? changes.batches.created : changes.batches.changed;
    Mesh mesh;
    if (!batches.empty()) must(scene.mesh(batches[dice.below(batches.size())], mesh));
}

void expect_it_loads_again(const Scene& scene) {
    const Scene loaded = must(Scene::load(save_of(scene), match_options()));
    expect_no(loaded.digest() == scene.digest() ? "" : "it loads wrongly");
}

/// Along the row of the match's bodies, or at one of them.
void attack_somewhere(Scene& scene, Dice& dice) {
    const Vec3 at{4 * static_cast<float>(dice.below(3)), 0.5F + dice.share() / 2, 0};
    switch (dice.below(4)) {
        case 0:
            return must(scene.attack(Bullet{{-2, at.y, 0}, {10, at.y, 0}, 0.005F, 1800}));
        case 1:
            return must(scene.attack(Slice{at, dice.direction(), 1.0F}));
        case 2:
            return must(scene.attack(Blast{at, 0.5F, 1}));
        default:
            return must(scene.attack(Explosion{at, 0.1F, 200}));
    }
}

/// Assets and snapshots are containers too, and are found by the start of their magic.
void reseal_with_contents(std::span<std::byte> bytes) {
    constexpr std::size_t length_at = 12;
    const std::string_view text = text_of(bytes);
    for (std::size_t at = text.find("SUNDER", 1); at != std::string_view::npos; at = text.find("SUNDER", at + 1)) {
        if (bytes.size() - at < length_at + sizeof(std::uint64_t)) break;
        const auto length = detail::load_little_endian<std::uint64_t>(&bytes[at + length_at]);
        if (length <= bytes.size() - at) reseal(bytes.subspan(at, static_cast<std::size_t>(length)));
    }
    reseal(bytes);
}

void open_scene(Input input) {
    Bytes bytes(input.begin(), input.end());
    reseal_with_contents(bytes);
    Dice dice(static_cast<std::uint32_t>(detail::checksum(input)));
    const bool is_peer = dice.one_in(3);
    Result<Scene> scene = is_peer ? Scene::join(bytes, match_options()) : Scene::load(bytes, match_options());
    if (!scene) {
        expect_clear(scene.error());
        return;
    }
    must(scene->step());
    take_changes(*scene, dice);
    if (!is_peer) attack_somewhere(*scene, dice);
    if (!step_adrift(*scene)) must(scene->step());
    take_changes(*scene, dice);
    std::optional<SceneHit> hit;
    must(scene->cast_ray({-2, 0.7F, 0}, {10, 0.7F, 0}, hit));
    expect_it_loads_again(*scene);
}

std::vector<Bytes> scene_seeds() {
    std::vector<Bytes> seeds;
    for (const MatchTurn& turn : match()) {
        seeds.push_back(turn.busy_save);
    }
    return seeds;
}

/// Mends the checksums of its assets and edits, if it can be read that far, and its own seal.
void reseal_message(Bytes& message, const detail::StreamPosition& position) {
    const std::uint64_t key = match_options().stream_key;
    detail::seal_message(message, key);
    detail::Stream stream(true, key);
    stream.position() = position;
    const Result<detail::OpenedMessage> opened = stream.open(message);
    if (!opened) return;

    const auto place_of = [&](Input part) {
        return std::span(message).subspan(static_cast<std::size_t>(part.data() - message.data()), part.size());
    };
    for (const detail::Record& record : opened->records) {
        if (const auto* asset = std::get_if<detail::AssetRecord>(&record)) reseal(place_of(asset->bytes));
        if (const auto* change = std::get_if<detail::EditBytesRecord>(&record)) {
            Bytes edit(change->edit.begin(), change->edit.end());
            reseal_edit(edit);
            std::ranges::copy(edit, place_of(change->edit).begin());
        }
    }
    detail::seal_message(message, key);
}

/// The first byte says which turn of the match the peer has come to, and the rest is the message.
void receive_forged(Input input) {
    if (input.size() < 2) return;
    const MatchTurn& turn = match()[static_cast<std::size_t>(input[0]) % match().size()];
    Bytes message(input.begin() + 1, input.end());
    reseal_message(message, turn.position_before);
    Dice dice(static_cast<std::uint32_t>(detail::checksum(input)));
    Scene peer = must(Scene::join(turn.save_before, match_options()));
    if (dice.one_in(2)) must(peer.step());

    const std::uint64_t digest = peer.digest();
    const Bytes save = save_of(peer);
    if (const Status received = peer.receive(message); !received) {
        expect_clear(received.error());
        expect_no(peer.digest() == digest && save_of(peer) == save ? "" : "a refused message changed the peer");
        must(peer.receive(turn.message));
        expect_no(peer.digest() == turn.digest_after ? "" : "the true message no longer applies");
        return;
    }
    for (int step = 0; step < 3; ++step) {
        must(peer.step());
        take_changes(peer, dice);
    }
    expect_it_loads_again(peer);
}

std::vector<Bytes> stream_seeds() {
    std::vector<Bytes> seeds;
    for (const MatchTurn& turn : match()) {
        Bytes seed{static_cast<std::byte>(seeds.size())};
        detail::ByteWriter(seed).put_bytes(turn.message);
        seeds.push_back(std::move(seed));
    }
    return seeds;
}

}  // namespace

FuzzTarget scene_target() {
    return {"scene", open_scene, scene_seeds, change_one_section};
}

FuzzTarget stream_target() {
    return {"stream", receive_forged, stream_seeds, change_in_place};
}

}  // namespace sunder::test
