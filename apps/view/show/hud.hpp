// What is written over the picture, in the window and in recordings alike.
#pragma once

#include "view/demos/viewer.hpp"
#include "view/draw/target.hpp"

struct ImFont;

namespace sunder::app::view {

/// It owns Dear ImGui's context, so there is one at a time.
class Hud {
public:
    /// Text is `scale` times its usual size.
    explicit Hud(float scale);
    ~Hud();
    Hud(const Hud&) = delete;
    Hud& operator=(const Hud&) = delete;

    /// For a picture of that size, in which nothing can be clicked.
    static void set_size(const Target& target);

    /// Between these two, any of Dear ImGui's widgets may be added. The second draws, and counts its draws.
    static void begin();
    static std::uint32_t end();

    /// The demo's name, options, keys and last words, its labels and its aim. `draws` is how many the last frame took.
    void describe(const Viewer& viewer, std::uint32_t draws, bool is_in_window) const;
    /// Of a tint, at the right. `describe` includes it.
    static void draw_legend(Tint tint, float lines_down);

    float scale() const { return scale_; }
    ImFont* title_font() const { return title_font_; }

private:
    float scale_;
    ImFont* title_font_ = nullptr;
};

}  // namespace sunder::app::view
