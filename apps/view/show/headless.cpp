#include "view/show/headless.hpp"

#include "view/failure.hpp"

#include <epoxy/egl.h>

#include <array>

namespace sunder::app::view {

Headless::Headless() {
    const auto has_extension = [](const char* name) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, name); };
    if (epoxy_has_egl() && has_extension("EGL_EXT_platform_base")) {
        if (has_extension("EGL_MESA_platform_surfaceless") &&
            open(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr))) {
            return;
        }
        // Drivers other than Mesa offer their devices instead.
        EGLDeviceEXT device = nullptr;
        EGLint count = 0;
        if (has_extension("EGL_EXT_platform_device") && eglQueryDevicesEXT(1, &device, &count) == EGL_TRUE &&
            count > 0 && open(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) {
            return;
        }
    }
    throw Failure(
        "recording needs an EGL driver with OpenGL 3.3, and there is none; on Debian, install libegl1, libegl-mesa0 "
        "and libgl1-mesa-dri");
}

Headless::~Headless() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display_);
}

bool Headless::open(void* display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) != EGL_TRUE) return false;
    const std::array<EGLint, 7> wanted{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
    if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) != EGL_TRUE) {
        eglTerminate(display);
        return false;
    }
    display_ = display;
    return true;
}

}  // namespace sunder::app::view
