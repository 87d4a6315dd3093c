// The calls of `Scene`. Each checks what the game gives it, and hands that on.
#include "math/hash.hpp"
#include "scene/bodies.hpp"
#include "scene/follow.hpp"
#include "scene/motions.hpp"
#include "scene/receive.hpp"
#include "scene/run_attack.hpp"
#include "scene/scene_bytes.hpp"
#include "scene/scene_save.hpp"
#include "scene/step.hpp"
#include "scene/structures.hpp"
#include "scene/targets.hpp"

namespace sunder {

using detail::Index;
using detail::SceneBody;
using detail::SceneData;

namespace {

Status check_decides(const SceneData& scene) {
    if (!scene.is_peer) return {};
    return Error{ErrorCode::unsupported, "a peer only follows its messages; make this call on the server's scene"};
}

/// For a call that changes a body or an island.
template <class Id>
Status check_change(const SceneData& scene, Id id) {
    if (Status status = check_decides(scene); !status) return status;
    return scene.check(id);
}

Status check_vectors(std::span<const Vec3> vectors, const char* name) {
    if (std::ranges::all_of(vectors, [](Vec3 v) { return detail::is_in_scene_range(v); })) return {};
    return Error{ErrorCode::invalid_input, std::string(name) + " must be numbers within 1e9"};
}

Status add_checked_attack(SceneData& scene, const detail::Attack& attack, const AttackOptions& options) {
    if (Status status = check_decides(scene); !status) return status;
    return add_attack(scene, attack, options);
}

/// The least height of the corners of an asset's box.
float lowest_height_of(const Asset& asset, const Matrix& rest_to_world, Vec3 up) {
    float lowest = detail::Aabb::far;
    for (const Vec3 corner : detail::corners_of({asset.report().bounds_min, asset.report().bounds_max})) {
        lowest = std::min(lowest, detail::dot(world_point(rest_to_world, corner), up));
    }
    return lowest;
}

}  // namespace

Scene::Scene(const SceneOptions& options) : data_(std::make_unique<SceneData>(options)) {}
Scene::Scene(std::unique_ptr<SceneData> data) : data_(std::move(data)) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Result<Scene> Scene::load(std::span<const std::byte> save, const SceneOptions& options) {
    auto data = std::make_unique<SceneData>(options);
    if (const Status status = read_scene(save, *data); !status) return status.error();
    if (!options.streams) data->stream.position().records.clear();
    return Scene(std::move(data));
}

Result<Scene> Scene::join(std::span<const std::byte> save, const SceneOptions& options) {
    SceneOptions own = options;
    own.streams = false;
    auto data = std::make_unique<SceneData>(own);
    data->is_peer = data->world.is_peer = true;
    if (const Status status = read_scene(save, *data); !status) return status.error();
    return Scene(std::move(data));
}

Result<BodyId> Scene::add(const Asset& asset, const Matrix& rest_to_world, const PlaceOptions& options) {
    SceneData& scene = *data_;
    const detail::ProfileScope profiled(scene.options.profiler, "sunder.add");
    for (const Status& status : {check_decides(scene), detail::check_transform(rest_to_world),
                                 check_vectors(std::array{options.velocity, options.angular_velocity}, "velocities")}) {
        if (!status) return status.error();
    }
    if (scene.next_body == detail::no_index || scene.next_asset == detail::no_index) {
        return Error{ErrorCode::limit_exceeded, "the scene has used all its ids"};
    }
    const Result<Index> number = add_asset(scene, asset);
    if (!number) return number.error();

    const std::uint64_t most = std::uint64_t{options.max_shards} + asset.finest().fragments.size();
    const auto budget = static_cast<Index>(std::min<std::uint64_t>(most, max_fragments));
    const detail::BodyTerms terms{BodyId{scene.next_body++}, *number, options.is_held, options.tag};
    Body made =
        scene.assets.at(*number).make_body({options.frontier, budget, scene.options.memory}, scene.options.settles);
    SceneBody& body = add_body(scene, terms, std::move(made), rest_to_world);
    scene.stream.write(
        detail::AddRecord{terms.id, terms.asset, options.frontier, budget, terms.is_held, terms.tag, rest_to_world});
    scene.lowest_height = std::min(scene.lowest_height, lowest_height_of(asset, rest_to_world, scene.up));

    if (!body.standing()->is_held()) body.standing()->throw_with({options.velocity, options.angular_velocity});
    note_added(scene, body);
    return terms.id;
}

Status Scene::remove(BodyId body) {
    if (Status status = check_change(*data_, body); !status) return status;
    remove_body(*data_, *data_->find(body));
    return {};
}

Status Scene::remove(SceneIsland island) {
    if (Status status = check_change(*data_, island); !status) return status;
    release_island(*data_, *data_->find(island.body), island.island);
    return {};
}

Status Scene::place(BodyId body, const Matrix& rest_to_world) {
    SceneBody* own = data_->is_peer ? nullptr : data_->find(body);
    if (own == nullptr || own->standing() == nullptr) return check_change(*data_, SceneIsland{body, IslandId{0}});
    if (Status status = detail::check_transform(rest_to_world); !status) return status;
    place_body(*data_, *own, rest_to_world);
    return {};
}

Status Scene::pose(BodyId body, std::span<const Matrix> joints) {
    SceneBody* own = data_->find(body);
    if (own == nullptr) return data_->check(body);
    int out_of_range = 0;
    for (const Matrix& joint : joints) {
        for (const float value : joint) {
            out_of_range += detail::is_in_scene_range(value) ? 0 : 1;
        }
    }
    if (out_of_range > 0) return Error{ErrorCode::invalid_input, "a pose's matrices must be numbers within 1e9"};
    if (Status status = own->body.pose(IslandId{0}, joints); !status) return status;
    note_pose(*data_, *own);
    return {};
}

Status Scene::hold(BodyId body, bool is_held) {
    if (Status status = check_change(*data_, SceneIsland{body, IslandId{0}}); !status) return status;
    hold_body(*data_, *data_->find(body), is_held);
    return {};
}

Status Scene::push(SceneIsland island, Vec3 at, Vec3 impulse) {
    if (Status status = check_change(*data_, island); !status) return status;
    if (Status status = check_vectors(std::array{at, impulse}, "a push's point and impulse"); !status) return status;
    detail::RigidBody& pushed = *data_->find(island);
    if (!pushed.is_held()) pushed.push(at, detail::widen(impulse));
    return {};
}

Status Scene::apply(BodyId body, std::span<const std::byte> edit, Outcome& out, const Throw& thrown) {
    if (Status status = check_change(*data_, body); !status) return status;
    if (Status status = detail::check_scene_throw(thrown); !status) return status;
    SceneBody& own = *data_->find(body);
    if (Status status = own.body.apply(edit, out); !status) return status;
    data_->outcome = out;
    commit(*data_, own, {.thrown = thrown, .is_the_games = true});
    return {};
}

Status Scene::set_viewers(std::span<const Vec3> points) {
    if (Status status = check_vectors(points, "viewers"); !status) return status;
    data_->viewers.assign(points.begin(), points.end());
    return {};
}

Status Scene::attack(const Harm& harm, const AttackOptions& options) {
    return add_checked_attack(*data_, harm, options);
}

Status Scene::attack(const Cut& cut, const AttackOptions& options) {
    return add_checked_attack(*data_, cut, options);
}

Status Scene::attack(const Blow& blow, const AttackOptions& options) {
    return add_checked_attack(*data_, blow, options);
}

Status Scene::step(const PhysicsReport& report) {
    return step_scene(*data_, report);
}

const SceneChanges& Scene::changes() const {
    return data_->changes;
}

std::uint64_t Scene::tick() const {
    return data_->tick;
}

Status Scene::receive(std::span<const std::byte> message) {
    if (data_->is_peer) return receive_message(*data_, message);
    return Error{ErrorCode::unsupported, "only a peer takes messages; make one with Scene::join"};
}

Status Scene::cast_ray(Vec3 from, Vec3 to, std::optional<SceneHit>& out, BodyId ignored) const {
    out.reset();
    if (Status status = check_vectors(std::array{from, to}, "a ray's ends"); !status) return status;
    out = cast_scene_ray(*data_, from, to, ignored);
    return {};
}

Status Scene::mesh(SceneBatch batch, Mesh& out, const MeshOptions& options) const {
    if (const Mesh* built = options.sources ? nullptr : data_->drawing.built(batch)) {
        out = *built;
        return {};
    }
    const Body* own = body(batch.body);
    return own != nullptr ? own->mesh(batch.batch, out, options) : data_->check(batch.body);
}

Result<std::uint64_t> Scene::mesh_key(SceneBatch batch, const MeshOptions& options) const {
    if (const Mesh* built = options.sources ? nullptr : data_->drawing.built(batch)) return built->key;
    const Body* own = body(batch.body);
    return own != nullptr ? own->mesh_key(batch.batch, options) : data_->check(batch.body).error();
}

Result<Vec3> Scene::mesh_origin(SceneBatch batch) const {
    const Body* own = body(batch.body);
    return own != nullptr ? own->mesh_origin(batch.batch) : data_->check(batch.body).error();
}

std::span<const Matrix> Scene::pose_of(SceneBatch batch) const {
    if (data_->find({batch.body, batch.batch.island}) == nullptr) return {};
    return *body(batch.body)->pose_of(batch.batch.island);
}

void Scene::bodies(std::vector<BodyId>& out) const {
    out.clear();
    for (const auto& [id, body] : data_->bodies) {
        out.push_back(id);
    }
}

const Body* Scene::body(BodyId id) const {
    const SceneBody* own = data_->find(id);
    return own != nullptr ? &own->body : nullptr;
}

Result<std::uint64_t> Scene::tag_of(BodyId id) const {
    if (const Status status = data_->check(id); !status) return status.error();
    return data_->find(id)->terms.tag;
}

Result<IslandMotion> Scene::motion(SceneIsland island) const {
    const detail::RigidBody* own = data_->find(island);
    if (own == nullptr) return data_->check(island).error();
    return own->state();
}

std::span<const Load> Scene::loads_on(BodyId id) const {
    const SceneBody* own = data_->find(id);
    return own != nullptr ? own->loads : std::span<const Load>();
}

std::uint32_t Scene::rubble_count() const {
    return data_->world.rubble_count();
}

Blood& Scene::blood() {
    return data_->blood;
}

const Blood& Scene::blood() const {
    return data_->blood;
}

Decals& Scene::marks() {
    return data_->marks;
}

const Decals& Scene::marks() const {
    return data_->marks;
}

Status Scene::save(std::vector<std::byte>& out) const {
    return write_scene(*data_, out);
}

std::uint64_t Scene::digest() const {
    detail::Digest digest;
    for (const auto& [id, body] : data_->bodies) {
        digest.add(static_cast<Index>(id), body->body.digest());
    }
    return digest.value();
}

}  // namespace sunder
