#include "view/demos/viewer.hpp"

#include "common/terminal.hpp"
#include "view/demos/guns.hpp"
#include "view/demos/tour.hpp"
#include "view/failure.hpp"
#include "view/stage/scatter.hpp"

#include <fmt/format.h>

namespace sunder::app::view {
namespace {

constexpr float farthest_shot = 60;

/// A model that is far from the size of a person is shown at that size.
float unit_of(const BakeReport& report) {
    const vec3 size = to_glm(report.bounds_max) - to_glm(report.bounds_min);
    const float longest = std::max({size.x, size.y, size.z});
    return longest >= 0.9F && longest <= 3.2F ? 1 : longest / 2;
}

/// In metres of the stage. The picture is wider than it is high.
float distance_to_frame(const BakeReport& report) {
    const vec3 size = (to_glm(report.bounds_max) - to_glm(report.bounds_min)) / unit_of(report);
    return 2.75F * std::max(size.y, 0.7F * std::max(size.x, size.z)) + 0.3F * std::min(size.x, size.z);
}

Baked bake_model(const std::string& model, const script::BakeRequest& request) {
    ProgressLine line(model);
    return must(bake_one(model, request, line));
}

Baked bake_subject(const Show& show, const script::BakeRequest& request) {
    Baked baked = bake_model(show.script.model, request);
    // The view of a model has an impact among its weapons, unless modes would take seconds to find.
    constexpr std::size_t most_quick_cells = 400;
    const std::size_t cells = baked.asset.finest().fragments.size();
    std::optional<ModeOptions> wanted = script::modes_wanted(show.script, baked.asset);
    const bool is_armed = show.demo == &model_demo() && cells > 1 && cells <= most_quick_cells;
    if (!wanted && baked.asset.modes() == nullptr && (is_armed || show.script.mode_count)) {
        wanted = {show.script.mode_count.value_or(ModeOptions{}.count), show.script.body.frontier};
    }
    if (wanted) {
        ProgressLine line(baked.name);
        must(add_modes(baked, *wanted, line));
    }
    return baked;
}

bool has_anchors(const Asset& asset) {
    const Body body(asset);
    return must(body.island(body.standing())).anchored;
}

bool is_settling(const script::Event& event) {
    return std::holds_alternative<script::Settling>(event.action);
}

std::string describe(const Struck& struck) {
    const script::EventReport& report = struck.report;
    if (!report.refused.empty()) return fmt::format("{}: refused, as {}", report.kind, report.refused);
    if (report.kind == "pose") return "pose: taken and held";
    if (report.kind == "snapshot") return "snapshot: saved and restored";

    std::string done;
    if (report.reached > 0) {
        done = fmt::format("{} reached, {} gave way; ", counted(report.reached, "bond"), report.gave_way);
    }
    if (struck.plugs > 0) done = fmt::format("{} thrown out; ", counted(struck.plugs, "plug"));
    if (report.depth > 0.0F) {
        const float millimetres = 1000 * *report.depth;
        done = report.energy_left > 0.0F
                   ? fmt::format("went through {:.1f} mm, with {:.0f} J left; ", millimetres, *report.energy_left)
                   : fmt::format("stopped after {:.1f} mm; ", millimetres);
    }
    const std::string loose = struck.loosened > 0 ? counted(struck.loosened, "piece") : "nothing new";
    return fmt::format("{}: {}{} came loose", report.kind, done, loose);
}

}  // namespace

Baked bake_builtin(std::string_view name, std::uint32_t pieces, float scale) {
    script::BakeRequest request{.scale = scale};
    must(request.set_option("pieces", {static_cast<double>(pieces)}));
    return bake_model(fmt::format("builtin:{}", name), request);
}

void stand_subject(Viewer& viewer, Stage& stage) {
    stage.add(viewer.subject(), viewer.show.script, {});
}

void use_weapon(Viewer& viewer, char key) {
    const std::size_t number = weapon_keys.find(key);
    if (number != std::string_view::npos) viewer.knobs.weapon = static_cast<Weapon>(number);
    viewer.attack(viewer.knobs.weapon);
}

Viewer::Viewer(Show its_show, const Knobs& its_knobs)
    : show(std::move(its_show)), knobs(its_knobs), subject_(bake_subject(show, show.script.bake)) {
    set_stage();
    frame_subject();
    // With a person's own model, the first click should leave a hole that is easy to see.
    if (show.demo == &model_demo()) {
        knobs.weapon = Weapon::bore;
        knobs.weapon_options.calibre = 0.055F;
    }
    if (show.is_bare_model) plan_tour(*this);
}

void Viewer::play() {
    is_playing_ = true;
    script_tick_ = 0;
    next_input_ = 0;
    frame_subject();
}

void Viewer::rebake(const script::BakeRequest& request) {
    subject_ = bake_subject(show, request);
    show.script.bake = request;
    set_stage();
}

void Viewer::rebake(std::string_view option, double value) {
    script::BakeRequest request = show.script.bake;
    must(request.set_option(option, {value}));
    rebake(request);
}

void Viewer::change_model(const std::string& model) {
    subject_ = bake_model(model, show.script.bake);
    show.script.model = model;
    set_stage();
}

void Viewer::tick() {
    if (is_playing_) play_script();
    if (show.demo->on_tick != nullptr) show.demo->on_tick(*this);

    // The aim goes along with a character that walks.
    const Actor& first = *stage_->actors().front();
    const mat4 before = first.standing_transform();
    for (const Struck& struck : stage_->step()) {
        say(describe(struck));
    }
    if (first.is_upright()) aim += vec3(first.standing_transform()[3] - before[3]);
}

bool Viewer::press(char key) {
    if (key == 'r' || key == 'p') {
        set_stage();
        stop();
        if (key == 'p') play();
        say(key == 'p' ? "playing the script" : "reset");
        return true;
    }
    for (const Binding& binding : show.demo->bindings) {
        if (binding.keys.find(key) == std::string_view::npos) continue;
        binding.act(*this, key);
        return true;
    }
    return false;
}

void Viewer::aim_along(vec3 ray) {
    aim = camera.eye() + ray * (camera.distance / glm::dot(ray, camera.forward()));
    if (const std::optional<StageHit> hit = seen_toward(aim)) aim = hit->point;
}

void Viewer::move_aim(vec2 step) {
    const float height = 2 * std::tan(glm::radians(camera.field_of_view) / 2);
    const vec3 moved = heading() + (camera.right() * step.x + camera.up() * step.y) * height;
    const bool stays_in_view = glm::dot(glm::normalize(moved), camera.forward()) > std::cos(height * 0.8F);
    if (stays_in_view) aim_along(glm::normalize(moved));
}

std::optional<StageHit> Viewer::aimed_at() const {
    constexpr int tries = 24;
    for (int i = 0; i < tries; ++i) {
        const vec2 offset = spiral_point(i, tries) * (4 * knobs.weapon_options.calibre);
        if (auto hit = seen_toward(aim + camera.right() * offset.x + camera.up() * offset.y)) return hit;
    }
    return std::nullopt;
}

std::optional<StageHit> Viewer::seen_toward(vec3 point) const {
    const vec3 ray = unit_or(point - camera.eye(), camera.forward());
    return stage_->cast_ray(camera.eye(), camera.eye() + ray * farthest_shot);
}

void Viewer::attack(Weapon weapon) {
    if (const std::optional<StageHit> hit = aimed_at()) return attack(weapon, *hit, knobs.weapon_options);
    say(fmt::format("{}: missed", weapon_names.at(static_cast<std::size_t>(weapon))));
}

void Viewer::attack(Weapon weapon, const StageHit& hit, const WeaponOptions& options) {
    const Actor& actor = *stage_->actors()[hit.actor];
    if (weapon == Weapon::impact && actor.baked().asset.modes() == nullptr) {
        return say("impact: needs fracture modes, which are found here for 2 to 400 pieces");
    }

    // Each swing has its own slant, and goes back the way that the last one came.
    const float slant = glm::radians(70.0F) * (scatter(attacks_) - 0.2F) * (attacks_ % 2 == 0 ? 1.0F : -0.7F);
    const vec3 level = unit_or(glm::cross(heading(), skyward), camera.right()) * (attacks_ % 2 == 0 ? 1.0F : -1.0F);
    const vec3 swing = level * std::cos(slant) + glm::cross(level, heading()) * std::sin(slant);

    // A gun is a little to the side of the eye, so that the wall of its channel shows.
    const bool is_bullet = weapon == Weapon::projectile || weapon == Weapon::bore;
    const vec3 muzzle = camera.eye() + (0.09F * camera.right() - 0.05F * camera.up()) * camera.distance;
    if (const Gun* gun = gun_of(weapon)) return fire(*gun, *stage_, muzzle, hit.point);
    if (weapon == Weapon::grenade) return throw_grenade(*stage_, hit.point, options.reach);
    if (is_bullet) stage_->add_tracer(muzzle, hit.point);
    const Attack attack{hit.point, is_bullet ? unit_or(hit.point - muzzle, heading()) : heading(), swing,
                        actor.diagonal(), actor.transform_of(hit.island)};
    report(stage_->play(hit.actor, hit.island, event_of(weapon, attack, options), heading()));
    if (is_bullet) stage_->knock(hit, heading());
}

void Viewer::report(const Struck& struck) {
    ++attacks_;
    say(describe(struck));
}

void Viewer::say(std::string_view line) {
    log_.push_back(plain_text(line));
}

void Viewer::set_stage() {
    StageOptions options{unit_of(subject_->asset.report()), show.script.blood};
    if (show.demo == &model_demo()) {
        // A script settles only where it says so, as it does with no window.
        options.settles = show.is_bare_model && has_anchors(subject_->asset);
        options.is_life_size = options.settles || std::ranges::any_of(show.script.events, is_settling);
    }
    if (show.demo->choose_options != nullptr) show.demo->choose_options(options);
    auto stage = std::make_unique<Stage>(options);
    show.demo->set_stage(*this, *stage);
    stage_ = std::move(stage);
    attacks_ = 0;
    fuse.reset();
    if (show.animation) animate(*show.animation);
}

void Viewer::animate(const script::Posing& posing) {
    Actor& actor = *stage_->actors().front();
    if (actor.animator() == nullptr) {
        throw Failure(fmt::format("{}: has no animations, and so none called '{}'", show.name, posing.animation));
    }
    actor.animator()->play(posing.animation, posing.time);
    actor.take_pose();
}

void Viewer::frame_subject() {
    const Actor& actor = *stage_->actors().front();
    const BakeReport& report = subject_->asset.report();
    const vec3 middle = on_stage(to_sunder((to_glm(report.bounds_min) + to_glm(report.bounds_max)) / 2.0F));
    const script::CameraSettings& asked = show.script.view.camera;

    camera = {};
    camera.target = asked.target ? on_stage(*asked.target) : middle * vec3(1, 0.9F, 1);
    camera.yaw = asked.yaw.value_or(camera.yaw);
    camera.pitch = asked.pitch.value_or(camera.pitch);
    camera.field_of_view = asked.field_of_view.value_or(camera.field_of_view);
    camera.distance = asked.distance ? *asked.distance / actor.look()->unit : distance_to_frame(report);
    camera.zoom(1);
    aim = show.script.view.aim ? on_stage(*show.script.view.aim) : middle;
}

/// The script's keys go through `press`, as a person's do.
void Viewer::play_script() {
    const std::vector<script::Input>& inputs = show.script.view.inputs;
    // A key may have set the stage anew, and what is past is not played on it again.
    stage_->actors().front()->player().skip_to(script_tick_);
    while (stage_->actors().front()->player().is_due(script_tick_)) {
        report(stage_->play_next(0, camera.forward() * vec3(1, 0, 1)));
    }
    for (; next_input_ < inputs.size() && inputs[next_input_].tick <= script_tick_; ++next_input_) {
        const script::Input& input = inputs[next_input_];
        if (input.animation) animate({*input.animation, 0});
        if (input.aim) aim = on_stage(*input.aim);
        if (input.key) press(*input.key);
    }
    camera.orbit(show.script.view.camera.turn * tick_seconds, 0);
    ++script_tick_;
    is_playing_ = script_tick_ < show.script.ticks;
}

/// A character takes its points along as it walks.
vec3 Viewer::on_stage(Vec3 model_point) const {
    const Actor& actor = *stage_->actors().front();
    const mat4 transform = actor.animator() != nullptr ? actor.standing_transform() : actor.first_transform();
    return point_through(transform, to_glm(model_point));
}

}  // namespace sunder::app::view
