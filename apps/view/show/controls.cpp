#include "view/show/controls.hpp"

#include "common/warnings.hpp"
#include "view/demos/shows.hpp"

#include <fmt/format.h>

namespace sunder::app::view {
namespace {

constexpr float least_drag = 0.015F;  ///< Less than this is a click by an unsteady hand.
constexpr std::uint32_t ticks_between_shots = 6;
constexpr std::uint32_t ticks_before_steering = 9;  ///< A tap moves the aim by one step, however slow the frames are.

}  // namespace

Controls::Controls(const Request& request) : request_(request), is_in_menu_(request.name.empty()) {
    show(is_in_menu_ ? "demolition" : request.name, request.bake);
    print_warnings(viewer_->subject());
}

void Controls::take(const WindowEvent& event, float aspect) {
    aspect_ = aspect;
    attempt([&] { std::visit([this](const auto& happening) { on(happening); }, event); });
}

void Controls::tick(vec2 direction) {
    attempt([&] {
        ticks_steering_ = direction == vec2() ? 0 : ticks_steering_ + 1;
        if (ticks_steering_ > ticks_before_steering) viewer_->move_aim(direction * 0.4F * tick_seconds);
        if (ticks_firing_ && ++*ticks_firing_ % ticks_between_shots == 0) viewer_->press(click_key);
        if (is_in_menu_) viewer_->camera.orbit(4 * tick_seconds, 0);
        viewer_->tick();
    });
}

void Controls::open(const std::string& name) {
    attempt([&] {
        // A stored asset takes no options, and those of the command line serve any other model.
        script::BakeRequest bake = is_stored(name) ? script::BakeRequest{} : request_.bake;
        bake.recipe.animation.reset();
        show(name, bake);
        is_in_menu_ = false;
        viewer_->say("opened " + name);
    });
}

void Controls::rebake(const script::BakeRequest& request) {
    attempt([&] {
        viewer_->rebake(request);
        viewer_->say(fmt::format("baked in {:.1f} ms", viewer_->subject().bake_ms));
    });
}

std::vector<std::string> Controls::take_news() {
    const std::vector<std::string>& log = viewer_->log();
    return {log.begin() + static_cast<std::ptrdiff_t>(std::exchange(lines_told_, log.size())), log.end()};
}

void Controls::on(const KeyPress& press) {
    if (press.key == escape_key || press.key == 'q') {
        wants_to_quit_ = true;
    } else if (press.key == 'm') {
        is_in_menu_ = !is_in_menu_;
    } else if (is_in_menu_) {
        choose_from_menu(press.key);
    } else if (const vec2 direction = direction_of_key(press.key); direction != vec2()) {
        if (ticks_steering_ <= ticks_before_steering) viewer_->move_aim(direction * 0.025F);
    } else {
        viewer_->press(press.key);
    }
}

void Controls::on(const PointerMove& move) {
    const vec2 step = (move.to - std::exchange(pointer_, move.to)) * vec2(aspect_, 1);
    is_dragging_ = pressed_at_ && (is_dragging_ || glm::distance(*pressed_at_, pointer_) > least_drag);
    if (is_dragging_) {
        viewer_->camera.orbit(-110 * step.x, -70 * step.y);
    } else {
        viewer_->aim_along(viewer_->camera.ray_through(pointer_, aspect_));
    }
}

void Controls::on(const ButtonChange& change) {
    if (change.is_down && change.is_left && !is_in_menu_ && viewer_->show.demo->fires_while_held) {
        ticks_firing_ = 0;
        viewer_->press(click_key);
    } else if (change.is_down) {
        pressed_at_ = pointer_;
    } else {
        const bool is_click = change.is_left && pressed_at_ && !is_dragging_ && !is_in_menu_;
        pressed_at_.reset();
        ticks_firing_.reset();
        is_dragging_ = false;
        viewer_->aim_along(viewer_->camera.ray_through(pointer_, aspect_));
        if (is_click) viewer_->press(click_key);
    }
}

void Controls::on(const Scroll& scroll) {
    viewer_->camera.zoom(std::pow(0.9F, scroll.steps));
}

void Controls::on(const FileDrop& drop) {
    open(drop.path);
}

void Controls::choose_from_menu(char key) {
    const std::size_t number = menu_keys.find(key);
    if (key == 'v') open("builtin:vase");
    if (number < demos().size()) open(std::string(demos()[number].name));
}

void Controls::show(const std::string& name, const script::BakeRequest& bake) {
    viewer_ = std::make_unique<Viewer>(find_show(name, bake), Knobs{.tint = request_.tint});
    if (is_json(name)) viewer_->play();
    lines_told_ = 0;
    ticks_firing_.reset();
}

void Controls::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::runtime_error& failure) {
        viewer_->stop();
        viewer_->say(failure.what());
    }
}

}  // namespace sunder::app::view
