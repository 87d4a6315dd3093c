#include "bench/workloads.hpp"

#include "script/digest.hpp"
#include "script/shapes.hpp"
#include "script/stopwatch.hpp"

#include <sunder/io/model.hpp>

#include <cmath>
#include <memory>
#include <numbers>

namespace sunder::bench {
namespace {

/// Both angles are in turns.
Vec3 ring_point(double along, double around) {
    const double u = 2 * std::numbers::pi * along;
    const double v = 2 * std::numbers::pi * around;
    const double thickness = 0.4 + 0.08 * std::sin(5 * u) * std::cos(3 * v);
    const double radius = 1 + thickness * std::cos(v);
    return {static_cast<float>(radius * std::cos(u)), static_cast<float>(thickness * std::sin(v)),
            static_cast<float>(-radius * std::sin(u))};
}

/// Covers the drawn meshes as well as the asset.
std::uint64_t digest_of(const script::Shattered& shattered) {
    script::Digest digest;
    digest.add(shattered.asset.digest());
    for (const script::Piece& piece : shattered.pieces) {
        digest.add(piece.mesh.key);
    }
    return digest.value();
}

}  // namespace

std::filesystem::path shared_file(const std::string& name) {
    std::filesystem::path path = std::filesystem::path(SUNDER_SOURCE_DIR) / ".." / "shared" / name;
    if (!std::filesystem::exists(path)) throw Skipped("there is no ../shared/" + name);
    return path;
}

script::Subject shared_subject(const std::string& name, std::uint32_t pieces) {
    const io::Model model = value_of(io::read_model(shared_file("models/" + name)));
    return {.parts = model.parts, .options = {.pieces = pieces}, .buffers = model.data};
}

script::Subject builtin(std::string_view name, std::uint32_t pieces) {
    script::Subject subject = value_of(script::builtin_subject(name));
    subject.options.pieces = pieces;
    return subject;
}

script::Subject ring_subject(std::uint32_t triangles) {
    const auto columns = static_cast<std::uint32_t>(std::lround(std::sqrt(triangles)));
    const std::uint32_t rows = triangles / (2 * columns);
    const auto vertex = [=](std::uint32_t column, std::uint32_t row) { return column % columns * rows + row % rows; };

    const auto shape = std::make_shared<script::Shape>();
    for (std::uint32_t column = 0; column < columns; ++column) {
        for (std::uint32_t row = 0; row < rows; ++row) {
            shape->positions.push_back(
                ring_point(static_cast<double>(column) / columns, static_cast<double>(row) / rows));
            const std::uint32_t near = vertex(column, row);
            const std::uint32_t far = vertex(column + 1, row + 1);
            shape->indices.insert(shape->indices.end(), {near, vertex(column + 1, row), far});
            shape->indices.insert(shape->indices.end(), {near, far, vertex(column, row + 1)});
        }
    }
    return {.parts = {Part{.positions = shape->positions, .indices = shape->indices}}, .buffers = shape};
}

void check_pieces(const script::Subject& subject, const script::Shattered& shattered) {
    if (shattered.pieces.size() < subject.options.pieces) {
        throw std::runtime_error("the bake stopped at " + std::to_string(shattered.pieces.size()) + " pieces");
    }
    for (const script::PieceAudit& audit : value_of(script::audit_pieces(shattered))) {
        if (!audit.passes()) throw std::runtime_error("a fragment fails the audit");
    }
}

Work bake_work(script::Subject subject, Services services) {
    // One audit serves every repeat, since the others must give the same digest.
    return [subject = std::move(subject), services = std::move(services), audited = false]() mutable {
        const script::Stopwatch stopwatch;
        const script::Shattered shattered = value_of(script::shatter(subject, services));
        const double milliseconds = stopwatch.milliseconds();
        if (!audited) check_pieces(subject, shattered);
        audited = true;
        return Sample{milliseconds, digest_of(shattered)};
    };
}

}  // namespace sunder::bench
