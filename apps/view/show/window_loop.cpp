// The window's loop: the only place that reads a wall clock.
#include "common/terminal.hpp"
#include "view/draw/renderer.hpp"
#include "view/show/controls.hpp"
#include "view/show/panel.hpp"
#include "view/show/summary.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <imgui.h>

#include <cstdio>

namespace sunder::app::view {
namespace {

float text_scale_of(const Window& window) {
    vec2 scale(1);
    glfwGetWindowContentScale(window.handle(), &scale.x, &scale.y);
    glm::ivec2 size;
    glm::ivec2 pixels;
    glfwGetWindowSize(window.handle(), &size.x, &size.y);
    glfwGetFramebufferSize(window.handle(), &pixels.x, &pixels.y);
    // Where a window is measured in points, Dear ImGui's scale is the system's already.
    return pixels.y > size.y ? 1 : scale.y;
}

/// What Dear ImGui's widgets take is not the demo's, but a button that comes up always ends a drag.
bool is_for_widgets(const WindowEvent& event) {
    const ImGuiIO& io = ImGui::GetIO();
    if (const auto* change = std::get_if<ButtonChange>(&event)) return change->is_down && io.WantCaptureMouse;
    if (std::holds_alternative<KeyPress>(event)) return io.WantTextInput;
    return std::holds_alternative<Scroll>(event) && io.WantCaptureMouse;
}

class WindowLoop {
public:
    explicit WindowLoop(const Request& request)
        : request_(request),
          window_(static_cast<int>(request.width.value_or(1280)), static_cast<int>(request.height.value_or(800))),
          hud_(text_scale_of(window_)),
          controls_(request) {
        ImGui_ImplGlfw_InitForOpenGL(window_.handle(), true);
    }
    ~WindowLoop() { ImGui_ImplGlfw_Shutdown(); }
    WindowLoop(const WindowLoop&) = delete;
    WindowLoop& operator=(const WindowLoop&) = delete;

    void run() {
        double simulated = glfwGetTime();
        while (glfwWindowShouldClose(window_.handle()) == GLFW_FALSE && !controls_.wants_to_quit()) {
            fit_target();
            for (const WindowEvent& event : window_.poll()) {
                if (!is_for_widgets(event)) controls_.take(event, target_->aspect());
                tell_news();
            }
            // A slow machine plays slowly, rather than fall ever farther behind.
            constexpr double most_lag = 6.0 * tick_seconds;
            const double now = glfwGetTime();
            simulated = std::max(simulated, now - most_lag);
            while (simulated < now) {
                simulated += tick_seconds;
                controls_.tick(ImGui::GetIO().WantTextInput ? vec2() : window_.held_direction());
            }
            tell_news();
            draw_frame();
        }
        print_summary(controls_.viewer(), tally_, request_.json);
    }

private:
    void fit_target() {
        glm::ivec2 size;
        glfwGetFramebufferSize(window_.handle(), &size.x, &size.y);
        size = glm::max(size, 1);
        if (!target_ || target_->width() != size.x || target_->height() != size.y) target_.emplace(size.x, size.y);
    }

    void tell_news() {
        for (const std::string& line : controls_.take_news()) {
            if (!request_.json) print_line(line);
            std::fflush(stdout);
        }
    }

    void draw_frame() {
        Viewer& viewer = controls_.viewer();
        const std::uint32_t viewer_draws = renderer_.draw(viewer, *target_);
        ImGui_ImplGlfw_NewFrame();
        Hud::begin();
        std::optional<std::string> chosen;
        std::optional<script::BakeRequest> asked;
        if (controls_.is_in_menu()) {
            chosen = draw_menu(hud_, viewer.log().empty() ? "" : viewer.log().back());
        } else if (request_.has_hud) {
            hud_.describe(viewer, draws_, true);
            if (viewer.show.demo->has_panel) asked = panel_.draw(viewer);
        }
        draws_ = viewer_draws + Hud::end();
        target_->copy_to_window();
        glfwSwapBuffers(window_.handle());

        ++tally_.frames;
        tally_.most_draws = std::max(tally_.most_draws, draws_);
        if (asked) controls_.rebake(*asked);
        if (chosen) controls_.open(*chosen);
    }

    const Request& request_;
    Window window_;
    Renderer renderer_;
    Hud hud_;
    Controls controls_;
    Panel panel_;
    std::optional<Target> target_;
    Tally tally_;
    std::uint32_t draws_ = 0;  ///< In the last frame.
};

}  // namespace

void run_window(const Request& request) {
    WindowLoop(request).run();
}

}  // namespace sunder::app::view
