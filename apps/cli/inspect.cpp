#include "cli/commands.hpp"
#include "cli/report.hpp"
#include "common/job.hpp"
#include "common/part_notes.hpp"
#include "script/points.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace sunder::app::cli {
namespace {

struct Inspection {
    Job job;
    std::vector<script::PieceAudit> audits;  ///< One for each piece.
};

Result<Inspection> inspect_model(const Request& request) {
    Baker baker(request.bake);
    if (const Status read = baker.read_cells(); !read) return read.error();
    ProgressLine line(request.models.front());
    Result<Job> job = baker.run(request.models.front(), line);
    if (!job) return job.error();

    line.begin("auditing");
    auto audits = script::audit_pieces(job->asset, job->pieces);
    if (!audits) return Error{audits.error().code, job->name + ": " + audits.error().message};
    return Inspection{*std::move(job), *std::move(audits)};
}

std::size_t failed_audits(const Inspection& inspection) {
    const auto fails = [](const script::PieceAudit& audit) { return !audit.passes(); };
    return static_cast<std::size_t>(std::count_if(inspection.audits.begin(), inspection.audits.end(), fails));
}

std::string_view bond_key(BondKind kind) {
    switch (kind) {
        case BondKind::surface:
            return "surface";
        case BondKind::contact:
            return "contact";
        case BondKind::tie:
            return "tie";
    }
    return {};
}

/// Empty in an asset that a game saved.
std::string_view material_name(const io::PartNote* part) {
    return part != nullptr ? part->material : std::string_view();
}

Json name_json(std::string_view name) {
    return name.empty() ? Json() : Json(name);
}

Json source_json(const Job& job) {
    Json parts = Json::array();
    for (const io::PartNote& part : job.notes.parts) {
        parts.push_back({{"name", part.name},
                         {"triangles", part.triangles},
                         {"skinned", part.skinned},
                         {"material", name_json(part.material)}});
    }
    const BakeReport& report = job.asset.report();
    return {{"triangles", report.triangles},
            {"shells", report.shells},
            {"sheets", report.sheets},
            {"bounds_min", json_point(report.bounds_min)},
            {"bounds_max", json_point(report.bounds_max)},
            {"parts", parts}};
}

Json modules_json(const Job& job) {
    Json list = Json::array();
    const std::vector<Module> modules = modules_of(job.asset);
    for (std::uint32_t i = 0; i < modules.size(); ++i) {
        list.push_back({{"model", name_json(module_note(job.notes, i).name)},
                        {"at", json_point(script::moved_point(modules[i].transform, {}))},
                        {"pieces", modules[i].asset.finest().fragments.size()},
                        {"digest", digest_text(modules[i].asset.digest())}});
    }
    return list;
}

std::span<const io::Animation> animations_of(const Job& job) {
    return job.rig() ? std::span(job.rig()->animations) : std::span<const io::Animation>();
}

Json animations_json(const Job& job) {
    Json animations = Json::array();
    for (const io::Animation& animation : animations_of(job)) {
        animations.push_back({{"name", animation.name}, {"duration", json_number(io::duration_of(animation))}});
    }
    return animations;
}

Json fragment_json(const Fragment& fragment, const Mesh& mesh, const script::PieceAudit& audit,
                   const io::PartNote* part) {
    return {
        {"id", static_cast<std::uint32_t>(fragment.id)},
        {"volume", json_number(fragment.volume)},
        {"center", json_point(fragment.cell_center)},
        {"mass", json_number(fragment.mass.mass)},
        {"material", name_json(material_name(part))},
        {"node", part != nullptr ? Json(part->name) : Json()},
        {"kept", fragment.kept},
        {"cell",
         {{"watertight", audit.cell.watertight},
          {"manifold", audit.cell.manifold},
          {"sphere", audit.cell.sphere},
          {"volume", json_number(audit.cell.volume)}}},
        {"mesh",
         {{"closed", audit.mesh.closed},
          {"open_skin_edges", audit.mesh.open_skin_edges},
          {"triangles", mesh.indices.size() / 3},
          {"volume", json_number(audit.mesh.volume)},
          {"area", json_number(audit.mesh.area)}}},
    };
}

Json inspection_json(const Inspection& inspection) {
    const Asset& asset = inspection.job.asset;
    const std::vector<script::Piece>& pieces = inspection.job.pieces;
    const PartNotes parts(inspection.job.notes);
    const Json modules = modules_json(inspection.job);
    Json fragments = Json::array();
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Fragment& fragment = *asset.fragment(pieces[i].id);
        fragments.push_back(fragment_json(fragment, pieces[i].mesh, inspection.audits[i], parts.find(fragment)));
        if (!modules.empty()) fragments.back()["module"] = fragment.instance;
    }
    Json bonds = Json::array();
    for (const Bond& bond : inspection.job.bonds) {
        bonds.push_back({{"a", static_cast<std::uint32_t>(bond.a)},
                         {"b", static_cast<std::uint32_t>(bond.b)},
                         {"area", json_number(bond.area)},
                         {"kind", bond_key(bond.kind)}});
    }

