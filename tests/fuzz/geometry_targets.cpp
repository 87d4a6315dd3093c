// Any triangle soup, and any cuts. Each is refused clearly, or passes the whole audit.
#include "checks/auditor.hpp"
#include "checks/dice.hpp"
#include "fuzz/target.hpp"
#include "math/vec.hpp"

#include <fuzzer/FuzzedDataProvider.h>

#include <array>
#include <bit>
#include <cmath>

namespace sunder::test {
namespace {

/// Turns an input into geometry that is often degenerate: on a grid, a few floats off it, or any bits at all.
class GeometrySource {
public:
    explicit GeometrySource(Input input) : data_(reinterpret_cast<const std::uint8_t*>(input.data()), input.size()) {}

    bool is_spent() { return data_.remaining_bytes() == 0; }
    std::uint32_t below(std::size_t limit) { return data_.ConsumeIntegral<std::uint8_t>() % limit; }
    float share() { return static_cast<float>(below(9)) / 8; }

    float number() {
        const std::uint32_t kind = below(256);
        const float on_grid = static_cast<float>(kind % 9) / 4 - 1;
        if (kind < 160) return on_grid;
        if (kind < 200) return on_grid + std::ldexp(kind % 2 == 0 ? 1.0F : -1.0F, -static_cast<int>(below(30)));
        if (kind < 254) return static_cast<float>(data_.ConsumeIntegral<std::int16_t>()) / 30000;
        return std::bit_cast<float>(data_.ConsumeIntegral<std::uint32_t>());
    }

    Vec3 point() { return {number(), number(), number()}; }

    Shape soup() {
        const std::array starts{Shape{}, Shape{}, box(), octahedron()};
        Shape shape = starts[below(starts.size())];
        for (std::uint32_t count = 1 + below(10); count > 0; --count) {
            shape.positions.push_back(point());
        }
        for (std::uint32_t count = 3 * below(16); count > 0; --count) {
            shape.indices.push_back(below(shape.positions.size()));
        }
        return shape;
    }

    BakeOptions options() {
        BakeOptions options = flat(1 + below(6), below(256));
        options.pattern = below(4) == 3 ? Pattern::voronoi : Pattern::planes;
        options.plane_jitter = share();
        options.sharpness = share();
        options.relief = below(16) == 15 ? share() : 0;
        options.roughness = below(8) == 7 ? share() : 0;
        options.soften = below(16) == 15 ? share() : 0;
        return options;
    }

    Cut cut() {
        switch (below(4)) {
            case 0:
                return Slice{point(), point()};
            case 1:
                return Slice{point(), point(), std::abs(number())};
            case 2:
                return Bore{point(), point(), std::abs(number()) / 2, 3 + below(6),
                            share(), share(), 1 + below(2),           static_cast<Split>(below(3))};
            default:
                return Burst{point(), std::abs(number()), 1 + below(8), point()};
        }
    }

private:
    FuzzedDataProvider data_;
};

void cut_and_audit(Body& body, Auditor& auditor, GeometrySource& source, int most_cuts) {
    Outcome outcome;
    for (int count = 0; count < most_cuts && !source.is_spent() && body.fragment_count() < 60; ++count) {
        const std::vector<Island> islands = islands_of(body);
        if (islands.empty()) return;
        const IslandId island = islands[source.below(islands.size())].id;
        if (const Status status = body.cut(island, source.cut(), outcome); !status) expect_clear(status.error());
        auditor.follow(body, outcome);
    }
}

void bake_soup(Input input) {
    GeometrySource source(input);
    const BakeOptions options = source.options();
    const Shape shape = source.soup();
    std::array parts{shape.part()};
    parts[0].role = static_cast<Role>(source.below(4));
    const Result<Asset> asset = bake(parts, options);
    if (!asset) {
        expect_clear(asset.error());
        return;
    }
    Body body(*asset);
    Auditor auditor(body, parts, options);
    cut_and_audit(body, auditor, source, 1);
}

/// A shape whose faces, edges and corners lie on the source's grid, ready to be cut.
struct Block {
    Block(Shape its_shape, std::uint32_t pieces)
        : shape(std::move(its_shape)),
          asset(bake_shape(shape, flat(pieces))),
          auditor(Body(asset), std::array{shape.part()}, flat(pieces)) {}

    Shape shape;
    Asset asset;
    Auditor auditor;
};

void cut_block(Input input) {
    static const std::array subjects{
        Block(box(), 1), Block(box(), 3), Block(octahedron(), 1), Block(square(), 1),
        Block(blocks({{"###", "#.#", "##."}}).scaled({0.5F, 0.5F, 0.5F}).moved({-0.75F, -0.75F, -0.25F}), 1)};
    GeometrySource source(input);
    const Block& block = subjects[source.below(subjects.size())];
    Body body(block.asset);
    Auditor auditor = block.auditor;
    cut_and_audit(body, auditor, source, 5);
}

std::vector<Bytes> random_seeds() {
    Dice dice(1);
    std::vector<Bytes> seeds(16, Bytes(96));
    for (Bytes& seed : seeds) {
        for (std::byte& byte : seed) {
            byte = static_cast<std::byte>(dice.below(254));
        }
    }
    return seeds;
}

}  // namespace

FuzzTarget soup_target() {
    return {"soup", bake_soup, random_seeds};
}

FuzzTarget cuts_target() {
    return {"cuts", cut_block, random_seeds};
}

}  // namespace sunder::test
