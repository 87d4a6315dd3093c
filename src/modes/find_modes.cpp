// `find_modes`, which computes a graph's fracture modes. Each connected component is solved separately, one mode at a
// time: choose starting guesses, run ADMM, polish the result, and exclude it from later searches. The modes of lowest
// energy among all the components are kept.
#include "base/guarded_memory.hpp"
#include "base/profile_scope.hpp"
#include "base/scratch.hpp"
#include "math/portable.hpp"
#include "modes/polish.hpp"
#include "modes/starts.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace sunder {
namespace detail {
namespace {

/// A mode of one connected component, with values for that component's cells only.
struct ComponentMode {
    double energy = 0;
    Index order = 0;
    const Graph* component = nullptr;
    Array<double> values;
    Array<double> drive;
};

/// How strongly an impact on each cell excites the mode u. This is M (M + tau L)^-1 M u: one implicit diffusion step,
/// which spreads the impact to nearby cells. `blur` is the factor of L + M / tau.
Array<double> drive_of(std::span<const double> mode, const Graph& graph, const Factor& blur, double tau,
                       Memory* memory) {
    Array<Quad> blurred(graph.size(), memory);
    for (Index cell = 0; cell < graph.size(); ++cell) {
        blurred[cell][0] = graph.masses[cell] * mode[cell] / tau;
    }
    blur.solve(blurred);
    Array<double> drive = lane_of(blurred, 0, memory);
    for (Index cell = 0; cell < graph.size(); ++cell) {
        drive[cell] *= graph.masses[cell];
    }
    return drive;
}

Array<double> next_mode(const Complement& space, Memory* memory) {
    Array<double> loosest = loosest_cell(space, memory);
    Array<Quad> starts = low_eigenvectors(space, memory);
    set_lane(starts, Quad::count - 1, loosest);
    Array<double> mode = best_mode(space, descend(space, std::move(starts), memory), std::move(loosest), memory);

    // A mode's sign is arbitrary, so make its first nonzero value positive. Values that are only rounding error are set
    // to zero, or a large enough impulse would open cracks there.
    const auto [lowest, highest] = std::minmax_element(mode.begin(), mode.end());
    const double noise = 1e-12 * std::min(-*lowest, *highest);
    const auto is_still = [&](double value) { return std::abs(value) <= noise; };
    const auto first = std::find_if_not(mode.begin(), mode.end(), is_still);
    const double sign = first != mode.end() && *first < 0 ? -1 : 1;
    for (double& value : mode) {
        value = is_still(value) ? 0 : sign * value;
    }
    return mode;
}

class ModeFinder {
public:
    ModeFinder(const GraphModeOptions& options, Progress* progress, const GuardedMemory& guard, Memory* memory)
        : count_(options.count),
          tau_(options.blur),
          progress_(progress),
          guard_(guard),
          memory_(memory),
          found_(memory) {}

    Status find(std::span<const Graph> components) {
        for (const Graph& component : components) {
            work_ += count_in(component) * static_cast<double>(component.size());
        }
        for (const Graph& component : components) {
            if (Status status = find_in(component); !status) return status;
            keep_weakest();
        }
        if (progress_ != nullptr) progress_->done = 1;
        return {};
    }

    std::span<const ComponentMode> modes() const { return found_; }

private:
    Index count_in(const Graph& component) const { return std::min(count_, component.size() - 1); }

    Status find_in(const Graph& component) {
        const std::optional<Elimination> plan = plan_elimination(component, memory_);
        if (!plan) {
            return Error{ErrorCode::limit_exceeded,
                         "the graph is too large and too densely joined for modes; use a coarser frontier"};
        }
        const Factor laplacian(component, *plan, 0, memory_);
        const Factor blur(component, *plan, 1 / tau_, memory_);
        Complement space(component, laplacian, memory_);
        for (Index i = 0; i < count_in(component); ++i) {
            if (progress_ != nullptr) {
                if (progress_->cancel) return Error{ErrorCode::canceled, "the search for modes was cancelled"};
                progress_->done = static_cast<float>(done_ / work_);
            }
            Array<double> mode = next_mode(space, memory_);
            if (guard_.has_refused()) return Error{ErrorCode::out_of_memory, "the memory resource ran dry"};
            space.exclude(mode);
            Array<double> drive = drive_of(mode, component, blur, tau_, memory_);
            const double energy = energy_of(component, mode);
            found_.push_back({energy, next_order_++, &component, std::move(mode), std::move(drive)});
            done_ += component.size();
        }
        return {};
    }

    void keep_weakest() {
        std::sort(found_.begin(), found_.end(), [](const ComponentMode& a, const ComponentMode& b) {
            return std::tie(a.energy, a.order) < std::tie(b.energy, b.order);
        });
        found_.erase(found_.begin() + std::min(count_, count_of(found_)), found_.end());
    }

    Index count_;
    double tau_;
    Progress* progress_;
    const GuardedMemory& guard_;
    Memory* memory_;
    Array<ComponentMode> found_;
    Index next_order_ = 0;
    double work_ = 0;
    double done_ = 0;
};

Mode over_all_cells(const ComponentMode& found, std::size_t cell_count) {
    Mode mode{saturated(found.energy), std::vector<float>(cell_count), std::vector<float>(cell_count)};
    for (Index cell = 0; cell < found.component->size(); ++cell) {
        mode.values[found.component->cells[cell]] = saturated(found.values[cell]);
        mode.drive[found.component->cells[cell]] = saturated(found.drive[cell]);
    }
    return mode;
}

}  // namespace
}  // namespace detail

Result<Modes> find_modes(std::span<const float> masses, std::span<const CellFace> faces,
                         const GraphModeOptions& options, const Services& services) {
    const detail::ProfileScope profiled(services.profiler, "sunder.modes");
    if (options.count < 1 || options.count > max_modes)
        return Error{ErrorCode::invalid_option, "the count of modes must be from 1 to 256"};
    if (!(options.blur > 0 && std::isfinite(options.blur)))
        return Error{ErrorCode::invalid_option, "blur must be a number above 0"};
    if (const Status status = detail::validate_graph(masses, faces); !status) return status.error();

    detail::GuardedMemory guard(services.memory);
    detail::Scratch scratch(&guard);
    const detail::Array<detail::Graph> components = detail::connected_components(masses, faces, &scratch);
    detail::ModeFinder finder(options, services.progress, guard, &scratch);
    if (const Status status = finder.find(components); !status) return status.error();

    Modes modes{detail::count_of(masses), {faces.begin(), faces.end()}, {}};
    for (const detail::ComponentMode& found : finder.modes()) {
        modes.modes.push_back(over_all_cells(found, masses.size()));
    }
    return modes;
}

}  // namespace sunder
