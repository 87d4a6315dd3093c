// What a person's hands do to the demo that is open, or to the menu. It knows nothing of GLFW or OpenGL.
#pragma once

#include "view/demos/viewer.hpp"
#include "view/show/request.hpp"
#include "view/show/window.hpp"

#include <functional>

namespace sunder::app::view {

class Controls {
public:
    /// Opens what the request names, or the menu. Throws `Failure`.
    explicit Controls(const Request& request);

    // A `Failure` in any of these is shown, and leaves the viewer as it was.

    /// `aspect` is the picture's width over its height.
    void take(const WindowEvent& event, float aspect);
    /// `direction` is that of the keys that are held.
    void tick(vec2 direction);
    /// A demo, a model or a script.
    void open(const std::string& name);
    void rebake(const script::BakeRequest& request);

    Viewer& viewer() { return *viewer_; }
    bool is_in_menu() const { return is_in_menu_; }
    bool wants_to_quit() const { return wants_to_quit_; }
    /// What has been said since the last call.
    std::vector<std::string> take_news();

private:
    void on(const KeyPress& press);
    void on(const PointerMove& move);
    void on(const ButtonChange& change);
    void on(const Scroll& scroll);
    void on(const FileDrop& drop);
    void choose_from_menu(char key);
    void show(const std::string& name, const script::BakeRequest& bake);
    void attempt(const std::function<void()>& action);

    const Request& request_;
    std::unique_ptr<Viewer> viewer_;  ///< The menu has one behind it.
    bool is_in_menu_;
    bool wants_to_quit_ = false;
    std::size_t lines_told_ = 0;

    float aspect_ = 1;
    vec2 pointer_{};
    std::optional<vec2> pressed_at_;  ///< Where a button that is down went down.
    bool is_dragging_ = false;
    std::optional<std::uint32_t> ticks_firing_;
    std::uint32_t ticks_steering_ = 0;
};

}  // namespace sunder::app::view
