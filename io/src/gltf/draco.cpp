#include "gltf/draco.hpp"

#include "gltf/document.hpp"
#include "refusal.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <memory>

namespace sunder::io::detail {
namespace {

draco::DecoderBuffer draco_buffer(ByteView bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return buffer;
}

std::unique_ptr<draco::Mesh> decode_mesh(ByteView bytes, const std::string& name) {
    draco::DecoderBuffer buffer = draco_buffer(bytes);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) refuse(name + " has Draco data that is damaged: " + decoded.status().error_msg_string());
    return std::move(decoded).value();
}

/// Leaves the buffer at the counts of the mesh. Returns how that is encoded, or nothing if the stream cannot be told.
std::optional<int> skip_draco_header(draco::DecoderBuffer& buffer) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) return std::nullopt;
    const bool is_current = header.version_major == 2 && header.version_minor >= 2;
    if (!is_current || header.encoder_type != draco::TRIANGULAR_MESH) return std::nullopt;

    draco::GeometryMetadata metadata;
    const bool has_metadata = (header.flags & METADATA_FLAG_MASK) != 0;
    if (has_metadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) return std::nullopt;
    return header.encoder_method;
}

Numbers read_attribute(draco::Mesh& mesh, int id, bool normalized, const std::string& name, const Budget& budget) {
    const int position = mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id));
    if (position < 0) refuse(name + " names an attribute that its Draco data lacks");
    draco::PointAttribute& attribute = *mesh.attribute(position);
    attribute.set_normalized(normalized);  // The accessor decides, and encoders often leave the stream's flag unset.

    Numbers numbers{{}, static_cast<std::size_t>(attribute.num_components())};
    budget.require(mesh.num_points(), numbers.width * sizeof(float));
    numbers.values.resize(mesh.num_points() * numbers.width);
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute.size() ||
            !attribute.ConvertValue(value, &numbers.values[point * numbers.width])) {
            refuse(name + " has Draco data that is damaged");
        }
    }
    return numbers;
}

}  // namespace

std::uint64_t draco_triangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const tinygltf::Value& extension = extension_of(primitive.extensions, "KHR_draco_mesh_compression");
    if (extension.Size() == 0) return 0;
    const ByteView bytes = view_bytes(model, integer_or(extension, "bufferView", -1));
    draco::DecoderBuffer buffer = draco_buffer(bytes);
    const std::optional<int> method = skip_draco_header(buffer);
    if (!method) return 0;

    std::uint8_t traversal = 0;
    std::uint32_t vertices = 0;
    std::uint32_t faces = 0;
    const auto count = [&](std::uint32_t& number) { return draco::DecodeVarint(&number, &buffer); };
    const bool is_whole = *method == draco::MESH_EDGEBREAKER_ENCODING
                              ? buffer.Decode(&traversal) && count(vertices) && count(faces)
                              : count(faces) && count(vertices);
    if (!is_whole) return 0;
    check_vertex_count(vertices);
    return faces;
}

std::optional<DracoMesh> decode_draco(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                                      const std::string& name, const Budget& budget) {
    const tinygltf::Value& extension = extension_of(primitive.extensions, "KHR_draco_mesh_compression");
    if (extension.Size() == 0) return std::nullopt;
    const auto mesh = decode_mesh(view_bytes(model, integer_or(extension, "bufferView", -1)), name);
    check_triangle_count(mesh->num_faces());

    DracoMesh decoded;
    decoded.indices.reserve(std::size_t{3} * mesh->num_faces());
    for (std::uint32_t face = 0; face < mesh->num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh->face(draco::FaceIndex(face))) {
            decoded.indices.push_back(corner.value());
        }
    }
    for (const auto& [semantic, accessor] : primitive.attributes) {
        const int id = integer_or(extension.Get("attributes"), semantic, -1);
        if (id < 0) continue;
        const bool normalized = element(model.accessors, accessor, "accessor").normalized;
        decoded.attributes[semantic] = read_attribute(*mesh, id, normalized, name, budget);
    }
    return decoded;
}

}  // namespace sunder::io::detail
