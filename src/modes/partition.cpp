// The public functions that apply an impact to a plain graph's modes: `respond`, `partition` and `least_impulse`.
#include "math/portable.hpp"
#include "modes/faults.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace sunder {
namespace {

using detail::Array;
using detail::Fault;
using detail::Index;

Status validate(const Modes& modes, std::uint32_t cell, float impulse) {
    const auto fits = [&](const Mode& mode) {
        return mode.values.size() == modes.cell_count && mode.drive.size() == modes.cell_count;
    };
    const auto joins_cells = [&](const CellFace& face) { return std::max(face.a, face.b) < modes.cell_count; };
    if (!std::all_of(modes.modes.begin(), modes.modes.end(), fits) ||
        !std::all_of(modes.faces.begin(), modes.faces.end(), joins_cells)) {
        return Error{ErrorCode::invalid_input, "the modes' lists do not agree with their count of cells"};
    }
    if (cell >= modes.cell_count) {
        return Error{ErrorCode::unknown_id, "there is no cell " + std::to_string(cell) + " among the " +
                                                std::to_string(modes.cell_count) + ", which count from 0"};
    }
    if (impulse >= 0 && std::isfinite(impulse)) return {};
    return Error{ErrorCode::invalid_input, "an impulse must be a number, 0 or more"};
}

Array<Fault> faults_of(const Modes& modes, Index cell, detail::Memory* memory) {
    const Array<double> response = detail::unit_response(modes, cell, memory);
    Array<Fault> faults(memory);
    faults.reserve(modes.faces.size());
    for (const CellFace& face : modes.faces) {
        faults.push_back({face.a, face.b, std::abs(response[face.a] - response[face.b])});
    }
    return faults;
}

}  // namespace

Status respond(const Modes& modes, std::uint32_t cell, float impulse, std::vector<float>& out) {
    if (Status status = validate(modes, cell, impulse); !status) return status;
    out.clear();
    for (const double response : detail::unit_response(modes, cell, std::pmr::get_default_resource())) {
        out.push_back(detail::saturated(response * impulse));
    }
    return {};
}

Status partition(const Modes& modes, std::uint32_t cell, float impulse, Partition& out) {
    if (Status status = validate(modes, cell, impulse); !status) return status;
    detail::Memory* memory = std::pmr::get_default_resource();
    Array<Index> group_of(memory);
    out.groups.resize(find_groups(faults_of(modes, cell, memory), modes.cell_count, impulse, group_of, memory));
    out.group_of.assign(group_of.begin(), group_of.end());

    for (std::vector<std::uint32_t>& group : out.groups) {
        group.clear();
    }
    for (Index member = 0; member < modes.cell_count; ++member) {
        out.groups[group_of[member]].push_back(member);
    }
    out.broken.clear();
    for (Index face = 0; face < modes.faces.size(); ++face) {
        if (group_of[modes.faces[face].a] != group_of[modes.faces[face].b]) out.broken.push_back(face);
    }
    return {};
}

Result<float> least_impulse(const Modes& modes, std::uint32_t cell, std::uint32_t pieces) {
    if (const Status status = validate(modes, cell, 0); !status) return status.error();
    detail::Memory* memory = std::pmr::get_default_resource();
    const Array<Fault> faults = faults_of(modes, cell, memory);
    const Index max_pieces = max_groups(faults, modes.cell_count, memory);
    if (pieces <= max_pieces) return min_impulse_for(faults, modes.cell_count, pieces, memory);
    return Error{ErrorCode::invalid_option, "no impulse on cell " + std::to_string(cell) + " leaves " +
                                                std::to_string(pieces) + " pieces: these modes give at most " +
                                                std::to_string(max_pieces)};
}

}  // namespace sunder
