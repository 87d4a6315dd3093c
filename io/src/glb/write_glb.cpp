// The document is built as JSON, and not in tinygltf's structs, so that materials pass through whole. The lists
// that grow with the fragments are kept as text.
#include "appearance.hpp"
#include "glb/binary_chunk.hpp"
#include "glb/byte_blocks.hpp"
#include "glb/meshes.hpp"
#include "glb/palette.hpp"
#include "glb/skeleton.hpp"
#include "model_builder.hpp"
#include "refusal.hpp"
#include "replace_file.hpp"
#include "transform.hpp"

#include <sunder/io/glb.hpp>

#include <cmath>
#include <limits>
#include <map>
#include <utility>

namespace sunder::io {
namespace detail {
namespace {

constexpr const char* body_extension = "OMI_physics_body";
constexpr const char* shape_extension = "OMI_physics_shape";

Json json_of(Vec3 point) {
    return {point.x, point.y, point.z};
}

std::string name_of(const GlbFragment& fragment) {
    return (fragment.ejecta ? "plug_" : "fragment_") + std::to_string(static_cast<std::uint32_t>(fragment.id));
}

Json named_node(const GlbFragment& fragment) {
    const auto id = static_cast<std::uint32_t>(fragment.id);
    const std::string name = name_of(fragment);
    if (!is_finite(fragment.mesh.origin) || !std::isfinite(fragment.volume) || !std::isfinite(fragment.mass.mass)) {
        refuse(name + " has a centre, volume or mass that is NaN or infinite");
    }
    Json node;
    node["name"] = name;
    const auto island = static_cast<std::uint32_t>(fragment.island);
    node["extras"]["sunder"] = {{"fragment", id}, {"island", island}, {"volume", fragment.volume}};
    if (fragment.ejecta) node["extras"]["sunder"]["ejecta"] = true;
    if (fragment.module) node["extras"]["sunder"]["module"] = *fragment.module;
    return node;
}

std::uint64_t size_of(const std::vector<ByteView>& pieces) {
    std::uint64_t size = 0;
    for (const ByteView piece : pieces) {
        size += piece.size();
    }
    return size;
}

const Appearance& appearance_of(const Model& model) {
    static const Appearance none;
    return model.data ? *model.data->appearance : none;
}

class GlbDocument {
public:
    GlbDocument(const Appearance& appearance, const GlbOptions& options) : palette_(appearance, options) {
        root_["asset"]["version"] = "2.0";
        root_["asset"]["generator"] = "Sunder";
        if (!appearance.copyright.empty()) root_["asset"]["copyright"] = appearance.copyright;
        root_["scene"] = 0;
        root_["scenes"][0]["name"] = "fragments";
    }

    /// Godot drops the mesh of a node that is a body, and takes only a body's own children for its colliders.
    void add_fragment_as_body(const GlbFragment& fragment) {
        Json node = fragment_node(fragment, fragment.mesh.origin);
        node["children"].push_back(nodes_.size() + 2);
        add_body(std::move(node), fragment.mass.mass, fragment.anchored);
        nodes_.add(mesh_node(fragment));
        nodes_.add(collider_node(fragment));
    }

    void add_island(IslandId id, const std::vector<const GlbFragment*>& fragments) {
        double mass = 0;
        Vector moment;
        bool is_anchored = false;
        for (const GlbFragment* fragment : fragments) {
            mass += fragment->mass.mass;
            moment = moment + widen(fragment->mesh.origin) * fragment->mass.mass;
            is_anchored = is_anchored || fragment->anchored;
        }
        const Vec3 center = mass > 0 ? narrow(moment * (1 / mass)) : fragments.front()->mesh.origin;
        const std::string name = "island_" + std::to_string(static_cast<std::uint32_t>(id));
        Json body = {{"name", name}, {"translation", json_of(center)}};
        // Three nodes follow for each fragment: its own, its mesh's and its collider's.
        for (std::size_t i = 0; i < fragments.size(); ++i) {
            body["children"].push_back(nodes_.size() + 3 * i + 1);
            body["children"].push_back(nodes_.size() + 3 * i + 3);
        }
        add_body(std::move(body), static_cast<float>(mass), is_anchored);
        for (const GlbFragment* fragment : fragments) {
            const Vec3 offset = narrow(widen(fragment->mesh.origin) - widen(center));
            nodes_.add(fragment_node(*fragment, offset));
            nodes_.add(mesh_node(*fragment));
            Json collider = collider_node(*fragment);
            collider["translation"] = json_of(offset);
            collider["extras"]["sunder"]["collider_of"] = static_cast<std::uint32_t>(fragment->id);
            nodes_.add(collider);
        }
    }

