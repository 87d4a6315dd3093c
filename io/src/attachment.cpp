#include "attachment.hpp"

#include "appearance.hpp"
#include "gltf/materials.hpp"
#include "gltf/schema.hpp"
#include "interior_names.hpp"
#include "model_builder.hpp"
#include "refusal.hpp"
#include "rig_bytes.hpp"

#include <sunder/interior.hpp>

#include <algorithm>
#include <limits>

namespace sunder::io::detail {
namespace {

constexpr std::string_view signature = "sunder.io notes\n";
constexpr std::uint64_t notes_version = 1;
constexpr std::size_t version_size = 4;
constexpr std::size_t length_size = 8;

void append_little_endian(Bytes& bytes, std::uint64_t number, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
        bytes.push_back(static_cast<unsigned char>(number >> (8 * i)));
    }
}

void append_block(Bytes& bytes, ByteView block) {
    append_little_endian(bytes, block.size(), length_size);
    bytes.insert(bytes.end(), block.begin(), block.end());
}

/// Takes the block off the front of `rest`.
ByteView take_block(ByteView& rest) {
    const std::uint64_t length = little_endian(rest, 0, length_size);
    if (!fits(length_size, length, rest.size())) refuse("is truncated");
    const ByteView block = rest.subspan(length_size, length);
    rest = rest.subspan(length_size + length);
    return block;
}

/// A glTF document with no meshes, so that it is checked as a model's is.
Json appearance_json(const Appearance& appearance) {
    Json root;
    root["asset"] = {{"version", "2.0"}, {"copyright", appearance.copyright}};
    root["materials"] = appearance.materials;
    root["textures"] = appearance.textures;
    root["samplers"] = appearance.samplers;
    root["images"] = appearance.images;
    root["extensions"] = appearance.root_extensions;
    root["extensionsRequired"] = appearance.required_extensions;
    for (std::size_t i = 0; i < appearance.image_data.size(); ++i) {
        root["images"][i]["mimeType"] = appearance.image_data[i].mime_type;
    }
    return root;
}

using ImageFiles = std::vector<std::shared_ptr<const ImageFile>>;

/// Adds its image to `images`, unless that has it.
Json interior_json(const Interior& interior, ImageFiles& images) {
    const Material& material = interior.material;
    const Vec3 color = material.interior_color;
    Json record = {{"color", {color.x, color.y, color.z}},
                   {"bleeds", material.bleeds},
                   {"interior", interior_name(material.interior)}};
    if (interior.roughness) record["roughness"] = *interior.roughness;
    if (!interior.image) return record;
    const auto is_same = [&](const auto& known) {
        return known->name == interior.image->name && known->bytes == interior.image->bytes;
    };
    const auto index = static_cast<std::size_t>(std::ranges::find_if(images, is_same) - images.begin());
    if (index == images.size()) images.push_back(interior.image);
    record["image"] = index;
    return record;
}

Json source_json(const SourceNotes& notes, ImageFiles& images) {
    Json source = interior_json({{}, notes.interior.material, notes.interior.interior_roughness}, images);
    for (const auto& [slot, interior] : notes.interior.interiors) {
        source["interiors"].push_back(interior_json(interior, images));
        source["interiors"].back().update({{"slot", slot}, {"name", interior.name}});
    }
    for (const auto& image : images) {
        source["interior_images"].push_back(image->name);
    }
    if (notes.model.rig) source["rig"] = true;
    source["cells"] = notes.cell_names;
    Json& parts = source["parts"] = Json::array();
    for (const PartNote& part : notes.parts) {
        parts.push_back({{"name", part.name}, {"triangles", part.triangles}, {"skinned", part.skinned}});
        if (!part.material.empty()) parts.back().update({{"material", part.material}, {"tag", part.tag}});
    }
    for (const ModuleNote& module : notes.modules) {
        source["modules"].push_back({{"name", module.name},
                                     {"parts", {module.first_part, module.part_count}},
                                     {"cells", {module.first_cell, module.cell_count}}});
    }
    return source;
}

float fraction(const Json& value) {
    const auto number = value.get<double>();
    if (number < 0 || number > 1) refuse("has a colour or a roughness outside 0 to 1");
    return static_cast<float>(number);
}

std::uint32_t count(const Json& value) {
    const bool in_range = value.is_number_unsigned() && value <= std::numeric_limits<std::uint32_t>::max();
    if (!in_range) refuse("has a count that is out of range");
    return value.get<std::uint32_t>();
}

/// Notes from before asset format 5 name none, but their colour is that of a material of the asset.
sunder::Interior read_interior_name(const Json& record, Vec3 color, std::span<const Fragment> fragments) {
    if (record.contains("interior")) {
        const auto* const found = std::ranges::find(interior_names, record.at("interior").get<std::string>());
        if (found == interior_names.end()) refuse("has an interior that is unknown");
        return static_cast<sunder::Interior>(found - interior_names.begin());
    }
    for (const Fragment& fragment : fragments) {
        if (fragment.material.interior_color == color) return fragment.material.interior;
    }
    return guess_interior({.density = 0, .interior_color = color, .stiffness = 0});
}

Interior read_interior(const Json& record, const ImageFiles& images, std::span<const Fragment> fragments) {
    const Json& color = record.at("color");
    Interior interior{.name = record.value("name", "")};
    Material& material = interior.material;
    material.interior_color = {fraction(color.at(0)), fraction(color.at(1)), fraction(color.at(2))};
    material.bleeds = record.at("bleeds").get<bool>();
    material.interior = read_interior_name(record, material.interior_color, fragments);
    if (record.contains("roughness")) interior.roughness = fraction(record.at("roughness"));
    if (record.contains("image")) {
        if (count(record.at("image")) >= images.size()) refuse("has an interior whose image is out of range");
        interior.image = images[count(record.at("image"))];
    }
    return interior;
}

PartNote read_part_note(const Json& record) {
    PartNote part{record.at("name").get<std::string>(), count(record.at("triangles")),
                  record.at("skinned").get<bool>()};
    if (!record.contains("material")) return part;
    if (!record.at("tag").is_number_unsigned()) refuse("has a tag that is out of range");
    part.material = record.at("material").get<std::string>();
    part.tag = record.at("tag").get<std::uint64_t>();
    return part;
}

ModuleNote read_module_note(const Json& record, const SourceNotes& notes) {
    const Json& parts = record.at("parts");
    const Json& cells = record.at("cells");
    ModuleNote module{record.at("name").get<std::string>(), count(parts.at(0)), count(parts.at(1)), count(cells.at(0)),
                      count(cells.at(1))};
    if (!fits(module.first_part, module.part_count, notes.parts.size()) ||
        !fits(module.first_cell, module.cell_count, notes.cell_names.size())) {
        refuse("has a module whose parts or cells are out of range");
    }
    return module;
}

SourceNotes read_source(const Json& source, const ImageFiles& images, std::span<const Fragment> fragments) {
    SourceNotes notes;
    const Interior usual = read_interior(source, images, fragments);
    notes.interior.material = usual.material;
    notes.interior.interior_roughness = usual.roughness;
    for (const Json& record : member(source, "interiors")) {
        notes.interior.interiors.emplace(count(record.at("slot")), read_interior(record, images, fragments));
    }
    notes.cell_names = source.at("cells").get<std::vector<std::string>>();
    for (const Json& record : source.at("parts")) {
        notes.parts.push_back(read_part_note(record));
    }
    for (const Json& record : member(source, "modules")) {
        notes.modules.push_back(read_module_note(record, notes));
    }
    return notes;
}

SourceNotes read_blocks(ByteView rest, std::span<const Fragment> fragments) {
    const Json root = parse_gltf_json(as_text(take_block(rest)), 0);
    const auto next_image = [&rest](const Json& description, const std::string& name) {
        const ByteView bytes = take_block(rest);
        if (bytes.empty()) refuse("has no bytes for " + name);
        return EncodedImage{description.at("mimeType").get<std::string>(), {bytes.begin(), bytes.end()}};
    };
    const auto data = std::make_shared<ModelData>();
    data->appearance = std::make_shared<Appearance>(read_appearance(root, next_image));

    ImageFiles images;
    for (const Json& name : member(root.at("extras"), "interior_images")) {
        const ByteView bytes = take_block(rest);
        images.push_back(std::make_shared<ImageFile>(ImageFile{name.get<std::string>(), {bytes.begin(), bytes.end()}}));
    }

    SourceNotes notes = read_source(root.at("extras"), images, fragments);
    notes.model.data = data;
    if (root.at("extras").value("rig", false)) notes.model.rig = std::make_shared<Rig>(decode_rig(take_block(rest)));
    if (!rest.empty()) refuse("has bytes past its end");
    return notes;
}

}  // namespace

