#include "common/warnings.hpp"

#include "common/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sunder::app {
namespace {

/// Whether a character's limbs took it over a quarter past the pieces that were asked for.
bool is_split_by_limbs(const Baked& baked) {
    const BakeOptions& options = baked.options;
    if (!baked.pieces_asked) return false;
    if (baked.asset.joint_parents().empty() || options.pattern == Pattern::voronoi || !options.cells.empty())
        return false;
    const auto is_breakable = [&](FragmentId id) { return !baked.asset.fragment(id)->kept; };
    return 4 * std::ranges::count_if(baked.asset.finest().fragments, is_breakable) >
           5 * std::int64_t{options.pieces} + 3;
}

}  // namespace

Wording wording_of(Shortfall shortfall) {
    switch (shortfall) {
        case Shortfall::none:
            break;
        case Shortfall::min_fraction:
            return {"min_fraction", "--min-fraction stopped the cuts; lower it for more"};
        case Shortfall::max_depth:
            return {"max_depth", "--max-depth stopped the cuts; raise it for more"};
        case Shortfall::kept:
            return {"kept", "all that is left is kept whole by --keep"};
        case Shortfall::missed:
            return {"missed", "the other cuts missed the model; try another --seed"};
    }
    return {};
}

std::vector<std::string> warnings_of(const Baked& baked) {
    std::vector<std::string> warnings = baked.notes.model.warnings;
    const std::size_t pieces = baked.asset.finest().fragments.size();
    const auto warn_of_count = [&](std::string_view why) {
        const std::string asked =
            baked.pieces_asked ? fmt::format(" of the {}", *baked.pieces_asked) : ", fewer than were";
        warnings.push_back(fmt::format("{}{} asked for: {}", counted(pieces, "piece"), asked, why));
    };
    const Shortfall shortfall = baked.asset.report().shortfall;
    if (!is_stored(baked.name)) {
        // A script's assembly has the warnings of its modules.
        if (shortfall != Shortfall::none && baked.notes.modules.empty()) warn_of_count(wording_of(shortfall).text);
        if (is_split_by_limbs(baked)) {
            warnings.push_back(fmt::format("{} for the {} asked for, as no fragment holds loose shells of two limbs",
                                           counted(pieces, "piece"), *baked.pieces_asked));
        }
    } else if (pieces < baked.pieces_asked.value_or(0)) {
        warn_of_count("it was baked with no more");
    }
    return warnings;
}

void print_warnings(const Baked& baked) {
    for (const std::string& warning : warnings_of(baked)) {
        print_diagnostic(fmt::format("{}: warning: {}", baked.name, warning));
    }
}

}  // namespace sunder::app