    void add_bodies(std::span<const GlbFragment> fragments, bool body_per_island) {
        std::map<IslandId, std::vector<const GlbFragment*>> islands;
        for (const GlbFragment& fragment : fragments) {
            if (body_per_island) {
                islands[fragment.island].push_back(&fragment);
            } else {
                add_fragment_as_body(fragment);
            }
        }
        for (const auto& [id, members] : islands) {
            add_island(id, members);
        }
    }

    void add_bonds(std::span<const Bond> bonds) {
        Json& list = root_["scenes"][0]["extras"]["sunder"]["bonds"] = Json::array();
        for (const Bond& bond : bonds) {
            if (!std::isfinite(bond.area)) refuse("a bond has an area that is NaN or infinite");
            list.push_back({static_cast<std::uint32_t>(bond.a), static_cast<std::uint32_t>(bond.b), bond.area});
        }
    }

    void add_skinned(std::span<const GlbFragment> fragments, const Rig& rig) {
        // The skeleton's nodes gain children after they are listed, so these are not kept as text.
        Json& nodes = root_["nodes"];
        for (const GlbFragment& fragment : fragments) {
            Json node = named_node(fragment);
            const std::string name = node["name"];
            const Mesh mesh = bound_mesh(fragment.mesh, rig, name);
            Json drawn = drawn_mesh(mesh, name, palette_, chunk_);
            add_influences(mesh, drawn, chunk_);
            node["mesh"] = meshes_.add(drawn);
            node["skin"] = 0;
            root_["scenes"][0]["nodes"].push_back(nodes.size());
            nodes.push_back(std::move(node));
        }
        add_skeleton(rig, root_, chunk_);
    }

    void write(const std::filesystem::path& path) {
        palette_.finish(root_, chunk_);
        if (!shapes_.empty()) {
            root_["extensions"][shape_extension]["shapes"] = std::move(shapes_);
            root_["extensionsUsed"].push_back(body_extension);
            root_["extensionsUsed"].push_back(shape_extension);
        }
        const std::vector<ByteView> binary = chunk_.finish(root_);
        // glTF forbids empty lists.
        std::erase_if(root_.get_ref<Json::object_t&>(), [](const auto& entry) { return entry.second.empty(); });
        const std::string rest = compact_text(root_);
        std::vector<ByteView> json{as_bytes("{")};
        add_list("\"accessors\":[", chunk_.accessors(), json);
        add_list("\"meshes\":[", meshes_, json);
        add_list("\"nodes\":[", nodes_, json);
        json.push_back(as_bytes(rest).subspan(1));
        write_chunks(path, std::move(json), binary);
    }

private:
    static void add_list(std::string_view opening, const JsonList& list, std::vector<ByteView>& json) {
        if (list.size() == 0) return;
        json.push_back(as_bytes(opening));
        list.text().list_in(json);
        json.push_back(as_bytes("],"));
    }

    /// It must be the next node to be added, and its mesh's node the one after that.
    Json fragment_node(const GlbFragment& fragment, Vec3 translation) const {
        Json node = named_node(fragment);
        node["extras"]["sunder"]["mass"] = fragment.mass.mass;
        node["translation"] = json_of(translation);
        node["children"].push_back(nodes_.size() + 1);
        return node;
    }

    Json mesh_node(const GlbFragment& fragment) {
        const std::string name = name_of(fragment);
        return {{"name", name + "_mesh"}, {"mesh", meshes_.add(drawn_mesh(fragment.mesh, name, palette_, chunk_))}};
    }

