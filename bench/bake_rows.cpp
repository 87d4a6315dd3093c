// The time of a whole bake.
#include "bench/baselines.hpp"
#include "bench/row.hpp"
#include "bench/workloads.hpp"

#include <sunder/thread_pool.hpp>

namespace sunder::bench {
namespace {

Figures beside_manifold(const std::string& model, int levels, int our_repeats, int manifold_repeats) {
    const script::Subject subject = shared_subject(model, 1U << levels);
    const Work ours = bake_work(subject);
    return best_of_turns([&] { return best_time(ours, our_repeats); },
                         [&] { return manifold_time(subject, levels, manifold_repeats); });
}

Figures spot() {
    return beside_manifold("props/spot.obj", 5, 100, 8);
}

Figures skull() {
    return beside_manifold("dense/skull.obj", 8, 10, 2);
}

/// For another model that manifold-3d takes, beside the targets of Spot.
Row other_model(const std::string& name, const std::string& file) {
    const auto measure = [=] { return beside_manifold(file, 5, 40, 5); };
    return {"model/" + name, name + " to 32", "manifold-3d, 31 cuts", "ms", Ratio::speedup, 10, 40, measure};
}

Figures skull_on_two_threads() {
    const script::Subject subject = shared_subject("dense/skull.obj", 256);
    ThreadPool pool(2);
    return best_times_of_twins(bake_work(subject, {.parallel_for = pool.parallel_for()}), bake_work(subject), 40);
}

Figures humanoid() {
    script::Subject subject = builtin("humanoid", 34);
    subject.options.min_fraction = 0.08F;
    subject.options.relief = 0;
    subject.options.soften = 0;
    return best_times(bake_work(subject), voro_work(32), 200);
}

}  // namespace

std::vector<Row> bake_rows() {
    return {
        {"spot", "Spot to 32", "manifold-3d, 31 cuts", "ms", Ratio::speedup, 10, 40, spot},
        {"skull", "skull to 256", "manifold-3d, 255 cuts", "ms", Ratio::speedup, 10, 40, skull},
        {"threads", "skull to 256, two threads", "one thread", "ms", Ratio::speedup, 1.5, 1.9, skull_on_two_threads},
        {"humanoid", "humanoid to 34, flat", "voro++, 32 cells", "ms", Ratio::cost, 4, 1, humanoid},
        other_model("man", "characters/cesium_man.glb"),
        other_model("chair", "props/monobloc_chair.glb"),
        other_model("bracket", "formats/cad_featuretype.stl"),
        other_model("hammer", "dense/hammer_scan.obj"),
    };
}

}  // namespace sunder::bench
