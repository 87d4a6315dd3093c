#include "bench/baselines.hpp"

#include "script/shapes.hpp"
#include "script/stopwatch.hpp"
#include "tools/shell.hpp"

#include <fmt/format.h>
#include <voro++/voro++.hh>

#include <bit>
#include <cmath>
#include <random>

namespace sunder::bench {
namespace {

/// The mesh as tools/manifold_cuts.js reads it.
std::string mesh_json(std::span<const Part> parts) {
    std::vector<float> positions;
    std::vector<std::size_t> indices;
    for (const Part& part : parts) {
        const Cell mesh = Cell::from_mesh(part.positions, part.indices, part.transform);
        for (const std::uint32_t index : mesh.indices) {
            indices.push_back(positions.size() / 3 + index);
        }
        for (const Vec3 point : mesh.points) {
            positions.insert(positions.end(), {point.x, point.y, point.z});
        }
    }
    return fmt::format(R"({{"positions": [{}], "indices": [{}]}})", fmt::join(positions, ","), fmt::join(indices, ","));
}

std::string bore_json(const Bore& bore, float flare) {
    const auto as_json = [](Vec3 v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); };
    return fmt::format(R"({{"from": {}, "to": {}, "radius": {}, "sides": {}, "flare": {}}})", as_json(bore.from),
                       as_json(bore.to), bore.radius, bore.sides, flare);
}

double time_manifold_job(std::span<const Part> parts, const std::string& job, int repeats) {
    const std::filesystem::path folder = std::filesystem::path(SUNDER_SOURCE_DIR) / "tools";
    if (!std::filesystem::exists(folder / "node_modules" / "manifold-3d")) {
        throw Skipped("manifold-3d is not installed; ./run bench installs it");
    }
    const tools::ScratchFolder scratch;
    std::ofstream(scratch / "mesh.json") << mesh_json(parts);
    std::ofstream(scratch / "job.json") << job;
    const tools::Finished cuts = tools::run_program(
        {"node", folder / "manifold_cuts.js", scratch / "mesh.json", scratch / "job.json", std::to_string(repeats)});
    if (cuts.status != 0) throw std::runtime_error("manifold-3d failed: " + cuts.err);
    return std::stod(cuts.out);
}

/// The volume of all the cells.
double voronoi_cells(const std::vector<Vec3>& sites) {
    // voro++ is quickest with about five sites to a block of its grid.
    const int blocks = static_cast<int>(std::lround(std::cbrt(static_cast<double>(sites.size()) / 5)));
    voro::container cube(0, 1, 0, 1, 0, 1, blocks, blocks, blocks, false, false, false, 8);
    int id = 0;
    for (const Vec3 site : sites) {
        cube.put(id++, site.x, site.y, site.z);
    }
    return cube.sum_cell_volumes();
}

}  // namespace

double manifold_time(const script::Subject& subject, int levels, int repeats) {
    return time_manifold_job(subject.parts, fmt::format(R"({{"levels": {}}})", levels), repeats);
}

double manifold_bore_time(const script::Subject& subject, const Bore& bore, int repeats) {
    return time_manifold_job(subject.parts, fmt::format(R"({{"bore": {}}})", bore_json(bore, 0)), repeats);
}

double manifold_late_bore_time(Vec3 wall_size, std::span<const Bore> bores, int repeats) {
    const Vec3 half{wall_size.x / 2, wall_size.y / 2, wall_size.z / 2};
    const script::Shape box = script::box_shape({0, half.y, 0}, half);
    const Part part{.positions = box.positions, .indices = box.indices};
    std::vector<std::string> prisms;
    for (const Bore& bore : bores) {
        prisms.push_back(bore_json(bore, bore.flare));
    }
    return time_manifold_job({&part, 1}, fmt::format(R"({{"holes": [{}]}})", fmt::join(prisms, ",")), repeats);
}

Work voro_work(int sites) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> anywhere(0.01F, 0.99F);
    std::vector<Vec3> points(sites);
    for (Vec3& point : points) {
        point = {anywhere(random), anywhere(random), anywhere(random)};
    }
    return [points] {
        const script::Stopwatch stopwatch;
        const double volume = voronoi_cells(points);
        const double milliseconds = stopwatch.milliseconds();
        if (std::abs(volume - 1) > 1e-6) throw std::runtime_error("voro++'s cells do not fill the cube");
        return Sample{milliseconds, std::bit_cast<std::uint64_t>(volume)};
    };
}

}  // namespace sunder::bench