Bytes encode_notes(const SourceNotes& notes) {
    const Appearance none;
    const Appearance& appearance = notes.model.data ? *notes.model.data->appearance : none;
    Json root = appearance_json(appearance);
    ImageFiles interior_images;
    root["extras"] = source_json(notes, interior_images);

    Bytes bytes(signature.begin(), signature.end());
    append_little_endian(bytes, notes_version, version_size);
    // Names from FBX and OBJ files come in any encoding.
    append_block(bytes, as_bytes(root.dump(-1, ' ', false, Json::error_handler_t::replace)));
    for (const EncodedImage& image : appearance.image_data) {
        append_block(bytes, image.bytes);
    }
    for (const auto& image : interior_images) {
        append_block(bytes, image->bytes);
    }
    if (notes.model.rig) append_block(bytes, encode_rig(*notes.model.rig));
    return bytes;
}

bool holds_notes(ByteView attachment) {
    return as_text(attachment).starts_with(signature);
}

SourceNotes decode_notes(ByteView attachment, std::span<const Fragment> fragments) try {
    const std::uint64_t version = little_endian(attachment, signature.size(), version_size);
    if (version != notes_version) {
        refuse("is of version " + std::to_string(version) + ", which this release does not read; update Sunder",
               ErrorCode::unsupported);
    }
    return read_blocks(attachment.subspan(signature.size() + version_size), fragments);
} catch (const Refusal& refusal) {
    refuse(std::string("its record of materials: ") + refusal.what(), refusal.code());
} catch (const Json::exception& error) {
    refuse(std::string("its record of materials: is malformed: ") + error.what());
}

}  // namespace sunder::io::detail
