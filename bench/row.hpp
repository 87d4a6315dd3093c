// One line of the table: a figure of ours, its baseline, and the targets for their ratio.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace sunder::bench {

/// Thrown by a row whose input is not on this machine. Any other exception refuses the row's figure.
class Skipped : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Figures {
    double ours = 0;
    double baseline = 0;
};

enum class Ratio : std::uint8_t {
    speedup,  ///< The baseline over ours: at least the target.
    cost,     ///< Ours over the baseline: at most the target.
};

struct Row {
    std::string name;  ///< What a filter matches.
    std::string work{};
    std::string baseline{};
    std::string unit{};
    Ratio ratio = Ratio::speedup;
    double must = 0;
    double aim = 0;
    std::function<Figures()> measure{};
    /// In place of `measure`, for work that has figures of its own and no target.
    std::function<std::string()> describe{};
    bool must_be_named = false;  ///< It is long, so it runs only for a filter that is its whole name.
};

std::vector<Row> bake_rows();
std::vector<Row> damage_rows();
std::vector<Row> shot_rows();
std::vector<Row> pose_rows();
std::vector<Row> mode_rows();
std::vector<Row> stress_rows();
std::vector<Row> town_rows();
std::vector<Row> blood_rows();
std::vector<Row> fit_rows();
std::vector<Row> kernel_rows();
std::vector<Row> growth_rows();

}  // namespace sunder::bench
