// The records are first tried on clones of the bodies that they name. Only if all of them hold does the scene change:
// it takes the clones, and follows their outcomes.
#include "scene/receive.hpp"

#include "scene/bodies.hpp"
#include "scene/follow.hpp"
#include "scene/motions.hpp"

#include <string>

namespace sunder::detail {
namespace {

/// A peer's tick is never more than this far past that of its last message, when that arrives.
constexpr std::uint64_t max_lead = 5;

struct TrialMark {
    Shot shot;
    std::vector<Matrix> pose;
    std::size_t outcomes_before = 0;  ///< Of its body, in this message.
};

/// What a message makes of one body.
struct TrialBody {
    std::optional<AddRecord> added;
    Index asset = 0;
    std::optional<Body> body;  ///< Empty once it is removed.
    std::vector<Outcome> outcomes{};
    std::optional<bool> is_held{};
    bool is_posed = false;
};

/// A visitor of `Record`, which changes nothing in the scene.
class Trial {
public:
    explicit Trial(SceneData& scene) : scene_(scene), next_asset_(scene.next_asset), next_body_(scene.next_body) {}

    Status operator()(const AssetRecord& record) {
        if (record.asset != next_asset_ || next_asset_ == no_index) return senseless("an asset out of its turn");
        const Result<Asset> asset = Asset::load(record.bytes, scene_.options.memory);
        if (!asset) return asset.error();
        new_assets_.emplace(next_asset_++, *asset);
        return {};
    }

    Status operator()(const ForgetRecord& record) {
        const auto is_user = [&](BodyId id, Index asset) { return asset == record.asset && find_body(id) != nullptr; };
        const bool is_used =
            std::ranges::any_of(scene_.bodies,
                                [&](const auto& own) { return is_user(own.first, own.second->terms.asset); }) ||
            std::ranges::any_of(bodies_, [&](const auto& own) { return is_user(own.first, own.second.asset); });
        if (find_asset(record.asset) == nullptr || is_used)
            return senseless("the end of an asset that is in use or gone");
        forgotten_.insert(record.asset);
        return {};
    }

    Status operator()(const AddRecord& record) {
        const Asset* asset = find_asset(record.asset);
        if (asset == nullptr || record.body != BodyId{next_body_} || record.body == BodyId::none) {
            return senseless("a body out of its turn, or with no asset");
        }
        ++next_body_;
        bodies_.emplace(record.body, TrialBody{record, record.asset, Body(*asset, body_options_of(record))});
        return {};
    }

    Status operator()(const RemoveRecord& record) {
        if (find_body(record.body) == nullptr) return no_body();
        trial_of(record.body).body.reset();
        return {};
    }

    Status operator()(const EditBytesRecord& record) {
        if (find_body(record.body) == nullptr) return no_body();
        TrialBody& trial = trial_of(record.body);
        Status status = trial.body->apply(record.edit, trial.outcomes.emplace_back());
        if (status || status.error().code == ErrorCode::out_of_memory) return status;
        return senseless("an edit that does not fit its body: " + status.error().message);
    }

    Status operator()(const PoseRecord& record) {
        if (find_body(record.body) == nullptr) return no_body();
        TrialBody& trial = trial_of(record.body);
        trial.is_posed = true;
        return trial.body->pose(IslandId{0}, record.joints) ? Status{} : senseless("a pose that does not fit its body");
    }

    Status operator()(const HoldRecord& record) {
        if (find_body(record.body) == nullptr) return no_body();
        trial_of(record.body).is_held = record.is_held;
        return {};
    }

    Status operator()(const MotionRecord& record) const { return check_island(record.island); }
    Status operator()(const RestRecord& record) const { return check_island(record.island); }

    Status operator()(const MarkRecord& record) {
        const Body* body = find_body(record.body);
        if (body == nullptr) return no_body();
        const auto trial = bodies_.find(record.body);
        if (const std::optional<Shot> shot = shot_of(*body, record)) {
            marks_[record.body].push_back({*shot,
                                           {shot->pose.begin(), shot->pose.end()},
                                           trial == bodies_.end() ? 0 : trial->second.outcomes.size()});
        }
        return {};
    }

    Status operator()(EventRecord& record) const {
        const Asset* asset = find_asset(record.asset);
        const Fragment* sample = asset != nullptr ? asset->fragment(FragmentId{record.fragment}) : nullptr;
        if (sample == nullptr) return senseless("an event of no material");
        record.event.material = sample->material;
        record.event.part_tag = sample->tag;
        return {};
    }

