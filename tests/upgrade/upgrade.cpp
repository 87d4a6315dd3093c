// A game before and after an upgrade. `save FOLDER` shoots at two bodies and saves them. `load FOLDER` runs on a core
// with other tolerances, bakes with another seed, and must still find the same bodies in the saves.
#include <sunder/sunder.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>

namespace sunder::test {
namespace {

constexpr std::array<std::uint32_t, 2> frontiers{finest_frontier, 7};

void require(bool holds, const std::string& fault) {
    if (!holds) throw std::runtime_error(fault);
}

void require(const auto& answer) {
    require(static_cast<bool>(answer), answer.error().message);
}

/// Two octahedra that overlap, so that there are contacts as well as shared surfaces.
Asset bake_crystals(std::uint32_t seed) {
    const std::array<Vec3, 6> corners{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    const std::array<std::uint32_t, 24> indices{0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    std::array<Part, 2> parts;
    parts.fill({.positions = corners, .indices = indices});
    parts[1].transform[12] = 1.5F;
    const Result<Asset> asset = bake(parts, {.pieces = 24, .seed = seed, .anchors = {{{-2, -2, -2}, {4, -0.8F, 2}}}});
    require(asset);
    return *asset;
}

void shoot_at(Body& body, float height) {
    Outcome outcome;
    for (const float x : {-0.3F, 0.1F, 0.75F, 1.4F}) {
        require(body.cut(body.standing(), Bore{{x, height, 2}, {x + 0.1F, height, -2}, 0.04F}, outcome));
    }
    require(body.cut(body.standing(), Burst{{1.5F, height + 0.3F, 0.4F}, 0.4F}, outcome));
    if (!outcome.detached.empty()) require(body.release(outcome.detached[0], outcome));
    require(body.cut(body.standing(), Slice{{0, height + 0.5F, 0}, {0.1F, 1, 0}}, outcome));
    require(body.strike(body.standing(), Blast{{0, height, 0}, 0.1F, 0.9F}, outcome, {.amount = 0.01F}));
}

/// The digest, which covers the shards' points and hulls and every bond, and what a game sees besides, to the last bit.
std::string facts_of(const Body& body) {
    std::ostringstream facts;
    facts << std::hexfloat << body.digest() << '\n';
    std::vector<Island> islands;
    std::vector<FragmentId> ids;
    body.islands(islands);
    for (const Island& island : islands) {
        require(body.fragments(island.id, ids));
        for (const FragmentId id : ids) {
            const LiveFragment fragment = *body.fragment(id);
            facts << static_cast<std::uint32_t>(id) << ' ' << static_cast<std::uint32_t>(island.id) << ' '
                  << fragment.anchored << ' ' << fragment.depth << ' ' << fragment.volume << ' ' << fragment.cell_volume
                  << ' ' << fragment.mass.inertia[0] << '\n';
        }
    }
    return facts.str();
}

void require_closed_fragments(const Body& body) {
    std::vector<FragmentId> ids;
    require(body.fragments(body.standing(), ids));
    Mesh mesh;
    for (const FragmentId id : ids) {
        require(body.mesh(id, mesh, {Form::loose}));
        require(audit(mesh)->closed, "a fragment is open");
    }
}

std::string read_file(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

void save(const std::filesystem::path& stem, std::uint32_t frontier) {
    Body body(bake_crystals(1), {.frontier = frontier});
    shoot_at(body, 0);
    std::vector<std::byte> bytes;
    require(body.save(bytes));
    std::ofstream(stem.string() + ".save", std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    std::ofstream(stem.string() + ".facts", std::ios::binary) << facts_of(body);
}

void load(const std::filesystem::path& stem, std::uint32_t frontier) {
    const std::string stored = read_file(stem.string() + ".save");
    const std::span<const std::byte> bytes = std::as_bytes(std::span(stored));
    const std::string facts = read_file(stem.string() + ".facts");

    Result<Body> body = Body::load(bytes);
    require(body);
    require(facts_of(*body) == facts, "the save opens as another body");
    std::vector<std::byte> again;
    require(body->save(again));
    require(std::ranges::equal(again, bytes), "it is saved again as other bytes");

    // These show that the test means something: this release bakes another asset, and cuts the stored one otherwise.
    require(Body::restore(bake_crystals(2), bytes).error().code == ErrorCode::mismatch, "the bake has not changed");
    Body replayed(body->asset(), {.frontier = frontier});
    shoot_at(replayed, 0);
    require(replayed.fragment_count() != body->fragment_count(), "the cutter has not changed");

    shoot_at(*body, -0.2F);
    require_closed_fragments(*body);
}

}  // namespace
}  // namespace sunder::test

int main(int argc, char** argv) {
    using namespace sunder::test;
    try {
        require(argc == 3, "usage: save FOLDER, or load FOLDER");
        for (const std::uint32_t frontier : frontiers) {
            const auto act = std::string_view(argv[1]) == "save" ? save : load;
            act(std::filesystem::path(argv[2]) / ("frontier-" + std::to_string(frontier)), frontier);
        }
        return EXIT_SUCCESS;
    } catch (const std::exception& failure) {
        std::cerr << "upgrade: " << failure.what() << '\n';
        return EXIT_FAILURE;
    }
}
