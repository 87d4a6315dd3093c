// The document is built as JSON, and not in tinygltf's structs, so that materials pass through whole.
#include "appearance.hpp"
#include "glb/binary_chunk.hpp"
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

/// Returns the index at which the value now stands.
std::size_t append(Json& list, Json value) {
    list.push_back(std::move(value));
    return list.size() - 1;
}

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
    return node;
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
        const std::size_t node = add_fragment(fragment, fragment.mesh.origin);
        add_child(node, collider_node(fragment));
        make_body(node, fragment.mass.mass, fragment.anchored);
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
        const std::size_t body = append(root_["nodes"], {{"name", name}, {"translation", json_of(center)}});
        for (const GlbFragment* fragment : fragments) {
            const Vec3 offset = narrow(widen(fragment->mesh.origin) - widen(center));
            const std::size_t node = add_fragment(*fragment, offset);
            root_["nodes"][body]["children"].push_back(node);
            Json collider = collider_node(*fragment);
            collider["translation"] = json_of(offset);
            collider["extras"]["sunder"]["collider_of"] = static_cast<std::uint32_t>(fragment->id);
            add_child(body, std::move(collider));
        }
        make_body(body, static_cast<float>(mass), is_anchored);
    }

    void add_bonds(std::span<const Bond> bonds) {
        Json& list = root_["scenes"][0]["extras"]["sunder"]["bonds"] = Json::array();
        for (const Bond& bond : bonds) {
            if (!std::isfinite(bond.area)) refuse("a bond has an area that is NaN or infinite");
            list.push_back({static_cast<std::uint32_t>(bond.a), static_cast<std::uint32_t>(bond.b), bond.area});
        }
    }

    void add_skinned(std::span<const GlbFragment> fragments, const Rig& rig) {
        for (const GlbFragment& fragment : fragments) {
            Json node = named_node(fragment);
            const std::string name = node["name"];
            const Mesh mesh = bound_mesh(fragment.mesh, rig, name);
            Json drawn = drawn_mesh(mesh, name, palette_, chunk_);
            add_influences(mesh, drawn, chunk_);
            node["mesh"] = append(root_["meshes"], std::move(drawn));
            node["skin"] = 0;
            root_["scenes"][0]["nodes"].push_back(append(root_["nodes"], std::move(node)));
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
        // Names from FBX and OBJ files come in any encoding.
        write_chunks(path, root_.dump(-1, ' ', false, Json::error_handler_t::replace), binary);
    }

private:
    void add_child(std::size_t parent, Json node) {
        const std::size_t child = append(root_["nodes"], std::move(node));
        root_["nodes"][parent]["children"].push_back(child);
    }

    /// Returns its node, which has no parent yet.
    std::size_t add_fragment(const GlbFragment& fragment, Vec3 translation) {
        Json node = named_node(fragment);
        node["extras"]["sunder"]["mass"] = fragment.mass.mass;
        node["translation"] = json_of(translation);
        const std::size_t index = append(root_["nodes"], std::move(node));
        const std::string name = name_of(fragment);
        const std::size_t mesh = append(root_["meshes"], drawn_mesh(fragment.mesh, name, palette_, chunk_));
        add_child(index, {{"name", name + "_mesh"}, {"mesh", mesh}});
        return index;
    }

    Json collider_node(const GlbFragment& fragment) {
        const std::string name = name_of(fragment) + "_collider";
        Json shape;
        shape["type"] = "convex";
        shape["convex"]["mesh"] = append(root_["meshes"], collider_mesh(fragment.collider, name, chunk_));
        Json node;
        node["name"] = name;
        node["extensions"][body_extension]["collider"]["shape"] = append(shapes_, std::move(shape));
        return node;
    }

    void make_body(std::size_t node, float mass, bool is_static) {
        root_["nodes"][node]["extensions"][body_extension]["motion"] = {{"type", is_static ? "static" : "dynamic"},
                                                                        {"mass", mass}};
        root_["scenes"][0]["nodes"].push_back(node);
    }

    static void write_chunks(const std::filesystem::path& path, std::string json, const std::vector<ByteView>& binary) {
        constexpr std::uint32_t glb_magic = 0x46546C67;
        constexpr std::uint32_t json_magic = 0x4E4F534A;
        constexpr std::uint32_t binary_magic = 0x004E4942;
        using FileHeader = std::array<std::uint32_t, 5>;  // With the header of the JSON chunk.
        using ChunkHeader = std::array<std::uint32_t, 2>;

        json.resize((json.size() + 3) / 4 * 4, ' ');
        std::uint64_t binary_size = 0;
        for (const ByteView piece : binary) {
            binary_size += piece.size();
        }
        const std::size_t binary_header_size = binary_size > 0 ? sizeof(ChunkHeader) : 0;
        const std::uint64_t size = sizeof(FileHeader) + json.size() + binary_header_size + binary_size;
        if (size > std::numeric_limits<std::uint32_t>::max()) {
            refuse("would be larger than the 4 GiB that a GLB can hold", ErrorCode::limit_exceeded);
        }

        const FileHeader header{glb_magic, 2, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(json.size()),
                                json_magic};
        const ChunkHeader binary_header{static_cast<std::uint32_t>(binary_size), binary_magic};
        std::vector<ByteView> pieces{bytes_at(header.data(), sizeof(header)), as_bytes(json),
                                     bytes_at(binary_header.data(), binary_header_size)};
        pieces.insert(pieces.end(), binary.begin(), binary.end());
        replace_file(path, pieces);
    }

    Palette palette_;
    BinaryChunk chunk_;
    Json root_;
    Json shapes_;
};

}  // namespace
}  // namespace detail

Status write_glb(const std::filesystem::path& path, std::span<const GlbFragment> fragments, const Model& model,
                 const GlbOptions& options) {
    try {
        const detail::Appearance none;
        detail::GlbDocument document(model.data ? *model.data->appearance : none, options);
        std::map<IslandId, std::vector<const GlbFragment*>> islands;
        for (const GlbFragment& fragment : fragments) {
            if (options.body_per_island) {
                islands[fragment.island].push_back(&fragment);
            } else {
                document.add_fragment_as_body(fragment);
            }
        }
        for (const auto& [id, members] : islands) {
            document.add_island(id, members);
        }
        document.add_bonds(options.bonds);
        document.write(path);
        return {};
    } catch (...) {
        return detail::current_error(path);
    }
}

Status write_skinned_glb(const std::filesystem::path& path, std::span<const GlbFragment> fragments, const Model& model,
                         const GlbOptions& options) try {
    if (!model.rig) detail::refuse("cannot be skinned, as the model has no skeleton");
    if (const Status valid = validate(*model.rig); !valid) detail::refuse(valid.error().message);
    const detail::Appearance none;
    detail::GlbDocument document(model.data ? *model.data->appearance : none, options);
    document.add_skinned(fragments, *model.rig);
    document.write(path);
    return {};
} catch (...) {
    return detail::current_error(path);
}

}  // namespace sunder::io
