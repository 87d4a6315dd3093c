#include "rigid/principal_axes.hpp"

#include "rigid/arithmetic.hpp"

#include <algorithm>

namespace sunder::rigid {
namespace {

using Square = std::array<std::array<double, 3>, 3>;

constexpr int jacobi_sweeps = 8;
/// The least moment of a needle is lost in the rounding of its tensor, and may come out as 0 or less.
constexpr double least_moment_share = 1e-4;

void turn_pair(double& a, double& b, double cosine, double sine) {
    const double turned = cosine * a - sine * b;
    b = sine * a + cosine * b;
    a = turned;
}

/// One Jacobi rotation, which clears the tensor's element (p, q). The axes are columns.
void clear_element(Square& tensor, Square& axes, std::size_t p, std::size_t q) {
    if (std::abs(tensor[p][q]) <= 1e-12 * (std::abs(tensor[p][p]) + std::abs(tensor[q][q]))) return;
    const double ratio = (tensor[q][q] - tensor[p][p]) / (2 * tensor[p][q]);
    const double tangent = (ratio < 0 ? -1 : 1) / (std::abs(ratio) + std::sqrt(ratio * ratio + 1));
    const double cosine = 1 / std::sqrt(tangent * tangent + 1);
    const double sine = tangent * cosine;
    for (std::size_t i = 0; i < 3; ++i) {
        turn_pair(tensor[i][p], tensor[i][q], cosine, sine);
        turn_pair(axes[i][p], axes[i][q], cosine, sine);
    }
    for (std::size_t i = 0; i < 3; ++i) {
        turn_pair(tensor[p][i], tensor[q][i], cosine, sine);
    }
}

}  // namespace

PrincipalAxes principal_axes(const MassProperties& mass) {
    Square tensor{};
    for (std::size_t i = 0; i < mass.inertia.size(); ++i) {
        tensor[i / 3][i % 3] = mass.inertia[i];
    }
    Square axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int sweep = 0; sweep < jacobi_sweeps; ++sweep) {
        clear_element(tensor, axes, 0, 1);
        clear_element(tensor, axes, 0, 2);
        clear_element(tensor, axes, 1, 2);
    }

    PrincipalAxes principal;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t row = 0; row < 3; ++row) {
            principal.to_rest[4 * axis + row] = static_cast<float>(axes[row][axis]);
        }
    }
    principal.to_rest[12] = mass.center.x;
    principal.to_rest[13] = mass.center.y;
    principal.to_rest[14] = mass.center.z;

    const double least = least_moment_share * std::max({tensor[0][0], tensor[1][1], tensor[2][2]});
    principal.moments =
        narrow({std::max(tensor[0][0], least), std::max(tensor[1][1], least), std::max(tensor[2][2], least)});
    return principal;
}

}  // namespace sunder::rigid
