// What the renderer is told of a scene's batches.
//
// Meshes cost as much as the changes that call for them, so the scene builds them within its budget. A body's batches
// are reported together, once all their meshes are ready. Until then the old ones stay, and move with their islands.
#pragma once

#include <sunder/scene_changes.hpp>

#include <map>
#include <memory>

namespace sunder::detail {

struct SceneData;
struct SceneBody;

class Drawing {
public:
    /// Several changes to one batch come out as their net effect.
    void note_changes(const SceneData& scene, const SceneBody& body, const Changes<BatchId>& batches);
    /// For a body that comes or goes as a whole. The next step reports all of it, and builds none of its meshes.
    void note_whole(BodyId body, const Changes<BatchId>& batches);

    /// Whether any mesh is still to be built.
    bool is_behind() const;
    /// Builds meshes, the oldest first, for as long as they fit in the step, and at least one if it `must_advance`.
    void build(SceneData& scene, bool must_advance);
    /// Fills in the batches and their places. Call it before the rigid bodies forget their news.
    void report(SceneData& scene, SceneChanges& out);

    /// The mesh of a batch that the last step reported, if it was built. Otherwise null.
    const Mesh* built(SceneBatch batch) const;

private:
    enum class Kind : std::uint8_t { created, changed, retired };

    struct BatchNews {
        Kind kind = Kind::created;
        std::unique_ptr<Mesh> mesh{};

        bool lacks_mesh() const { return kind != Kind::retired && !mesh; }
    };

    struct BodyNews {
        std::uint64_t since = 0;  ///< By the scene's clock.
        bool is_due = false;      ///< It is reported with or without its meshes.
        std::map<BatchId, BatchNews> batches{};

        void add(const Changes<BatchId>& changes);
        bool is_ready() const;
    };

    void report_batch(SceneData& scene, SceneBatch batch, BatchNews& news, SceneChanges& out);

    std::map<BodyId, BodyNews> waiting_;
    std::map<SceneBatch, Mesh> built_;
};

}  // namespace sunder::detail