    Json collider_node(const GlbFragment& fragment) {
        const std::string name = name_of(fragment) + "_collider";
        Json shape;
        shape["type"] = "convex";
        shape["convex"]["mesh"] = meshes_.add(collider_mesh(fragment.collider, name, chunk_));
        Json node;
        node["name"] = name;
        node["extensions"][body_extension]["collider"]["shape"] = shapes_.size();
        shapes_.push_back(std::move(shape));
        return node;
    }

    void add_body(Json node, float mass, bool is_static) {
        node["extensions"][body_extension]["motion"] = {{"type", is_static ? "static" : "dynamic"}, {"mass", mass}};
        root_["scenes"][0]["nodes"].push_back(nodes_.add(node));
    }

    static void write_chunks(const std::filesystem::path& path, std::vector<ByteView> json,
                             const std::vector<ByteView>& binary) {
        constexpr std::uint32_t glb_magic = 0x46546C67;
        constexpr std::uint32_t json_magic = 0x4E4F534A;
        constexpr std::uint32_t binary_magic = 0x004E4942;
        using FileHeader = std::array<std::uint32_t, 5>;  // With the header of the JSON chunk.
        using ChunkHeader = std::array<std::uint32_t, 2>;

        json.push_back(as_bytes("   ").first((4 - size_of(json) % 4) % 4));
        const std::uint64_t json_size = size_of(json);
        const std::uint64_t binary_size = size_of(binary);
        const std::size_t binary_header_size = binary_size > 0 ? sizeof(ChunkHeader) : 0;
        const std::uint64_t size = sizeof(FileHeader) + json_size + binary_header_size + binary_size;
        if (size > std::numeric_limits<std::uint32_t>::max()) {
            refuse("would be larger than the 4 GiB that a GLB can hold", ErrorCode::limit_exceeded);
        }

        const FileHeader header{glb_magic, 2, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(json_size),
                                json_magic};
        const ChunkHeader binary_header{static_cast<std::uint32_t>(binary_size), binary_magic};
        std::vector<ByteView> pieces = std::move(json);
        pieces.insert(pieces.begin(), bytes_at(header.data(), sizeof(header)));
        pieces.push_back(bytes_at(binary_header.data(), binary_header_size));
        pieces.insert(pieces.end(), binary.begin(), binary.end());
        replace_file(path, pieces);
    }

    Palette palette_;
    BinaryChunk chunk_;
    Json root_;
    Json shapes_;
    JsonList nodes_;
    JsonList meshes_;
};

}  // namespace
}  // namespace detail

Status stream_glb(const std::filesystem::path& path, const GlbSource& next, const Model& model,
                  const GlbOptions& options) try {
    detail::GlbDocument document(detail::appearance_of(model), options);
    while (true) {
        const Result<std::span<const GlbFragment>> fragments = next();
        if (!fragments) return fragments.error();
        if (fragments->empty()) break;
        document.add_bodies(*fragments, options.body_per_island);
    }
    document.add_bonds(options.bonds);
    document.write(path);
    return {};
} catch (...) {
    return detail::current_error(path);
}

Status write_glb(const std::filesystem::path& path, std::span<const GlbFragment> fragments, const Model& model,
                 const GlbOptions& options) {
    const auto all_at_once = [&fragments] { return std::exchange(fragments, {}); };
    return stream_glb(path, all_at_once, model, options);
}

Status write_skinned_glb(const std::filesystem::path& path, std::span<const GlbFragment> fragments, const Model& model,
                         const GlbOptions& options) try {
    if (!model.rig) detail::refuse("cannot be skinned, as the model has no skeleton");
    if (const Status valid = validate(*model.rig); !valid) detail::refuse(valid.error().message);
    detail::GlbDocument document(detail::appearance_of(model), options);
    document.add_skinned(fragments, *model.rig);
    document.write(path);
    return {};
} catch (...) {
    return detail::current_error(path);
}

}  // namespace sunder::io
