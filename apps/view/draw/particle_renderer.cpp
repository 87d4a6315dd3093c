#include "view/draw/particle_renderer.hpp"

#include "view/stage/physics.hpp"

namespace sunder::app::view {
namespace {

constexpr std::uint32_t run_length = 16;

/// As particle.vert takes it.
struct ParticleRun {
    vec4 from;
    vec4 normal;
    vec4 color;
    glm::uvec4 spray;
};

}  // namespace

ParticleRenderer::ParticleRenderer()
    : program_({"arc.glsl", "particle.vert"}, {"particle.frag"}),
      runs_(sizeof(ParticleRun),
            {{4, offsetof(ParticleRun, from)},
             {4, offsetof(ParticleRun, normal)},
             {4, offsetof(ParticleRun, color)},
             {4, offsetof(ParticleRun, spray), GL_UNSIGNED_INT}},
            Step::instance) {}

void ParticleRenderer::draw(std::span<const Particles> sprays, std::uint32_t tick, float gravity, Draws& draws) {
    std::vector<ParticleRun> runs;
    for (const Particles& particles : sprays) {
        const Spray& spray = particles.spray;
        // The last tick that ran is the one before, and a drop flies until its stain appears.
        const float age = static_cast<float>(std::max(tick - spray.tick, 1U) - 1) * tick_seconds;
        for (std::uint32_t first = 0; first < spray.count; first += run_length) {
            runs.push_back({{to_glm(spray.at), age},
                            {to_glm(spray.normal), particles.speed_scale},
                            {particles.color, particles.size},
                            {spray.seed, first, spray.count, static_cast<std::uint32_t>(particles.kind)}});
        }
    }
    // A driver may compile a program at its first draw, which would stall the first hit. An empty run shows nothing.
    if (!std::exchange(has_drawn_, true)) runs.push_back({});
    if (runs.empty()) return;
    program_.use();
    glUniform1f(program_.uniform("u_gravity"), gravity);
    runs_.upload(runs);
    draws.arrays(GL_TRIANGLES, std::size_t{6} * run_length, runs.size());
}

}  // namespace sunder::app::view
