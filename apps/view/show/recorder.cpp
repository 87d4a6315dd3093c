// Plays a demo's script on a fixed step, with no display. The wall clock only times it.
#include "common/progress_line.hpp"
#include "common/warnings.hpp"
#include "script/stopwatch.hpp"
#include "view/demos/shows.hpp"
#include "view/draw/renderer.hpp"
#include "view/failure.hpp"
#include "view/show/film.hpp"
#include "view/show/headless.hpp"
#include "view/show/hud.hpp"
#include "view/show/request.hpp"
#include "view/show/summary.hpp"

#include <epoxy/gl.h>

#include <csignal>

namespace sunder::app::view {
namespace {

volatile std::sig_atomic_t is_interrupted = 0;

/// So that a recording which is stopped clears up after itself.
void catch_interruptions() {
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int /*signal*/) { is_interrupted = 1; });
    }
}

/// A script that ends with its last event is given time to show what that did.
std::uint32_t ticks_to_record(const script::Script& script) {
    constexpr std::uint32_t aftermath_ticks = 2 * ticks_in_second;
    return script.ticks_given ? std::max(script.ticks, 1U) : script.ticks + aftermath_ticks;
}

}  // namespace

void run_recorder(const Request& request) {
    const FilmFormat format{static_cast<int>(request.width.value_or(720)),
                            static_cast<int>(request.height.value_or(512)), request.fps, request.stride,
                            request.colors};
    Show show = find_show(request.name, request.bake);
    catch_interruptions();
    Film film(*request.output, format);
    const Headless context;
    const Target target(format.width, format.height);
    Renderer renderer;
    const Hud hud(std::clamp(std::min(format.width / 720.0F, format.height / 480.0F), 0.8F, 4.0F));
    Hud::set_size(target);

    Viewer viewer(std::move(show), {.tint = request.tint});
    print_warnings(viewer.subject());
    viewer.play();
    const std::uint64_t ticks = request.ticks.value_or(ticks_to_record(viewer.show.script));

    Tally tally;
    std::vector<std::uint8_t> pixels;
    std::uint64_t frame = 0;
    std::optional<ProgressLine> line(std::in_place, request.name);
    line->begin("recording");
    for (std::uint64_t tick = 0; tick < ticks; ++tick) {
        if (is_interrupted != 0) throw Failure("the recording was stopped, and nothing was written");
        const script::Stopwatch ticking;
        viewer.tick();
        tally.ticks.add(ticking.milliseconds());
        for (; frame * ticks_in_second / request.fps == tick; frame += request.stride) {
            const script::Stopwatch drawing;
            // Its text is always one draw.
            const std::uint32_t viewer_draws = renderer.draw(viewer, target);
            Hud::begin();
            if (request.has_hud) {
                hud.describe(viewer, viewer_draws + 1, false);
            } else {
                Hud::draw_legend(viewer.knobs.tint, 1);
            }
            tally.most_draws = std::max(tally.most_draws, viewer_draws + Hud::end());
            glFinish();
            // The first frame compiles the shaders.
            if (frame > 0) tally.drawing.add(drawing.milliseconds());
            target.read(pixels);
            film.add(pixels);
        }
        line->progress().done = static_cast<float>(tick) / static_cast<float>(ticks);
    }
    line->begin("encoding");
    film.finish();
    line.reset();

    tally.frames = film.frame_count();
    print_summary(viewer, tally, request.json);
}

}  // namespace sunder::app::view
