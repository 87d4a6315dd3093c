#include "view/show/window.hpp"

#include "view/failure.hpp"

#include <GLFW/glfw3.h>

#include <array>
#include <cstdlib>

namespace sunder::app::view {
namespace {

struct AimKey {
    int arrow;
    int letter;
    char key;
    vec2 direction;
};

constexpr std::array<AimKey, 4> aim_keys{{{GLFW_KEY_UP, GLFW_KEY_W, 'w', {0, 1}},
                                          {GLFW_KEY_LEFT, GLFW_KEY_A, 'a', {-1, 0}},
                                          {GLFW_KEY_DOWN, GLFW_KEY_S, 's', {0, -1}},
                                          {GLFW_KEY_RIGHT, GLFW_KEY_D, 'd', {1, 0}}}};

std::string last_glfw_error() {
    const char* text = nullptr;
    glfwGetError(&text);
    return text != nullptr ? text : "no reason was given";
}

/// For the keys that type no character, or not the same one on every keyboard. 0 for the rest.
char key_of_code(int code) {
    for (const AimKey& aim : aim_keys) {
        if (code == aim.arrow) return aim.key;
    }
    return code == GLFW_KEY_ESCAPE ? escape_key : '\0';
}

}  // namespace

Window::Window(int width, int height) {
#if defined(GLFW_PLATFORM_X11) && defined(__linux__)
    // GLFW 3.4 tries Wayland first, whose library prints an error where there is none.
    if (std::getenv("WAYLAND_DISPLAY") == nullptr) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (glfwInit() != GLFW_TRUE) {
        throw Failure("there is no display (" + last_glfw_error() +
                      "); set DISPLAY, or add --record OUT, which needs none");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    handle_ = glfwCreateWindow(width, height, "Sunder", nullptr, nullptr);
    if (handle_ == nullptr) {
        const std::string reason = last_glfw_error();
        glfwTerminate();
        throw Failure("a window needs a driver with OpenGL 3.3 (" + reason +
                      "); on Debian, install libgl1, libglx-mesa0 and libgl1-mesa-dri");
    }
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
    listen();
}

Window::~Window() {
    glfwTerminate();
}

std::vector<WindowEvent> Window::poll() {
    glfwPollEvents();
    return std::exchange(events_, {});
}

vec2 Window::held_direction() const {
    vec2 direction{};
    for (const AimKey& aim : aim_keys) {
        const bool is_held =
            glfwGetKey(handle_, aim.arrow) == GLFW_PRESS || glfwGetKey(handle_, aim.letter) == GLFW_PRESS;
        if (is_held) direction += aim.direction;
    }
    return direction;
}

void Window::listen() {
    static constexpr auto add = [](GLFWwindow* window, WindowEvent event) {
        static_cast<Window*>(glfwGetWindowUserPointer(window))->events_.push_back(std::move(event));
    };
    glfwSetWindowUserPointer(handle_, this);
    glfwSetCharCallback(handle_, [](GLFWwindow* window, unsigned int letter) {
        if (letter < 128) add(window, KeyPress{static_cast<char>(std::tolower(static_cast<int>(letter)))});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* window, int code, int /*scancode*/, int action, int /*modifiers*/) {
        if (action == GLFW_PRESS && key_of_code(code) != 0) add(window, KeyPress{key_of_code(code)});
    });
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* window, double x, double y) {
        glm::ivec2 size;
        glfwGetWindowSize(window, &size.x, &size.y);
        add(window, PointerMove{(vec2(x, y) / vec2(glm::max(size, 1)) * 2.0F - 1.0F) * vec2(1, -1)});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
        add(window, ButtonChange{button == GLFW_MOUSE_BUTTON_LEFT, action == GLFW_PRESS});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* window, double /*sideways*/, double steps) {
        add(window, Scroll{static_cast<float>(steps)});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) add(window, FileDrop{paths[0]});
    });
}

vec2 direction_of_key(char key) {
    for (const AimKey& aim : aim_keys) {
        if (key == aim.key) return aim.direction;
    }
    return {};
}

}  // namespace sunder::app::view
