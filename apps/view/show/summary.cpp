#include "view/show/summary.hpp"

#include "common/terminal.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sunder::app::view {

void print_summary(Viewer& viewer, const Tally& tally, bool json) {
    const Blood& blood = viewer.stage().scene().blood();
    const BloodTotals totals = blood.totals();
    const std::size_t pools = blood.pools().all().size();
    const std::string digest = digest_text(viewer.stage().digest());
    if (json) {
        Json report{{"name", viewer.show.name},       {"frames", tally.frames},  {"digest", digest},
                    {"wounds", totals.wounds},        {"stains", totals.stains}, {"pools", pools},
                    {"most_draws", tally.most_draws}, {"log", viewer.log()}};
        if (!tally.ticks.empty()) {
            report["ms"] = {{"mean_tick", tally.ticks.mean()},
                            {"worst_tick", tally.ticks.worst()},
                            {"mean_draw", tally.drawing.mean()},
                            {"worst_draw", tally.drawing.worst()}};
        }
        return print_json(report);
    }
    std::string line = fmt::format("{}: frames={} digest={}", viewer.show.name, tally.frames, digest);
    if (totals.wounds + totals.stains > 0) {
        line += fmt::format(" wounds={} stains={} pools={}", totals.wounds, totals.stains, pools);
    }
    print_line(line);
}

}  // namespace sunder::app::view
