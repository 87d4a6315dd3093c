// From contacts to crashes. Engines differ in what they tell of impulses, so none is used. The energy that an impact
// takes from a body is that of the velocity which it loses (Carnot's theorem). That also holds for a wall that is
// stopped by rubble which fell with it.
#include "scene/crash.hpp"

#include "scene/events.hpp"
#include "scene/structures.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// That of a fall of 2.5 cm. Anything slower lies, slides or rolls.
constexpr float min_crash_speed = 0.7F;
// A crash that is softer in either way gives no event.
constexpr float min_heard_speed = 1.2F;
constexpr float min_heard_energy = 0.2F;
/// Of a tick's crashes with rubble, only the hardest are looked into.
constexpr std::size_t max_rubble_crashes = 12;
constexpr double max_crash_wait = 1;  ///< In seconds.

/// Matter that is this many times thinner than what it meets counts as a plate.
constexpr float plate_ratio = 2;

/// A slower crash only breaks what is near it, so a building that tips over reaches the ground in one piece.
constexpr float min_snapping_speed = 3.5F;
/// A slower one, as from a fall of 8 cm, breaks nothing. With rubble it must be faster, or a pile would grind itself
/// down.
constexpr float min_breaking_speed = 1.25F;
constexpr float min_rubble_crash_speed = 2;

/// Rubble needs this many joules for each kilogram of what it hits. Otherwise each chip of a falling house would knock
/// another off.
constexpr double pelting_energy = 1;
/// It never needs more joules than this.
constexpr double max_pelting_energy = 4000;

/// A collapsing island bears on its supports as if it had fallen this many metres.
constexpr double collapse_drop = 0.5;
/// It is under way once it has fallen this many metres.
constexpr float collapse_distance = 0.75F;
/// It counts as under way after this many seconds too.
constexpr double max_collapse_start = 1.25;
/// One with a larger radius goes on breaking where it lands.
constexpr float max_lying_radius = 3.5F;
/// The least cosine between up and the push of a contact that holds it up.
constexpr float min_bearing_slope = 0.3F;

/// An engine shoots a chip out from under something this many times heavier. It would really have been crushed.
constexpr float crushing_mass_ratio = 30;
/// Such a chip is this many metres a second faster than either of them came.
constexpr float min_squeezed_speed = 5;

/// The hardest contact between two things.
struct Meeting {
    bool has_rubble() const { return islands[0]->is_rubble() || (islands[1] != nullptr && islands[1]->is_rubble()); }

    std::array<RigidBody*, 2> islands{};  ///< The second is null for a prop.
    Contact contact;                      ///< With a unit normal.
    std::array<double, 2> stops{};        ///< For each, the sum of the speeds that these contacts took from it.
    float hardest_stop = 0;
    float speed = 0;
    double energy = 0;
    bool is_collapse = false;
    bool may_snap = true;
};

Velocities lost_by(const RigidBody& island) {
    if (island.is_held()) return {};
    return {island.before().linear - island.velocities().linear, island.before().angular - island.velocities().angular};
}

/// The mass that a push at the point has to move.
double mass_felt(const RigidBody& island, Vec3 at, Vec3 push) {
    const Vec3d lever = cross(widen(at - island.center()), widen(push));
    return 1 / (1 / double{island.mass()} + dot(lever, island.spin_from(lever)));
}

class CrashFinder {
public:
    explicit CrashFinder(SceneData& scene) : scene_(scene) {
        scene.world.for_each_with_news([&](const RigidBody& island) {
            if (may_crash(island)) suspects_.push_back(island.id());
        });
        std::sort(suspects_.begin(), suspects_.end());
    }

    bool is_worth_a_look(const Contact& contact) const {
        return contact.prop.mass > 0 || std::ranges::binary_search(suspects_, contact.island) ||
               std::ranges::binary_search(suspects_, contact.other);
    }

