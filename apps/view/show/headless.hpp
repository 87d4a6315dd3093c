#pragma once

namespace sunder::app::view {

/// An OpenGL 3.3 context that needs no display, through EGL. It is current while this lives.
class Headless {
public:
    /// Throws `Failure`, with the remedy, if there is no driver.
    Headless();
    ~Headless();
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;

private:
    bool open(void* display);

    void* display_ = nullptr;
};

}  // namespace sunder::app::view