    Json report = job_json(inspection.job);
    report["source"] = source_json(inspection.job);
    if (!modules.empty()) report["modules"] = modules;
    report["animations"] = animations_json(inspection.job);
    report["failed_audits"] = failed_audits(inspection);
    report["fragments"] = std::move(fragments);
    report["bonds"] = std::move(bonds);
    return report;
}

void print_modules(const Job& job) {
    const std::vector<Module> modules = modules_of(job.asset);
    if (!modules.empty()) print_line("Assembly: " + counted(modules.size(), "module"));
    for (std::uint32_t i = 0; i < modules.size(); ++i) {
        print_line(fmt::format("  {}: '{}' at {}, {}", i, module_note(job.notes, i).name,
                               point_text(script::moved_point(modules[i].transform, {})),
                               counted(modules[i].asset.finest().fragments.size(), "piece")));
    }
}

void print_source(const Job& job) {
    const BakeReport& report = job.asset.report();
    print_line(fmt::format("{}: {} in {} ({}), from {} to {}", job.name, counted(report.triangles, "triangle"),
                           counted(report.shells, "shell"), counted(report.sheets, "sheet"),
                           point_text(report.bounds_min), point_text(report.bounds_max)));
    for (const io::PartNote& part : job.notes.parts) {
        const std::string material = job.notes.interior.interiors.empty() ? "" : ", " + part.material;
        print_line(fmt::format("  '{}': {}{}{}", part.name, counted(part.triangles, "triangle"), material,
                               part.skinned ? ", skinned" : ""));
    }
    print_modules(job);
    if (!job.rig()) return;
    print_line(fmt::format("Rig: {}, {}", counted(job.rig()->joints.size(), "joint"),
                           counted(animations_of(job).size(), "animation")));
    for (const io::Animation& animation : animations_of(job)) {
        print_line(fmt::format("  '{}': {:.3g} s", animation.name, io::duration_of(animation)));
    }
}

void print_repairs(const Job& job) {
    const std::vector<std::string> lines = repair_lines(job, true);
    print_line(lines.empty() ? "Repaired: nothing" : "Repaired:");
    for (const std::string& line : lines) {
        print_line("  " + line);
    }
}

std::string_view mesh_verdict(const script::PieceAudit& audit) {
    if (!audit.mesh.closed) return "OPEN";
    return audit.is_inside_out() ? "INWARD" : "closed";
}

std::string_view cell_verdict(const HullAudit& audit) {
    if (!audit.watertight) return "OPEN";
    if (!audit.manifold) return "NOT MANIFOLD";
    return audit.sphere ? "sound" : "NOT A SPHERE";
}

void print_fragments(const Inspection& inspection) {
    constexpr std::string_view row = "{:>8} {:>11} {:>11} {:>11} {:>9}  {:8}  {:12} {:6}  {}";
    const Asset& asset = inspection.job.asset;
    const std::vector<script::Piece>& pieces = inspection.job.pieces;
    print_line("Fragments: " + summary_text(inspection.job));
    print_line(
        fmt::format(row, "id", "volume", "cell volume", "mass", "triangles", "material", "cell", "mesh", "centre"));
    const PartNotes parts(inspection.job.notes);
    const auto figure = [](float number) { return fmt::format("{:.4g}", number); };
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Fragment& fragment = *asset.fragment(pieces[i].id);
        const script::PieceAudit& audit = inspection.audits[i];
        print_line(fmt::format(row, static_cast<std::uint32_t>(fragment.id), figure(fragment.volume),
                               figure(audit.cell.volume), figure(fragment.mass.mass), pieces[i].mesh.indices.size() / 3,
                               material_name(parts.find(fragment)), cell_verdict(audit.cell), mesh_verdict(audit),
                               point_text(fragment.cell_center)));
    }
}

void print_inspection(const Inspection& inspection) {
    print_source(inspection.job);
    print_line("");
    print_repairs(inspection.job);
    print_line("");
    print_fragments(inspection);
    print_line("");
    const std::size_t failed = failed_audits(inspection);
    print_line(failed == 0 ? "Audit: every cell is a watertight, manifold sphere, and every mesh is closed and outward"
                           : "Audit: FAILED for " + counted(failed, "fragment"));
    print_line("Digest: " + digest_text(inspection.job.asset.digest()));
}

}  // namespace

Exit run_inspect(const Request& request) {
    const Result<Inspection> inspection = inspect_model(request);
    if (!inspection) {
        print_failure(inspection.error().message, request.json);
        return Exit::failure;
    }
    print_warnings(inspection->job);
    if (request.json) {
        print_json(inspection_json(*inspection));
    } else {
        print_inspection(*inspection);
    }
    return Exit::success;
}

}  // namespace sunder::app::cli