    void add(Contact contact) {
        if (contact.island != last_ids_[0]) last_[0] = scene_.find(last_ids_[0] = contact.island);
        if (contact.other != last_ids_[1]) last_[1] = scene_.find(last_ids_[1] = contact.other);
        if (last_[0] == nullptr || last_[0] == last_[1]) return;
        if (last_[1] == nullptr && contact.other.body != BodyId::none) return;
        if (last_[1] != nullptr) contact.prop = {};
        contact.normal = direction_of(contact.normal, {});
        add_impact(contact);
        add_collapse(contact);
        if (last_[1] != nullptr) note_squeezed(contact.at);
    }

    void finish() {
        weigh_meetings();
        std::ranges::stable_sort(meetings_, std::greater<>(), &Meeting::energy);
        std::size_t with_rubble = 0;
        std::size_t others = 0;
        for (const Meeting& meeting : meetings_) {
            const bool fits =
                meeting.has_rubble() ? with_rubble++ < max_rubble_crashes : others++ < max_waiting_crashes;
            if (fits && meeting.energy > 0) add_crash(meeting);
        }
    }

private:
    /// Most islands of a pile have neither speed to lose nor lost any.
    bool may_crash(const RigidBody& island) const {
        if (island.is_held()) return false;
        const auto [linear, angular] = lost_by(island);
        const bool was_stopped = length(linear) + length(angular) * island.collider().radius() >= min_crash_speed;
        return was_stopped || island.notes.collapse_end > scene_.tick;
    }

    Meeting& meeting_for(const Contact& contact) {
        const std::uint64_t prop = contact.prop.mass > 0 ? contact.prop.id + 1 : 0;
        const auto [entry, is_new] = places_.try_emplace({contact.island, contact.other, prop}, meetings_.size());
        if (is_new) meetings_.push_back({last_, contact});
        return meetings_[entry->second];
    }

    void add_impact(const Contact& contact) {
        // Each side's speed toward the other, and how much of that the step took.
        std::array<float, 2> speeds{0, dot(contact.prop.velocity, contact.normal)};
        std::array<float, 2> stops{};
        for (std::size_t side = 0; side < 2 && last_[side] != nullptr; ++side) {
            const Vec3 toward = side == 0 ? -contact.normal : contact.normal;
            speeds[side] = dot(last_[side]->velocity_at(last_[side]->before(), contact.at), toward);
            stops[side] = std::max(dot(last_[side]->velocity_at(lost_by(*last_[side]), contact.at), toward), 0.0F);
        }
        const float closing = speeds[0] + speeds[1];
        if (contact.prop.mass > 0) stops[1] = closing;
        const float speed = contact.prop.mass > 0 ? closing : std::max({closing, speeds[0], speeds[1]});
        const float stop = std::max(stops[0], stops[1]);
        if (speed < min_crash_speed || stop < min_crash_speed) return;

        Meeting& meeting = meeting_for(contact);
        meeting.stops = {meeting.stops[0] + stops[0], meeting.stops[1] + stops[1]};
        if (stop <= meeting.hardest_stop) return;
        meeting.contact = contact;
        meeting.hardest_stop = stop;
        meeting.speed = speed;
        meeting.is_collapse = false;
        meeting.may_snap = speed >= min_snapping_speed;
    }

    /// What settling has freed crushes its supports until it is under way. From then on it breaks wherever it is held
    /// up, for as long as it is larger than a wall: no stress is solved in a loose island, so it would lie there whole.
    void add_collapse(const Contact& contact) {
        const float slope = dot(contact.normal, scene_.up);
        const RigidBody* upper = last_[slope > 0 ? 0 : 1];
        if (upper == nullptr || upper->is_held() || upper->notes.collapse_end <= scene_.tick) return;
        const bool is_sinking = -dot(upper->velocity_at(upper->velocities(), contact.at), scene_.up) > min_crash_speed;
        if (std::abs(slope) < min_bearing_slope || is_sinking) return;
        const Vec3 start = world_point(upper->notes.collapse_start, upper->collider().mass().center);
        const bool is_overdue =
            scene_.tick + scene_.ticks_in(collapse_seconds - max_collapse_start) > upper->notes.collapse_end;
        const bool has_fallen = is_overdue || dot(start - upper->center(), scene_.up) > collapse_distance;
        const bool is_large = upper->collider().radius() > max_lying_radius;
        if (has_fallen ? !is_large : contact.island.body != contact.other.body) return;

        Meeting& meeting = meeting_for(contact);
        if (meeting.hardest_stop > 0) return;
        meeting.is_collapse = true;
        meeting.may_snap = has_fallen;
        meeting.energy = upper->mass() * scene_.world.gravity * collapse_drop;
    }

