#include "cli/stress_report.hpp"

#include "cli/report.hpp"
#include "common/part_notes.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace sunder::app::cli {
namespace {

/// The bond with the most of each. Of equals, the first.
struct Peaks {
    BondStress tension{};
    BondStress compression{};
    BondStress shear{};
    BondStress use{};
    std::size_t anchors = 0;
    std::size_t strengthened = 0;
    std::size_t overloaded = 0;
};

Peaks peaks_of(const std::vector<BondStress>& bonds) {
    if (bonds.empty()) return {};
    const auto worst = [&](auto measure) { return *std::ranges::max_element(bonds, {}, measure); };
    Peaks peaks{worst(&BondStress::tension), worst(&BondStress::compression), worst(&BondStress::shear),
                worst(authored_use)};
    for (const BondStress& bond : bonds) {
        if (bond.b == FragmentId::none) ++peaks.anchors;
        if (bond.strengthening > 1) ++peaks.strengthened;
        if (bond.use >= 1) ++peaks.overloaded;
    }
    return peaks;
}

float mass_of(const Body& body) {
    return body.mass(body.standing())->mass;
}

Json stressed_json(const Stressed& stressed, const Peaks& peaks) {
    Json report = {
        {"model", stressed.baked.name},
        {"pieces", stressed.body.fragment_count()},
        {"bonds", stressed.bonds.size() - peaks.anchors},
        {"anchored", peaks.anchors},
        {"mass", json_number(mass_of(stressed.body))},
        {"peak",
         {{"tension", json_number(peaks.tension.tension)},
          {"compression", json_number(peaks.compression.compression)},
          {"shear", json_number(peaks.shear.shear)},
          {"use", json_number(authored_use(peaks.use))}}},
        {"at", json_point(peaks.use.at)},
        {"strengthened", peaks.strengthened},
        {"overloaded", peaks.overloaded},
        {"left_out", left_out_json(stressed.baked.notes.model)},
        {"warnings", stressed.baked.notes.model.warnings},
        {"ms", stressed.ms},
    };
    if (!stressed.output.empty()) report["output"] = stressed.output;
    return report;
}

std::string pascals_text(float pascals) {
    if (pascals >= 999.5e6F) return fmt::format("{:.3g} GPa", pascals / 1e9F);
    if (pascals >= 999.5e3F) return fmt::format("{:.3g} MPa", pascals / 1e6F);
    return pascals >= 999.5F ? fmt::format("{:.3g} kPa", pascals / 1e3F) : fmt::format("{:.3g} Pa", pascals);
}

/// "(0, 1, 0), between 'beam' and the ground".
std::string place_text(const Stressed& stressed, const BondStress& bond) {
    const PartNotes notes(stressed.baked.notes);
    const auto name_of = [&](FragmentId id) -> std::string {
        if (id == FragmentId::none) return "its anchor";
        const io::PartNote* part = notes.find(*stressed.body.fragment(id));
        return part != nullptr ? "'" + part->name + "'" : fmt::format("fragment {}", static_cast<std::uint32_t>(id));
    };
    const std::string a = name_of(bond.a);
    const std::string b = name_of(bond.b);
    return point_text(bond.at) + (a == b ? ", in " + a : fmt::format(", between {} and {}", a, b));
}

std::string verdict_text(const Peaks& peaks) {
    if (peaks.overloaded > 0) {
        return fmt::format("It gives way, with {} over strength.", counted(peaks.overloaded, "bond"));
    }
    if (peaks.strengthened == 0) return "It stands, with no help from the rest margin.";
    return fmt::format("It stands, with {} strengthened by the rest margin.", counted(peaks.strengthened, "bond"));
}

void print_peaks(const Stressed& stressed, const Peaks& peaks) {
    print_line(fmt::format("{}: {}, {} of them anchored, {}, {:.6g} kg", stressed.baked.name,
                           counted(stressed.body.fragment_count(), "piece"), peaks.anchors,
                           counted(stressed.bonds.size() - peaks.anchors, "bond"), mass_of(stressed.body)));
    const auto print_row = [&](std::string_view name, const std::string& figure, const BondStress& bond) {
        print_line(fmt::format("  peak {:12}{:>10}  at {}", name, figure, place_text(stressed, bond)));
    };
    print_row("tension", pascals_text(peaks.tension.tension), peaks.tension);
    print_row("compression", pascals_text(peaks.compression.compression), peaks.compression);
    print_row("shear", pascals_text(peaks.shear.shear), peaks.shear);
    print_row("use", fmt::format("{:.3g}", authored_use(peaks.use)), peaks.use);
    print_line(fmt::format("{} Solved in {:.1f} ms.", verdict_text(peaks), stressed.ms));
    if (stressed.output.empty()) return;
    print_line(fmt::format("Written to {}, by use: blue to 0.001, purple at 0.01, orange at 0.1, yellow from 1",
                           stressed.output));
}

}  // namespace

void print_stressed(const Stressed& stressed, bool json) {
    const Peaks peaks = peaks_of(stressed.bonds);
    if (json) {
        print_json(stressed_json(stressed, peaks));
    } else {
        print_peaks(stressed, peaks);
    }
}

}  // namespace sunder::app::cli
