// Draws a demo. However much is on the stage, each kind of thing is one draw.
#pragma once

#include "view/demos/picture.hpp"
#include "view/draw/blood_map.hpp"
#include "view/draw/particle_renderer.hpp"
#include "view/draw/piece_renderer.hpp"
#include "view/draw/target.hpp"

#include <sunder/thread_pool.hpp>

namespace sunder::app::view {

/// A context has one at a time.
class Renderer {
public:
    Renderer();

    /// Leaves the target resolved, and returns how many draws it made.
    std::uint32_t draw(Viewer& viewer, const Target& target);
    /// As of the last frame.
    MeshCounts mesh_counts() const { return pieces_.mesh_counts(); }

private:
    void clear_shadows();
    void set_frame(const Camera& camera, const Sun& sun, const Target& target);
    void draw_shadows(Draws& draws);
    void draw_mirror(Draws& draws);
    void draw_solids(const Stage& stage, const Picture& picture, Draws& draws);
    void draw_marks_and_lines(const Picture& picture, Draws& draws);
    void draw_clear_things(const Stage& stage, Draws& draws);

    GlObject frame_{GlKind::buffer};
    GlObject noise_{GlKind::texture};
    Canvas shadows_;
    Canvas shade_;
    Canvas mirror_;
    OpaquePrograms shadow_programs_;
    OpaquePrograms shade_programs_;
    OpaquePrograms mirror_programs_;
    OpaquePrograms opaque_programs_;
    Program clear_program_;
    Program rim_program_;
    Program floor_program_;
    Program ribbon_program_;
    Program flat_program_;

    ThreadPool mesh_builders_;
    PieceRenderer pieces_;
    BloodMap blood_map_;
    ParticleRenderer particles_;
    VertexBuffer no_vertices_;
    VertexBuffer ribbons_;
    VertexBuffer flat_;
    std::vector<RibbonVertex> ribbon_vertices_;
    std::shared_ptr<const Look> first_look_;  ///< Each stage has its own, so this tells when there is a new stage.
};

}  // namespace sunder::app::view
