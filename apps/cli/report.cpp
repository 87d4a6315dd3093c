#include "cli/report.hpp"

#include "common/part_notes.hpp"
#include "script/numbers.hpp"
#include "script/points.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

namespace sunder::app::cli {
namespace {

/// The text names what `Repair::count` counts.
Wording wording_of(RepairKind kind) {
    switch (kind) {
        case RepairKind::joined:
            return {"joined", "vertices joined to others at the same place"};
        case RepairKind::collapsed:
            return {"collapsed", "collapsed triangles left out"};
        case RepairKind::stitched:
            return {"stitched", "vertices joined across a gap or to an edge"};
        case RepairKind::no_matter:
            return {"no_matter", "triangles that are drawn but weigh nothing"};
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

struct NamedRepair : Repair {
    std::string name;  ///< Of the part or the cell, or its number in an asset that holds no names.
};

std::string place_name(const io::SourceNotes& notes, const io::ModuleNote& module, const Repair& repair) {
    const std::uint32_t index = repair.part;
    if (repair.kind == RepairKind::empty_cell) {
        return index < module.cell_count ? notes.cell_names[module.first_cell + index] : fmt::format("cell {}", index);
    }
    return index < module.part_count ? notes.parts[module.first_part + index].name : fmt::format("part {}", index);
}

/// In an assembly, those of each bake, where it is first placed.
std::vector<NamedRepair> repairs_of(const Job& job) {
    std::vector<Module> modules = modules_of(job.asset);
    const bool is_assembly = !modules.empty();
    if (!is_assembly) modules.push_back({job.asset});
    std::vector<NamedRepair> repairs;
    std::set<std::pair<std::uint64_t, std::uint32_t>> seen;
    for (std::uint32_t i = 0; i < modules.size(); ++i) {
        const io::ModuleNote note = module_note(job.notes, i);
        if (!seen.emplace(modules[i].asset.digest(), note.first_part).second) continue;
        for (Repair repair : modules[i].asset.report().repairs) {
            if (is_assembly) repair.at = script::moved_point(modules[i].transform, repair.at);
            repairs.push_back({repair, place_name(job.notes, note, repair)});
        }
    }
    return repairs;
}

float total_volume(const Job& job) {
    double volume = 0;
    for (const script::Piece& piece : job.pieces) {
        volume += job.asset.fragment(piece.id)->volume;
    }
    return static_cast<float>(volume);
}

/// The largest few of one kind of repair.
void add_places(std::vector<NamedRepair> repairs, std::vector<std::string>& lines) {
    constexpr std::size_t most = 5;
    std::stable_sort(repairs.begin(), repairs.end(),
                     [](const Repair& a, const Repair& b) { return a.count > b.count; });
    for (std::size_t i = 0; i < std::min(repairs.size(), most); ++i) {
        const NamedRepair& repair = repairs[i];
        lines.push_back(fmt::format("  {} in '{}' near {}", repair.count, repair.name, point_text(repair.at)));
    }
    if (repairs.size() > most) {
        lines.push_back(fmt::format("  and in {}, which --json lists", counted(repairs.size() - most, "more place")));
    }
}

}  // namespace

Json left_out_json(const io::Model& model) {
    constexpr std::array<const char*, 3> reasons{"hidden", "collision", "coarser_level"};  // As in `io::Undrawn`.
    Json nodes = Json::array();
    for (const io::LeftOutNode& node : model.left_out) {
        nodes.push_back({{"name", node.path.back()}, {"reason", reasons[static_cast<std::size_t>(node.reason)]}});
    }
    return nodes;
}

Json job_json(const Job& job) {
    const BakeReport& report = job.asset.report();
    Json repairs = Json::array();
    for (const NamedRepair& repair : repairs_of(job)) {
        repairs.push_back({{"kind", wording_of(repair.kind).key},
                           {"name", repair.name},
                           {"count", repair.count},
                           {"at", json_point(repair.at)}});
    }
    return {
        {"model", job.name},
        {"pieces", job.pieces.size()},
        {"bonds", job.bonds.size()},
        {"islands", job.islands.size()},
        {"volume", json_number(total_volume(job))},
        {"digest", digest_text(job.asset.digest())},
        {"shortfall", report.shortfall == Shortfall::none ? Json() : Json(app::wording_of(report.shortfall).key)},
        {"repairs", repairs},
        {"left_out", left_out_json(job.notes.model)},
        {"warnings", job.notes.model.warnings},
        {"ms", {{"read", job.read_ms}, {"bake", job.bake_ms}}},
    };
}

double json_number(float number) {
    return script::parse_number(fmt::to_string(number));
}

Json json_point(Vec3 point) {
    return {json_number(point.x), json_number(point.y), json_number(point.z)};
}

std::string point_text(Vec3 point) {
    return fmt::format("({:.4g}, {:.4g}, {:.4g})", point.x, point.y, point.z);
}

std::string summary_text(const Job& job) {
    return fmt::format("{}, {}, {}, volume {:.6g}", counted(job.pieces.size(), "piece"),
                       counted(job.bonds.size(), "bond"), counted(job.islands.size(), "island"), total_volume(job));
}

std::vector<std::string> repair_lines(const Job& job, bool places) {
    std::map<RepairKind, std::vector<NamedRepair>> by_kind;
    for (const NamedRepair& repair : repairs_of(job)) {
        by_kind[repair.kind].push_back(repair);
    }
    std::vector<std::string> lines;
    for (const auto& [kind, repairs] : by_kind) {
        std::uint64_t count = 0;
        for (const Repair& repair : repairs) {
            count += repair.count;
        }
        lines.push_back(fmt::format("{}: {}", wording_of(kind).text, count));
        if (places) add_places(repairs, lines);
    }
    return lines;
}

Json written_json(const Written& written) {
    Json report = job_json(written.job);
    report["ms"]["write"] = written.write_ms;
    report["output"] = written.output.string();
    return report;
}

void print_written(const Written& written, bool json) {
    if (json) {
        print_json(written_json(written));
        return;
    }
    const Job& job = written.job;
    print_line(fmt::format("{} -> {}: {}", job.name, written.output.string(), summary_text(job)));
    for (const std::string& line : repair_lines(job, false)) {
        print_line("  " + line);
    }
    print_line(fmt::format("  read {:.1f} ms, bake {:.1f} ms, write {:.1f} ms, digest {}", job.read_ms, job.bake_ms,
                           written.write_ms, digest_text(job.asset.digest())));
}

}  // namespace sunder::app::cli