    void note_squeezed(Vec3 at) {
        const bool is_first = last_[0]->mass() < last_[1]->mass();
        const RigidBody& light = *last_[is_first ? 0 : 1];
        const RigidBody& heavy = *last_[is_first ? 1 : 0];
        if (!light.is_rubble() || heavy.mass() < crushing_mass_ratio * light.mass()) return;
        const float came = std::max(length(light.before().linear), length(heavy.velocity_at(heavy.before(), at)));
        if (length(light.velocities().linear) > came + min_squeezed_speed) scene_.crumbling.push_back(light.id());
    }

    /// Each island's loss is shared among its meetings by how much each stopped it.
    void weigh_meetings() {
        std::map<Index, double> all_stops;
        for (const Meeting& meeting : meetings_) {
            for (std::size_t side = 0; side < 2 && meeting.islands[side] != nullptr; ++side) {
                all_stops[meeting.islands[side]->slot()] += meeting.stops[side];
            }
        }
        for (Meeting& meeting : meetings_) {
            if (meeting.is_collapse) continue;
            meeting.energy = meeting.contact.prop.mass > 0 ? energy_against_prop(meeting) : 0;
            for (std::size_t side = 0; side < 2 && meeting.contact.prop.mass == 0; ++side) {
                const RigidBody* island = meeting.islands[side];
                if (island == nullptr || meeting.stops[side] == 0) continue;
                meeting.energy += island->energy_of(lost_by(*island)) * meeting.stops[side] / all_stops[island->slot()];
            }
            // What bounces loses more velocity than it had.
            const double stopped = std::min(double{meeting.speed} / meeting.hardest_stop, 1.0);
            meeting.energy *= stopped * stopped;
        }
    }

    /// The game does not say what its prop lost, so it is taken to have stuck.
    static double energy_against_prop(const Meeting& meeting) {
        const Contact& contact = meeting.contact;
        const RigidBody& island = *meeting.islands[0];
        const double yield = island.is_held() ? 0 : 1 / mass_felt(island, contact.at, contact.normal);
        return double{meeting.speed} * meeting.speed / (2 * (1 / double{contact.prop.mass} + yield));
    }

    CrashSide side_of(const Meeting& meeting, std::size_t side) const {
        const Contact& contact = meeting.contact;
        const Vec3 push = side == 0 ? contact.normal : -contact.normal;
        const RigidBody* island = meeting.islands[side];
        if (island == nullptr) return {.threshold = any_finite, .speed = -dot(contact.prop.velocity, push)};
        const Vec3 at = rest_point(island->transform(), contact.at);
        const ContactMatter matter = matter_at(scene_.find(island->id().body)->data(),
                                               static_cast<Index>(island->id().island), at, island->mass());
        const RigidBody* other = meeting.islands[1 - side];
        const bool is_pelted = other != nullptr && other->is_rubble();
        const double least = is_pelted ? std::min(pelting_energy * island->mass(), max_pelting_energy) : 0;
        return {.island = island->id(),
                .fragment = FragmentId{matter.fragment},
                .at = at,
                .push = rest_direction(island->transform(), push),
                .threshold = std::min(saturated(std::max(matter.threshold, least)), max_energy),
                .thickness = saturated(matter.thickness),
                .speed = -dot(island->velocity_at(island->before(), contact.at), push),
                .lost = meeting.is_collapse ? Velocities{} : lost_by(*island)};
    }

