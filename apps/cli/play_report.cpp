#include "cli/play_report.hpp"

#include "cli/report.hpp"
#include "script/digest.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sunder::app::cli {
namespace {

std::string digest_of(const Played& played) {
    script::Digest digest;
    digest.add(played.player.digest());
    digest.add(played.blood.digest());
    return digest_text(digest.value());
}

Json event_json(const PlayedEvent& event) {
    Json report = {
        {"tick", event.tick},
        {"kind", event.kind},
        {"reached", event.reached},
        {"gave_way", event.gave_way},
        {"detached", event.detached},
        {"detached_islands", event.detached_islands},
        {"detached_mass", json_number(static_cast<float>(event.detached_mass))},
        {"fragments", event.fragments},
        {"islands", event.islands},
        {"removed", json_number(static_cast<float>(event.removed))},
        {"ms", event.ms},
        {"draw_ms", event.draw_ms},
        {"triangles", event.triangles},
    };
    if (event.energy_left) report["energy_left"] = json_number(*event.energy_left);
    if (event.depth) report["depth"] = json_number(*event.depth);
    if (event.energy_spent) report["energy_spent"] = json_number(*event.energy_spent);
    if (event.solves) report["solves"] = *event.solves;
    if (!event.refused.empty()) report["refused"] = event.refused;
    return report;
}

Json played_json(const Played& played) {
    const script::Player& player = played.player;
    std::vector<std::byte> snapshot;
    player.body().snapshot(snapshot);
    Json report = {
        {"script", played.name},
        {"model", played.baked.name},
        {"ticks", player.script().ticks},
        {"events", Json::array()},
        {"fragments", player.body().fragment_count()},
        {"islands", player.body().island_count()},
        {"plugs", played.plugs},
        {"removed", json_number(static_cast<float>(player.removed()))},
        {"wounds", played.blood.totals().wounds},
        {"drops", played.blood.totals().drops},
        {"stains", played.blood.totals().stains},
        {"pools", played.blood.pools().all().size()},
        {"snapshot_bytes", snapshot.size()},
        {"digest", digest_of(played)},
        {"left_out", left_out_json(played.baked.notes.model)},
        {"warnings", played.baked.notes.model.warnings},
    };
    Json& events = report["events"];
    for (const PlayedEvent& event : played.events) {
        events.push_back(event_json(event));
    }
    if (!played.output.empty()) report["output"] = played.output;
    return report;
}

void print_events(const std::vector<PlayedEvent>& events) {
    constexpr std::string_view row = "{:>8}  {:10} {:>8} {:>9} {:>9} {:>10} {:>8} {:>10} {:>9} {:>9} {:>10}";
    print_line(fmt::format(row, "tick", "event", "reached", "gave way", "detached", "fragments", "islands", "removed",
                           "ms", "draw ms", "triangles"));
    for (const PlayedEvent& event : events) {
        print_line(fmt::format(row, event.tick, event.kind, event.reached, event.gave_way, event.detached,
                               event.fragments, event.islands, fmt::format("{:.3g}", event.removed),
                               fmt::format("{:.3f}", event.ms), fmt::format("{:.3f}", event.draw_ms), event.triangles));
        if (event.energy_left && event.depth) {
            print_line(fmt::format("{:10}depth {:.3g} m, energy left {:.6g} J", "", *event.depth, *event.energy_left));
        }
        if (event.energy_spent) print_line(fmt::format("{:10}energy spent {:.6g} J", "", *event.energy_spent));
        if (event.solves) {
            print_line(
                fmt::format("{:10}{}, {:.6g} kg set loose", "", counted(*event.solves, "solve"), event.detached_mass));
        }
        if (!event.refused.empty()) print_line(fmt::format("{:10}refused: {}", "", event.refused));
    }
}

void print_table(const Played& played) {
    const script::Player& player = played.player;
    const std::string subject = player.script().bake.assembly ? "its assembly" : played.baked.name;
    print_line(fmt::format("{}: {} on {}, over {}", played.name, counted(played.events.size(), "event"), subject,
                           counted(player.script().ticks, "tick")));
    if (!played.events.empty()) print_events(played.events);
    if (const BloodTotals blood = played.blood.totals(); blood.wounds > 0) {
        print_line(fmt::format("{}, {}, {}", counted(blood.wounds, "wound"), counted(blood.stains, "stain"),
                               counted(played.blood.pools().all().size(), "pool")));
    }
    print_line(fmt::format("{} in {}, {}, digest {}", counted(player.body().fragment_count(), "fragment"),
                           counted(player.body().island_count(), "island"), counted(played.plugs, "plug"),
                           digest_of(played)));
    if (!played.output.empty()) print_line("Written to " + played.output);
}

}  // namespace

void print_played(const Played& played, bool json) {
    if (json) {
        print_json(played_json(played));
    } else {
        print_table(played);
    }
}

}  // namespace sunder::app::cli
