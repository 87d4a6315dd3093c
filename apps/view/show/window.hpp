// A window with an OpenGL 3.3 context, and what a person has done in it.
#pragma once

#include "view/vectors.hpp"

#include <string>
#include <variant>
#include <vector>

struct GLFWwindow;

namespace sunder::app::view {

struct KeyPress {
    char key = 0;  ///< As `Binding::keys` has them.
};

inline constexpr char escape_key = '\x1B';

/// Places are in the picture, from -1 to 1 rightward and upward.
struct PointerMove {
    vec2 to{};
};

struct ButtonChange {
    bool is_left = true;
    bool is_down = false;
};

struct Scroll {
    float steps = 0;
};

struct FileDrop {
    std::string path;
};

using WindowEvent = std::variant<KeyPress, PointerMove, ButtonChange, Scroll, FileDrop>;

class Window {
public:
    /// Throws `Failure`, with the remedy, if there is no display or no driver.
    Window(int width, int height);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    GLFWwindow* handle() const { return handle_; }
    /// What has happened since the last call, in order.
    std::vector<WindowEvent> poll();
    /// The arrows and WASD that are held, as a step rightward and upward.
    vec2 held_direction() const;

private:
    void listen();

    GLFWwindow* handle_ = nullptr;
    std::vector<WindowEvent> events_;
};

/// The step that an arrow or one of WASD makes, by its key in a `KeyPress`. Zero for any other.
vec2 direction_of_key(char key);

}  // namespace sunder::app::view
