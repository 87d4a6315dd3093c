// How tightly colliders fit, as an outside tool measures it from the written GLB.
#include "bench/row.hpp"
#include "bench/workloads.hpp"
#include "tools/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sunder::bench {
namespace {

/// A tight fit means nothing if the skin sticks out of it.
constexpr double most_skin_outside = 0.005;

Figures collider_volumes(const std::string& model) {
    const std::filesystem::path checker = shared_file("tools/check-pieces");
    const tools::ScratchFolder scratch;
    const tools::Finished shattered =
        tools::run_program({SUNDER_BINARY, "shatter", shared_file("models/" + model), "--pieces", "32", "--soften", "0",
                            "--relief", "0", "-o", scratch / "pieces.glb"});
    if (shattered.status != 0) throw std::runtime_error(shattered.err);

    const tools::Finished checked = tools::run_program({"node", checker, scratch / "pieces.glb", "--clean", "--json"});
    if (checked.out.empty()) throw std::runtime_error(checked.err);
    const auto figures = nlohmann::json::parse(checked.out);
    if (checked.status != 0) throw std::runtime_error(figures.at("faults").dump());

    const double outside = figures.at("skin_outside_collider");
    if (outside > most_skin_outside) {
        throw std::runtime_error(fmt::format("skin stands {:.2f}% outside its collider", 100 * outside));
    }
    const double solid = figures.at("volume");
    return {figures.at("collider_fit").get<double>() * solid, solid};
}

Row fit_row(const std::string& name, const std::string& model, double must, double aim) {
    const auto measure = [model] { return collider_volumes(model); };
    return {"fit/" + name, "volume of 32 colliders", "the solid's volume", "", Ratio::cost, must, aim, measure};
}

}  // namespace

std::vector<Row> fit_rows() {
    return {
        fit_row("spot", "props/spot.obj", 1.10, 1.05),
        fit_row("mug", "props/mug.glb", 1.40, 1.2),
        fit_row("chair", "props/monobloc_chair.glb", 11, 5),
    };
}

}  // namespace sunder::bench
