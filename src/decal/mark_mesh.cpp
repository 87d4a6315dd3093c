#include "decal/mark_mesh.hpp"

#include "math/portable.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

namespace sunder::detail {
namespace {

/// Before it is simplified, a sector may have this many triangles more than a whole slot holds.
constexpr std::size_t spare_sector_triangles = 208;

double darkness_at(Vec3d point, std::size_t sector) {
    return 1 - dot(point, rim_corners[sector] + rim_corners[sector + 1]) / 1.5;
}

}  // namespace

std::size_t sector_of(Vec3d point) {
    std::size_t lightest = 0;
    for (std::size_t sector = 1; sector < fan_triangles; ++sector) {
        if (darkness_at(point, sector) < darkness_at(point, lightest)) lightest = sector;
    }
    return lightest;
}

MarkMesh::MarkMesh(std::size_t max_triangles, Memory* memory) : max_triangles_(max_triangles), sectors_(memory) {
    sectors_.reserve(fan_triangles);
    while (sectors_.size() < fan_triangles) {
        sectors_.emplace_back(max_triangles + spare_sector_triangles, memory);
    }
}

void MarkMesh::clear() {
    std::ranges::for_each(sectors_, &SectorMesh::clear);
}

bool MarkMesh::has_overflowed() const {
    return std::ranges::any_of(sectors_, &SectorMesh::has_overflowed);
}

std::size_t MarkMesh::excess() const {
    std::size_t count = 0;
    for (const SectorMesh& sector : sectors_) {
        count += sector.size();
    }
    return count - std::min(count, max_triangles_);
}

void MarkMesh::fit(double max_height) {
    constexpr double rounding = 2e-5;
    // A thousandth of the mark. That cuts a corner off a hole of many sides, and covers no hole that can be seen.
    constexpr double max_overhang = 0.0026;
    if (excess() == 0) return;
    for (SectorMesh& sector : sectors_) {
        sector.fix_t_junctions();
        while (sector.collapse({rounding, rounding, rounding}, sector.size()) > 0) {
        }
    }
    for (const double area : {rounding, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1}) {
        for (SectorMesh& sector : sectors_) {
            while (sector.collapse({area, max_overhang, max_height}, excess()) > 0) {
            }
        }
    }
    while (excess() > 0) {
        drop_faintest();
    }
}

void MarkMesh::drop_faintest() {
    std::size_t its_sector = 0;
    std::size_t faintest = 0;
    double min_shade = std::numeric_limits<double>::max();
    for (std::size_t sector = 0; sector < fan_triangles; ++sector) {
        for (std::size_t i = 0; i < sectors_[sector].size(); ++i) {
            const auto [a, b, c] = sectors_[sector].corners(i);
            const double shade = projected_area(a, b, c) * darkness_at((a + b + c) / 3.0, sector);
            if (shade >= min_shade) continue;
            min_shade = shade;
            its_sector = sector;
            faintest = i;
        }
    }
    sectors_[its_sector].remove(faintest);
}

double MarkMesh::area() const {
    double area = 0;
    for (const SectorMesh& sector : sectors_) {
        for (std::size_t i = 0; i < sector.size(); ++i) {
            const auto [a, b, c] = sector.corners(i);
            area += projected_area(a, b, c);
        }
    }
    return area;
}

std::size_t MarkMesh::write(std::span<MarkCorner> out) const {
    assert(excess() == 0 && out.size() >= 3 * max_triangles_);
    std::size_t count = 0;
    for (std::size_t sector = 0; sector < fan_triangles; ++sector) {
        for (std::size_t i = 0; i < sectors_[sector].size(); ++i) {
            for (const Vec3d point : sectors_[sector].corners(i)) {
                const double darkness = darkness_at(point, sector);
                out[count++] = {narrow(point), darkness < 1e-6 ? 0 : std::min(saturated(darkness), 1.0F)};
            }
        }
    }
    return count;
}

}  // namespace sunder::detail
