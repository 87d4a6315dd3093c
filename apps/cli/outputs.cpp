#include "cli/outputs.hpp"

#include "script/assembly_plan.hpp"
#include "script/script.hpp"

#include <fmt/format.h>

#include <cctype>
#include <string>
#include <system_error>

namespace sunder::app::cli {
namespace {

namespace fs = std::filesystem;

std::string lower_case(std::string text) {
    for (char& letter : text) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return text;
}

bool names_folder(const fs::path& path) {
    std::error_code ignored;
    return !path.has_filename() || fs::is_directory(path, ignored);
}

bool names_model(const fs::path& path) {
    const std::set<std::string> extensions = {".glb", ".gltf", ".fbx", ".obj", ".stl", ".ply", ".sunder"};
    return extensions.contains(lower_case(path.extension().string()));
}

std::string stem_of(const std::string& model) {
    return fs::path(script::builtin_name(model).value_or(model)).stem().string();
}

/// Empty if there is no such file.
fs::path real_path(const fs::path& path) {
    std::error_code ignored;
    return fs::canonical(path, ignored);
}

}  // namespace

bool writes_folder(const Request& request) {
    return request.models.size() > 1 || names_folder(request.output);
}

Status check_output_name(const fs::path& output, Format format) {
    if (output.empty()) return Error{ErrorCode::invalid_option, "--output takes a path, not ''"};

    const std::string_view extension = format == Format::glb ? ".glb" : ".sunder";
    if (!names_model(output) || lower_case(output.extension().string()) == extension) return {};
    const std::string_view content = format == Format::glb ? "a GLB" : "an asset";
    return Error{ErrorCode::invalid_option,
                 fmt::format("{}: the output is {}; name it {}", output.string(), content, extension)};
}

Status check_shatter_output(const Request& request) {
    if (!request.output.empty() && names_folder(request.output)) return {};
    if (request.models.size() > 1 && names_model(request.output)) {
        return Error{ErrorCode::invalid_option, request.output.string() + ": several models need a folder to go into"};
    }
    return check_output_name(request.output, Format::glb);
}

std::vector<fs::path> output_paths(const Request& request) {
    if (!writes_folder(request)) return {request.output};

    // Names are compared in lower case, as some file systems do. A number never takes another model's own stem.
    std::set<std::string> stems;
    for (const std::string& model : request.models) {
        stems.insert(lower_case(stem_of(model)));
    }
    std::set<std::string> taken;
    std::vector<fs::path> paths;
    for (const std::string& model : request.models) {
        const std::string stem = stem_of(model);
        std::string name = stem;
        for (int number = 2; taken.contains(lower_case(name)); ++number) {
            const std::string numbered = fmt::format("{}-{}", stem, number);
            if (!stems.contains(lower_case(numbered))) name = numbered;
        }
        taken.insert(lower_case(name));
        paths.push_back(request.output / (name + ".glb"));
    }
    return paths;
}

OutputGuard::OutputGuard(const std::vector<std::string>& models, const script::BakeRequest& bake,
                         const fs::path& played)
    : inputs_{real_path(played), real_path(bake.cells)} {
    for (const std::string& model : models) {
        inputs_.insert(real_path(model));
        // A pipe can be read only once, and an assembly that has no plan fails when it is baked.
        std::error_code ignored;
        const bool can_plan = bake.assembly || (script::is_json(model) && fs::is_regular_file(model, ignored));
        if (!can_plan) continue;
        const Result<script::AssemblyPlan> plan = script::plan_assembly(model, bake);
        if (!plan) continue;
        for (const std::string& nested : plan->scripts) {
            inputs_.insert(real_path(nested));
        }
        for (const script::PlannedModule& module : plan->modules) {
            inputs_.insert({real_path(module.model), real_path(module.bake.cells)});
        }
    }
}

Status OutputGuard::check(const fs::path& output) const {
    std::error_code ignored;
    if (!fs::exists(output, ignored)) return {};
    if (!fs::is_regular_file(output, ignored)) {
        return Error{ErrorCode::file_access, output.string() + ": it is not a plain file; choose another output"};
    }
    if (inputs_.contains(real_path(output))) {
        return Error{ErrorCode::file_access, output.string() + ": it is also an input; choose another output"};
    }
    return {};
}

}  // namespace sunder::app::cli