    /// Gives the scene its assets and bodies as the records have left them.
    void commit() {
        for (const auto& [number, asset] : new_assets_) {
            scene_.assets.emplace(number, asset);
        }
        for (const auto& [id, marks] : marks_) {
            if (!bodies_.contains(id)) follow_marks(id, {});
        }
        for (auto& [id, trial] : bodies_) {
            commit_body(id, trial);
        }
        for (const Index number : forgotten_) {
            scene_.assets.erase(number);
        }
        scene_.next_asset = next_asset_;
        scene_.next_body = next_body_;
    }

private:
    static Error senseless(const std::string& what) { return {ErrorCode::invalid_input, "the message has " + what}; }
    static Error no_body() { return senseless("a change to a body that is not in the scene"); }

    BodyOptions body_options_of(const AddRecord& record) const {
        return {record.frontier, record.budget, scene_.options.memory};
    }

    const Asset* find_asset(Index number) const {
        if (forgotten_.contains(number)) return nullptr;
        if (const auto found = new_assets_.find(number); found != new_assets_.end()) return &found->second;
        const auto found = scene_.assets.find(number);
        return found == scene_.assets.end() ? nullptr : &found->second.asset();
    }

    const Body* find_body(BodyId id) const {
        if (const auto found = bodies_.find(id); found != bodies_.end()) {
            const std::optional<Body>& body = found->second.body;
            return body ? &*body : nullptr;
        }
        const SceneBody* body = scene_.find(id);
        return body == nullptr ? nullptr : &body->body;
    }

    TrialBody& trial_of(BodyId id) {
        if (const auto found = bodies_.find(id); found != bodies_.end()) return found->second;
        const SceneBody& body = *scene_.find(id);
        return bodies_.emplace(id, TrialBody{std::nullopt, body.terms.asset, body.body.clone()}).first->second;
    }

    Status check_island(SceneIsland id) const {
        const Body* body = find_body(id.body);
        return body != nullptr && body->island(id.island) ? Status{}
                                                          : senseless("the motion of an island that is not there");
    }

    /// Marks and outcomes keep their order, since an outcome may cut the fragment that a mark is on.
    void follow_marks(BodyId id, std::span<const Outcome> outcomes) {
        std::size_t followed = 0;
        const auto follow_until = [&](std::size_t end) {
            for (; followed < end; ++followed) {
                scene_.marks.follow(static_cast<Index>(id), outcomes[followed]);
            }
        };
        for (TrialMark& mark : marks_[id]) {
            follow_until(mark.outcomes_before);
            mark.shot.pose = mark.pose;
            scene_.marks.add(mark.shot);
        }
        follow_until(outcomes.size());
    }

    void commit_body(BodyId id, TrialBody& trial) {
        if (const std::optional<AddRecord>& added = trial.added; added && trial.body) {
            add_body(scene_, {id, added->asset, added->is_held, added->tag},
                     Body(trial.body->asset(), body_options_of(*added)), added->rest_to_world);
        }
        SceneBody* body = scene_.find(id);
        if (body == nullptr) return;
        if (!trial.body) return remove_body(scene_, *body);

        body->body = std::move(*trial.body);
        body->body.set_profiler(scene_.options.profiler);
        follow_marks(id, trial.outcomes);
        follow_outcomes(scene_, *body, trial.outcomes);
        if (trial.is_posed && body->standing() != nullptr) note_pose(scene_, *body);
        if (trial.is_held) hold_body(scene_, *body, *trial.is_held);
    }

    SceneData& scene_;
    Index next_asset_;
    Index next_body_;
    std::map<Index, Asset> new_assets_;
    std::set<Index> forgotten_;
    std::map<BodyId, TrialBody> bodies_;
    std::map<BodyId, std::vector<TrialMark>> marks_;
};

/// The records that change no body. What they name may have gone later in the message.
void take_other_record(SceneData& scene, const Record& record, std::uint64_t tick) {
    if (const auto* moved = std::get_if<MotionRecord>(&record)) {
        if (RigidBody* island = scene.find(moved->island)) take_motion(scene, *island, moved->motion, tick);
    } else if (const auto* rested = std::get_if<RestRecord>(&record)) {
        if (RigidBody* island = scene.find(rested->island)) take_resting_place(*island, rested->rest_to_world);
    } else if (const auto* told = std::get_if<EventRecord>(&record)) {
        scene.news.add_event(told->event);
    }
}

}  // namespace

Status receive_message(SceneData& scene, std::span<const std::byte> message) {
    const ProfileScope profiled(scene.options.profiler, "sunder.receive");
    if (message.empty()) return {};
    Result<OpenedMessage> opened = scene.stream.open(message);
    if (!opened) return opened.error();
    Trial trial(scene);
    for (Record& record : opened->records) {
        if (Status status = std::visit(trial, record); !status) return status;
    }

    // The next step is then the one that the message tells of.
    const std::uint64_t before = std::max<std::uint64_t>(opened->tick, 1) - 1;
    scene.tick = std::clamp(scene.tick, before, before + max_lead);
    trial.commit();
    for (const Record& record : opened->records) {
        take_other_record(scene, record, opened->tick);
    }
    scene.stream.pass(message);
    return {};
}

}  // namespace sunder::detail
