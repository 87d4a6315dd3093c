// Measures each row beside its baseline, and prints the table.
#include "bench/row.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>

namespace sunder::bench {
namespace {

constexpr std::string_view line_format = "{:18} {:26} {:>10}  {:22} {:>10}  {:>7} {:>7} {:>7}  {}\n";

std::vector<Row> all_rows() {
    std::vector<Row> rows;
    for (const auto make_rows : {bake_rows, damage_rows, shot_rows, pose_rows, mode_rows, stress_rows, town_rows,
                                 blood_rows, fit_rows, kernel_rows, growth_rows}) {
        for (const Row& row : make_rows()) {
            rows.push_back(row);
        }
    }
    return rows;
}

std::vector<Row> rows_matching(const std::vector<std::string>& filters) {
    std::vector<Row> rows = all_rows();
    std::erase_if(rows, [&](const Row& row) {
        const auto matches = [&](const std::string& text) {
            return row.must_be_named ? row.name == text : row.name.find(text) != std::string::npos;
        };
        return filters.empty() ? row.must_be_named : std::none_of(filters.begin(), filters.end(), matches);
    });
    return rows;
}

void print_figures(const Row& row, Figures figures) {
    const bool speedup = row.ratio == Ratio::speedup;
    const double ratio = speedup ? figures.baseline / figures.ours : figures.ours / figures.baseline;
    const auto meets = [=](double target) { return speedup ? ratio >= target : ratio <= target; };
    const auto amount = [&row](double value) { return fmt::format("{:.4g} {:2}", value, row.unit); };
    const auto bound = [=](double target) { return fmt::format("{} {}", speedup ? ">=" : "<=", target); };

    std::string_view verdict = "MISSES";
    if (meets(row.must)) verdict = "holds";
    if (meets(row.aim)) verdict = "meets the aim";
    fmt::print(line_format, row.name, row.work, amount(figures.ours), row.baseline, amount(figures.baseline),
               fmt::format("{:.3f}", ratio), bound(row.must), bound(row.aim), verdict);
}

/// False if the row's figure was refused.
bool run_row(const Row& row) {
    try {
        if (row.describe) {
            fmt::print("{:18} {}\n", row.name, row.describe());
        } else {
            print_figures(row, row.measure());
        }
    } catch (const Skipped& reason) {
        fmt::print("{:18} skipped: {}\n", row.name, reason.what());
    } catch (const std::exception& fault) {
        fmt::print("{:18} REFUSED: {}\n", row.name, fault.what());
        return false;
    }
    return true;
}

int run(int argc, char** argv) {
    std::vector<std::string> filters;
    CLI::App app("Measures Sunder beside its baselines. It fails only when a result is wrong.", "sunder-bench");
    app.add_option("FILTER", filters, "Run only the rows whose names hold one of these texts");
    app.footer("Example: sunder-bench spot fit/");
    CLI11_PARSE(app, argc, argv);

    const std::vector<Row> rows = rows_matching(filters);
    if (rows.empty()) {
        std::vector<std::string> names;
        for (const Row& row : all_rows()) {
            names.push_back(row.name);
        }
        fmt::print(stderr, "sunder-bench: no row matches; there are {}\n", fmt::join(names, ", "));
        return 2;
    }

    fmt::print(line_format, "row", "work", "Sunder   ", "baseline", "", "ratio", "must", "aim", "verdict");
    bool all_sound = true;
    for (const Row& row : rows) {
        std::fflush(stdout);
        all_sound = run_row(row) && all_sound;
    }
    return all_sound ? 0 : 1;
}

}  // namespace
}  // namespace sunder::bench

int main(int argc, char** argv) {
    try {
        return sunder::bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "sunder-bench: %s\n", error.what());
        return 1;
    }
}
