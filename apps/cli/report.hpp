// What every command tells about a bake, in words and in JSON.
#pragma once

#include "common/job.hpp"
#include "common/terminal.hpp"
#include "common/warnings.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::app::cli {

/// The nodes that a game would not draw, with the reason for each.
Json left_out_json(const io::Model& model);

/// The keys that all reports share.
Json job_json(const Job& job);

/// The double with the float's shortest digits, so that JSON shows 0.1 and not 0.10000000149011612.
double json_number(float number);
Json json_point(Vec3 point);

std::string point_text(Vec3 point);

/// "32 pieces, 90 bonds, 1 island, volume 0.718".
std::string summary_text(const Job& job);

/// One line for each kind of repair; with `places`, each is followed by lines that say where.
std::vector<std::string> repair_lines(const Job& job, bool places);

/// A job whose fragments or asset went into a file.
struct Written {
    Job job;
    std::filesystem::path output;
    double write_ms = 0;
};

Json written_json(const Written& written);
void print_written(const Written& written, bool json);

}  // namespace sunder::app::cli
