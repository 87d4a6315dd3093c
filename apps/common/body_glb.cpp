#include "common/body_glb.hpp"

#include "script/names.hpp"

#include <sunder/assembly.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace sunder::app {
namespace {

Status fill_node(const Body& body, FragmentId id, bool is_assembly, Form form, io::GlbFragment& node) {
    const Result<LiveFragment> fragment = body.fragment(id);
    if (!fragment) return fragment.error();
    node.id = id;
    node.island = fragment->island;
    node.volume = fragment->volume;
    node.mass = fragment->mass;
    node.anchored = fragment->anchored;
    if (is_assembly) node.module = fragment->instance;
    if (Status built = body.mesh(id, node.mesh, {form}); !built) return built;
    return body.collider(id, node.collider);
}

std::vector<Bond> unbroken_bonds(const Body& body) {
    std::vector<LiveBond> all;
    body.bonds(all);
    std::vector<Bond> bonds;
    std::copy_if(all.begin(), all.end(), std::back_inserter(bonds),
                 [](const LiveBond& bond) { return bond.health > 0; });
    return bonds;
}

void paint_mesh(Mesh& mesh, Vec3 color) {
    mesh.color_sets.assign(1, std::vector<Vec4>(mesh.positions.size(), {color.x, color.y, color.z, 1}));
    for (Primitive& primitive : mesh.primitives) {
        primitive.has_tangents = false;
        primitive.uv_set_count = 0;
        primitive.color_set_count = 1;
    }
}

/// Makes the nodes of one island at a time, then the bake's plugs, and then those of one edit at a time. A twin of the
/// body applies the edits, so no plug is kept, and each is at rest whatever the poses were.
class BodyNodes {
public:
    explicit BodyNodes(const script::Player& player)
        : body_(player.body()),
          twin_(body_.asset(), player.script().body),
          edits_(player.has_plugs() ? player.edits() : std::span<const Edit>()),
          next_id_(static_cast<std::uint32_t>(body_.asset().fragments().size())),
          next_island_(static_cast<std::uint32_t>(body_.standing()) + 1) {
        body_.islands(islands_);
        body_.asset().ejecta(baked_plugs_);
    }

    /// Fills `nodes`, which is empty when there are no more.
    Status advance() {
        nodes_.clear();
        if (islands_done_ < islands_.size()) return add_island(islands_[islands_done_++].id);
        add_plugs(baked_plugs_);
        baked_plugs_.clear();
        for (; nodes_.empty() && !edits_.empty(); edits_ = edits_.subspan(1)) {
            if (Status applied = twin_.apply(edits_.front().bytes, outcome_); !applied) return applied;
            add_plugs(outcome_.ejecta.plugs());
        }
        return {};
    }

    std::span<const io::GlbFragment> nodes() const { return nodes_; }

private:
    Status add_island(IslandId island) {
        std::vector<FragmentId> ids;
        if (Status listed = body_.fragments(island, ids); !listed) return listed;
        for (const FragmentId id : ids) {
            if (Status filled = fill_node(body_, id, is_assembly_, Form::loose, nodes_.emplace_back()); !filled)
                return filled;
            next_id_ = std::max(next_id_, static_cast<std::uint32_t>(id) + 1);
        }
        next_island_ = std::max(next_island_, static_cast<std::uint32_t>(island) + 1);
        return {};
    }

    /// It takes their meshes and hulls.
    void add_plugs(std::span<Plug> plugs) {
        for (Plug& plug : plugs) {
            nodes_.push_back({.id = FragmentId{next_id_++},
                              .island = IslandId{next_island_++},
                              .volume = plug.volume,
                              .mass = plug.mass,
                              .mesh = std::move(plug.mesh),
                              .collider = std::move(plug.cell),
                              .ejecta = true});
        }
    }

    const Body& body_;
    bool is_assembly_ = !modules_of(body_.asset()).empty();
    Body twin_;
    std::span<const Edit> edits_;  ///< Those that the twin has yet to apply.
    Outcome outcome_;
    std::vector<Island> islands_;
    std::size_t islands_done_ = 0;
    std::vector<Plug> baked_plugs_;
    std::uint32_t next_id_;
    std::uint32_t next_island_;
    std::vector<io::GlbFragment> nodes_;
};

}  // namespace

Status write_body(const std::filesystem::path& path, const script::Player& player, const io::SourceNotes& notes) {
    io::GlbOptions options = notes.interior;
    options.body_per_island = true;
    options.bonds = unbroken_bonds(player.body());

    BodyNodes source(player);
    const auto next = [&]() -> Result<std::span<const io::GlbFragment>> {
        if (const Status made = source.advance(); !made) return script::about(path.string(), made.error());
        return source.nodes();
    };
    return io::stream_glb(path, next, notes.model, options);
}

Status write_painted_body(const std::filesystem::path& path, const Body& body,
                          const std::function<Vec3(FragmentId)>& color_of) {
    std::vector<FragmentId> ids;
    if (Status listed = body.fragments(body.standing(), ids); !listed) return listed;
    const bool is_assembly = !modules_of(body.asset()).empty();
    std::vector<io::GlbFragment> nodes(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (Status filled = fill_node(body, ids[i], is_assembly, Form::seated, nodes[i]); !filled) return filled;
        paint_mesh(nodes[i].mesh, color_of(ids[i]));
    }
    io::GlbOptions options{.body_per_island = true, .bonds = unbroken_bonds(body)};
    options.material.interior_color = {1, 1, 1};
    return io::write_glb(path, nodes, {}, options);
}

}  // namespace sunder::app
