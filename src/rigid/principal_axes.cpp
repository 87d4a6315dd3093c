#include "rigid/principal_axes.hpp"

#include "rigid/arithmetic.hpp"

#include <algorithm>

namespace sunder::rigid {
namespace {

using Square = std::array<std::array<double, 3>, 3>;

constexpr int jacobi_sweeps = 8;
/// The least moment of a needle is lost in the rounding of its tensor, and may come out as 0 or less.
constexpr double least_moment_share = 1e-4;
constexpr double frame_tolerance = 1e-3;

Vec3 with_least_moment(double x, double y, double z) {
    const double least = least_moment_share * std::max({x, y, z});
    return narrow({std::max(x, least), std::max(y, least), std::max(z, least)});
}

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

    principal.moments = with_least_moment(tensor[0][0], tensor[1][1], tensor[2][2]);
    return principal;
}

double gyration_radius(const MassProperties& mass) {
    return std::sqrt((double{mass.inertia[0]} + mass.inertia[4] + mass.inertia[8]) / 2 / mass.mass);
}

bool is_centered(Vec3 point, const MassProperties& mass) {
    return length(widen(point) - widen(mass.center)) <= frame_tolerance * gyration_radius(mass);
}

std::optional<Vec3> moments_in(const Matrix& frame_to_rest, const MassProperties& mass) {
    if (!is_centered(narrow(column(frame_to_rest, 3)), mass)) return std::nullopt;
    const auto element = [&](std::size_t p, std::size_t q) {
        const auto row = [&](std::size_t i) {
            const Vec3 elements{mass.inertia[3 * i], mass.inertia[3 * i + 1], mass.inertia[3 * i + 2]};
            return dot(widen(elements), column(frame_to_rest, q));
        };
        return dot(column(frame_to_rest, p), {row(0), row(1), row(2)});
    };
    const Vec3 moments = with_least_moment(element(0, 0), element(1, 1), element(2, 2));
    const auto is_small = [](double product, double a, double b) {
        return std::abs(product) <= frame_tolerance * std::sqrt(a * b);
    };
    const bool is_diagonal = is_small(element(0, 1), moments.x, moments.y) &&
                             is_small(element(0, 2), moments.x, moments.z) &&
                             is_small(element(1, 2), moments.y, moments.z);
    return is_diagonal ? std::optional(moments) : std::nullopt;
}

}  // namespace sunder::rigid