    /// A thin plate gives way at a lower force than a lump, though it may take more energy. So a stone breaks a pane.
    static bool is_second_weaker(const Meeting& meeting, const Crash& crash) {
        if (meeting.islands[1] == nullptr) return false;
        const auto thickness_of = [&](std::size_t side) {
            const RigidBody& island = *meeting.islands[side];
            const Vec3 size = island.collider().box().size();
            const float face = std::max({size.x * size.y, size.y * size.z, size.z * size.x, 1e-20F});
            return std::max(crash.sides[side].thickness, island.is_held() ? 0 : island.mass() / usual_density / face);
        };
        const float first = thickness_of(0);
        const float second = thickness_of(1);
        if (std::max(first, second) > plate_ratio * std::min(first, second)) return second < first;
        return crash.sides[1].threshold < crash.sides[0].threshold;
    }

    void add_crash(const Meeting& meeting) {
        Crash crash{.sides = {side_of(meeting, 0), side_of(meeting, 1)},
                    .prop = meeting.contact.prop,
                    .at = meeting.contact.at,
                    .energy = std::min(saturated(meeting.energy), max_energy),
                    .speed = meeting.speed,
                    .tick = scene_.tick,
                    .is_collapse = meeting.is_collapse,
                    .may_snap = meeting.may_snap};
        scene_.work += 5;
        const bool is_heard = crash.speed >= min_heard_speed && crash.energy >= min_heard_energy;
        for (std::size_t side = 0; side < 2 && meeting.islands[side] != nullptr && is_heard; ++side) {
            const CrashSide& own = crash.sides[side];
            add_event(scene_, *scene_.find(own.island.body), static_cast<Index>(own.fragment),
                      {.at = crash.at,
                       .direction = side == 0 ? -meeting.contact.normal : meeting.contact.normal,
                       .energy = crash.energy,
                       .size = own.thickness});
        }
        const float least = std::min(crash.sides[0].threshold, crash.sides[1].threshold);
        if (is_second_weaker(meeting, crash)) std::swap(crash.sides[0], crash.sides[1]);
        const float least_speed = meeting.has_rubble() ? min_rubble_crash_speed : min_breaking_speed;
        const bool is_hard = crash.energy > least && (crash.is_collapse || crash.speed >= least_speed);
        if (scene_.options.collisions && is_hard) enqueue(crash);
    }

    void enqueue(const Crash& crash) {
        const auto is_same = [&](const Crash& other) {
            return other.is_collapse && other.sides[0].island == crash.sides[0].island &&
                   other.sides[1].island == crash.sides[1].island;
        };
        if (!crash.is_collapse || std::ranges::none_of(scene_.crashes, is_same)) scene_.crashes.push_back(crash);
    }

    SceneData& scene_;
    std::vector<SceneIsland> suspects_;  ///< Ascending: those that may have crashed.
    // The last contact's islands, since a pair's contacts come together.
    std::array<SceneIsland, 2> last_ids_;
    std::array<RigidBody*, 2> last_{};
    std::vector<Meeting> meetings_;
    std::map<RigidWorld::Pair, std::size_t> places_;  ///< In `meetings_`.
};

}  // namespace

void find_crashes(SceneData& scene, std::span<const Contact> contacts) {
    const ProfileScope profiled(scene.options.profiler, "sunder.contacts");
    CrashFinder finder(scene);
    for (const Contact& contact : contacts) {
        if (finder.is_worth_a_look(contact)) finder.add(contact);
    }
    finder.finish();

    // A prop can only be given its momentum back at once, so those go first. The rest go by their energy.
    std::erase_if(scene.crashes,
                  [&](const Crash& crash) { return crash.tick + scene.ticks_in(max_crash_wait) < scene.tick; });
    std::ranges::stable_sort(scene.crashes, std::greater<>(), [&](const Crash& crash) {
        return std::pair{crash.prop.mass > 0 && crash.tick == scene.tick, crash.energy};
    });
    scene.crashes.resize(std::min(scene.crashes.size(), max_waiting_crashes));
}

}  // namespace sunder::detail
