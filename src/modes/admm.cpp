// ADMM splits the problem in two. Let z be each face's jump times sqrt(area), so that the energy E is the sum of
// abs(z). Each step solves a linear system for the u whose jumps best match the current z, and then soft-thresholds z
// toward zero.
//
// Unit length is not a convex constraint. So each round replaces it with the linear constraint c' M u = 1, where M is
// the diagonal matrix of masses and c is the normalised result of the round before.
#include "modes/admm.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace sunder::detail {
namespace {

constexpr int round_count = 8;
constexpr int steps_per_round = 60;
/// The soft threshold, as a fraction of the typical z of the round's starting guess.
constexpr double threshold_fraction = 0.25;

Quad clamp_magnitude(const Quad& value, const Quad& limit) {
    return each_register(value, limit, [](Quad::Register x, Quad::Register high) {
        const Quad::Register low = -high;
        const Quad::Register raised = low > x ? low : x;
        return high < raised ? high : raised;
    });
}

class AdmmSolver {
public:
    AdmmSolver(const Complement& space, Array<Quad> starts, Memory* memory)
        : space_(space),
          graph_(space.graph()),
          sqrt_areas_(memory),
          values_(std::move(starts)),
          jumps_(memory),
          duals_(graph_.faces.size(), memory),
          normal_(graph_.size(), memory),
          correction_(graph_.size(), memory),
          forces_(graph_.size(), memory) {
        for (const GraphFace& face : graph_.faces) {
            sqrt_areas_.push_back(std::sqrt(face.area));
            jumps_.push_back((values_[face.a] - values_[face.b]) * sqrt_areas_.back());
        }
    }

    Descent descend() {
        for (int round = 0; round < round_count; ++round) {
            start_round();
            for (int step = 0; step < steps_per_round; ++step) {
                solve_for_values();
                shrink_jumps();
            }
        }
        return {std::move(values_), std::move(jumps_)};
    }

private:
    Quad product_with_normal(std::span<const Quad> values) const {
        Quad sum;
        for (Index cell = 0; cell < graph_.size(); ++cell) {
            sum += normal_[cell] * values[cell];
        }
        return sum;
    }

    void start_round() {
        for (Index cell = 0; cell < graph_.size(); ++cell) {
            normal_[cell] = values_[cell] * graph_.masses[cell];
        }
        const auto inverse_root = [](double squared, double /*unused*/) {
            return squared > 0 ? 1 / std::sqrt(squared) : 0;
        };
        const Quad scale = each_lane(product_with_normal(values_), {}, inverse_root);
        for (Index cell = 0; cell < graph_.size(); ++cell) {
            correction_[cell] = normal_[cell] = normal_[cell] * scale;
        }
        space_.solve(correction_);
        const Quad effect = product_with_normal(correction_);
        for (Quad& value : correction_) {
            value = value / effect;
        }

        Quad squares;
        Quad abs_sum;
        for (std::size_t face = 0; face < jumps_.size(); ++face) {
            const Quad jump =
                (values_[graph_.faces[face].a] - values_[graph_.faces[face].b]) * scale * sqrt_areas_[face];
            squares += jump * jump;
            abs_sum += each_lane(jump, {}, [](double x, double /*unused*/) { return std::abs(x); });
        }
        const Quad threshold = squares / abs_sum * threshold_fraction;
        const Quad rescale = threshold / threshold_;
        threshold_ = threshold;
        // The ADMM penalty rho is omega over the threshold. The strain term scales each solve by rho / (rho + strain).
        solve_scale_ = Quad::all(omega) / (Quad::all(omega) + threshold_ * strain);
        std::fill(forces_.begin(), forces_.end(), Quad{});
        for (std::size_t face = 0; face < jumps_.size(); ++face) {
            jumps_[face] = jumps_[face] * scale;
            duals_[face] = duals_[face] * rescale;
            add_force(face);
        }
    }

    /// Adds a face's term to the right-hand side of the next solve.
    void add_force(std::size_t face) {
        const Quad force = (jumps_[face] - duals_[face]) * sqrt_areas_[face];
        forces_[graph_.faces[face].a] += force;
        forces_[graph_.faces[face].b] -= force;
    }

    void solve_for_values() {
        space_.solve(forces_);
        const Quad constraint_residual = Quad::all(1) - product_with_normal(forces_) * solve_scale_;
        for (Index cell = 0; cell < graph_.size(); ++cell) {
            values_[cell] = forces_[cell] * solve_scale_ + correction_[cell] * constraint_residual;
            forces_[cell] = {};
        }
    }

    void shrink_jumps() {
        const Quad threshold = threshold_;
        for (std::size_t face = 0; face < jumps_.size(); ++face) {
            const Quad jump = (values_[graph_.faces[face].a] - values_[graph_.faces[face].b]) * sqrt_areas_[face];
            const Quad unshrunk = jump + duals_[face];
            duals_[face] = clamp_magnitude(unshrunk, threshold);
            jumps_[face] = unshrunk - duals_[face];
            add_force(face);
        }
    }

    const Complement& space_;
    const Graph& graph_;
    Array<double> sqrt_areas_;  ///< The square root of each face's area.
    Array<Quad> values_;
    Array<Quad> jumps_;
    Array<Quad> duals_;  ///< ADMM's scaled dual variables, one for each face.

    // These are set anew in each round.
    Array<Quad> normal_;      ///< M c, the normal of the linear constraint.
    Array<Quad> correction_;  ///< The cheapest change in u that raises c' M u by 1.
    Array<Quad> forces_;
    Quad threshold_;
    Quad solve_scale_;
};

}  // namespace

Descent descend(const Complement& space, Array<Quad> starts, Memory* memory) {
    assert(starts.size() == space.graph().size());
    return AdmmSolver(space, std::move(starts), memory).descend();
}

}  // namespace sunder::detail
