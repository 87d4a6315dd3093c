#include "cli/report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>

namespace sunder::cli {
namespace {

struct Wording {
    std::string_view key;   ///< In JSON.
    std::string_view text;  ///< For a person.
};

/// The text names what `Repair::count` counts.
Wording wording(RepairKind kind) {
    switch (kind) {
        case RepairKind::joined:
            return {"joined", "vertices joined to others at the same place"};
        case RepairKind::collapsed:
            return {"collapsed", "collapsed triangles left out"};
        case RepairKind::rewound:
            return {"rewound", "triangles turned to agree with their shell"};
        case RepairKind::turned_outward:
            return {"turned_outward", "triangles of inside-out shells turned outward"};
        case RepairKind::cavity:
            return {"cavity", "triangles of cavities left hollow"};
        case RepairKind::patched:
            return {"patched", "edges of holes patched"};
        case RepairKind::sheet:
            return {"sheet", "triangles treated as sheets"};
        case RepairKind::made_normals:
            return {"made_normals", "triangles given normals"};
        case RepairKind::empty_cell:
            return {"empty_cell", "empty cells left out"};
    }
    return {};
}

Wording wording(Shortfall shortfall) {
    switch (shortfall) {
        case Shortfall::none:
            break;
        case Shortfall::min_fraction:
            return {"min_fraction", "--min-fraction stopped the cuts; lower it for more"};
        case Shortfall::max_depth:
            return {"max_depth", "--max-depth stopped the cuts; raise it for more"};
        case Shortfall::kept:
            return {"keep", "all that is left is kept whole by --keep"};
        case Shortfall::missed:
            return {"missed", "the other cuts missed the model; try another --seed"};
    }
    return {};
}

/// The name of the part or the cell.
const std::string& place_name(const Job& job, const Repair& repair) {
    if (repair.kind == RepairKind::empty_cell) return job.subject.options.cells.at(repair.part).name;
    return job.subject.parts.at(repair.part).name;
}

float total_volume(const Job& job) {
    double volume = 0;
    for (const script::Piece& piece : job.shattered.pieces) {
        volume += job.shattered.asset.fragment(piece.id)->volume;
    }
    return static_cast<float>(volume);
}

/// The largest few of one kind of repair.
void add_places(const Job& job, std::vector<Repair> repairs, std::vector<std::string>& lines) {
    constexpr std::size_t most = 5;
    std::stable_sort(repairs.begin(), repairs.end(),
                     [](const Repair& a, const Repair& b) { return a.count > b.count; });
    for (std::size_t i = 0; i < std::min(repairs.size(), most); ++i) {
        const Repair& repair = repairs[i];
        lines.push_back(
            fmt::format("  {} in '{}' near {}", repair.count, place_name(job, repair), point_text(repair.at)));
    }
    if (repairs.size() > most) {
        lines.push_back(fmt::format("  and in {}, which --json lists", counted(repairs.size() - most, "more place")));
    }
}

}  // namespace

Json job_json(const Job& job) {
    const BakeReport& report = job.shattered.asset.report();
    Json repairs = Json::array();
    for (const Repair& repair : report.repairs) {
        repairs.push_back({{"kind", wording(repair.kind).key},
                           {"name", place_name(job, repair)},
                           {"count", repair.count},
                           {"at", json_point(repair.at)}});
    }
    return {
        {"model", job.name},
        {"pieces", job.shattered.pieces.size()},
        {"bonds", job.shattered.asset.finest().bonds.size()},
        {"islands", job.islands.size()},
        {"volume", json_number(total_volume(job))},
        {"digest", digest_text(job)},
        {"shortfall", report.shortfall == Shortfall::none ? Json() : Json(wording(report.shortfall).key)},
        {"repairs", repairs},
        {"warnings", job.model.warnings},
        {"ms", {{"read", job.read_ms}, {"bake", job.bake_ms}}},
    };
}

double json_number(float number) {
    const std::string digits = fmt::to_string(number);
    double widened = number;
    std::from_chars(digits.data(), digits.data() + digits.size(), widened);
    return widened;
}

Json json_point(Vec3 point) {
    return {json_number(point.x), json_number(point.y), json_number(point.z)};
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string point_text(Vec3 point) {
    return fmt::format("({:.4g}, {:.4g}, {:.4g})", point.x, point.y, point.z);
}

std::string digest_text(const Job& job) {
    return fmt::format("{:016x}", job.shattered.asset.digest());
}

std::string summary_text(const Job& job) {
    return fmt::format("{}, {}, {}, volume {:.6g}", counted(job.shattered.pieces.size(), "piece"),
                       counted(job.shattered.asset.finest().bonds.size(), "bond"),
                       counted(job.islands.size(), "island"), total_volume(job));
}

std::vector<std::string> repair_lines(const Job& job, bool places) {
    std::map<RepairKind, std::vector<Repair>> by_kind;
    for (const Repair& repair : job.shattered.asset.report().repairs) {
        by_kind[repair.kind].push_back(repair);
    }
    std::vector<std::string> lines;
    for (const auto& [kind, repairs] : by_kind) {
        std::uint64_t count = 0;
        for (const Repair& repair : repairs) {
            count += repair.count;
        }
        lines.push_back(fmt::format("{}: {}", wording(kind).text, count));
        if (places) add_places(job, repairs, lines);
    }
    return lines;
}

void print_warnings(const Job& job) {
    for (const std::string& warning : job.model.warnings) {
        print_diagnostic(fmt::format("{}: warning: {}", job.name, warning));
    }
    const Shortfall shortfall = job.shattered.asset.report().shortfall;
    if (shortfall == Shortfall::none) return;
    print_diagnostic(fmt::format("{}: warning: {} of the {} asked for: {}", job.name,
                                 counted(job.shattered.pieces.size(), "piece"), job.subject.options.pieces,
                                 wording(shortfall).text));
}

}  // namespace sunder::cli
