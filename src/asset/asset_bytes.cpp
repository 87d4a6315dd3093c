// `Asset::load` and `Asset::save`: the `.sunder` format, which docs/formats.md describes. Loading trusts nothing, and
// checks every index, the hierarchy, the bond graph and each solid.
#include <sunder/bake.hpp>
#include <sunder/interior.hpp>

#include "asset/asset_data.hpp"
#include "base/disjoint_sets.hpp"
#include "bonds/bonds.hpp"
#include "piece/fragments.hpp"
#include "piece/piece_bytes.hpp"
#include "piece/piece_check.hpp"
#include "serial/sections.hpp"

#include <array>
#include <limits>
#include <memory>
#include <string_view>
#include <utility>
#include "asset/assembly_bytes.hpp"

namespace sunder::detail {
namespace {

constexpr std::array<std::string_view, 10> asset_tags{"HEAD", "MODS", "SUBJ", "LIMB", "FRAG",
                                                      "BOND", "PLUG", "REPT", "mode", "user"};
constexpr Format asset_format{"SUNDERA\n", 5, "asset", asset_tags};

/// A lower bound on a stored piece's size, by which a forged count is refused before anything is allocated.
constexpr std::size_t min_piece_bytes = 100;

/// Before version 3 it has one style for all the materials, which is read into the options.
void transfer_head(auto& bytes, std::uint32_t version, auto& data, auto& digest) {
    bytes.word(digest);
    bytes.word(data.look_key);
    bytes.word(data.tags_key);
    bytes.number(data.typical_matter, 1e12);

    auto& options = data.options;
    for (auto* fraction : {&options.plane_jitter, &options.size_spread, &options.weak_axis, &options.sharpness,
                           &options.relief, &options.soften, &options.ejecta_soften}) {
        if (version < 3) bytes.number(*fraction);
    }
    bytes.varint(options.collider_points);
    bytes.length(options.anchors, 24);
    for (auto& anchor : options.anchors) {
        transfer_vector(bytes, anchor.bounds_min, std::numeric_limits<float>::infinity());
        transfer_vector(bytes, anchor.bounds_max, std::numeric_limits<float>::infinity());
    }
    if (version >= 4) {
        bytes.number(options.rest_margin);
        transfer_vector(bytes, options.gravity);
    }
    bytes.require(static_cast<bool>(validate(options)));
}

void transfer_limbs(auto& bytes, auto& subject) {
    bytes.length(subject.joint_parents, 2);
    for (auto& parent : subject.joint_parents) {
        bytes.word(parent);
    }
    bytes.require(is_skeleton(subject.joint_parents) && !subject.source.influences.empty());
}

void transfer_fragment(auto& bytes, std::uint32_t version, Index id, auto& piece, auto& mass, const Subject& subject) {
    bytes.optional_index(piece.parent, id);
    bytes.varint(piece.step);
    transfer_piece(bytes, piece, subject);
    transfer_mass(bytes, mass);
    if (version >= 2) transfer_surplus(bytes, piece.bulk.surplus);
}

void transfer_plug(auto& bytes, std::uint32_t version, auto& plug, const Subject& subject) {
    transfer_piece(bytes, plug.piece, subject);
    transfer_vector(bytes, plug.direction, 2);
    if (version >= 2) transfer_surplus(bytes, plug.piece.bulk.surplus);
}

void transfer_report(auto& bytes, auto& report, std::size_t part_count) {
    bytes.varint(report.triangles);
    bytes.varint(report.shells);
    bytes.varint(report.sheets);
    transfer_vector(bytes, report.bounds_min);
    transfer_vector(bytes, report.bounds_max);
    bytes.choice(report.shortfall, Shortfall::missed);
    bytes.length(report.repairs, 15);
    for (auto& repair : report.repairs) {
        bytes.choice(repair.kind, RepairKind::no_matter);
        bytes.varint(repair.part);
        bytes.require(repair.kind == RepairKind::empty_cell || repair.part < part_count);
        bytes.varint(repair.count);
        transfer_vector(bytes, repair.at);
    }
}

void transfer_modes(auto& bytes, auto& modes) {
    bytes.varint(modes.cell_count, max_mode_cells);
    bytes.length(modes.faces, 6);
    for (auto& face : modes.faces) {
        bytes.index(face.a, modes.cell_count);
        bytes.index(face.b, modes.cell_count);
        bytes.number(face.area);
    }
    bytes.length(modes.modes, 4 + 8 * std::size_t{modes.cell_count});
    for (auto& mode : modes.modes) {
        bytes.number(mode.energy);
        for (auto* list : {&mode.values, &mode.drive}) {
            bytes.known_length(*list, modes.cell_count, 4);
            for (auto& value : *list) {
                bytes.number(value);
            }
        }
    }
}

/// Records the last piece as a child of its parent. False unless steps ascend, siblings are consecutive, and siblings
/// were all made in one step that is later than their parent's.
bool link_to_parent(std::span<Piece> pieces) {
    const Index id = count_of(pieces) - 1;
    Piece& piece = pieces[id];
    if (id > 0 && piece.step < pieces[id - 1].step) return false;
    if (piece.parent == no_index) return piece.step == 0;

    Piece& parent = pieces[piece.parent];
    if (parent.child_count == 0) parent.first_child = id;
    piece.depth = parent.depth + 1;
    ++parent.child_count;
    return parent.first_child + parent.child_count == id + 1 && piece.step > parent.step &&
           piece.step == pieces[parent.first_child].step;
}

/// Whether the bonds are sorted, join only leaves, and connect all the leaves into one island.
bool is_one_island(const AssetData& data, Memory* scratch) {
    const std::vector<Bond>& bonds = data.finest.bonds;
    DisjointSets sets(count_of(data.fragments), scratch);
    std::size_t island_count = data.finest.fragments.size();
    for (std::size_t i = 0; i < bonds.size(); ++i) {
        const auto a = static_cast<Index>(bonds[i].a);
        const auto b = static_cast<Index>(bonds[i].b);
        if (a >= b || data.fragments[a].child_count > 0 || data.fragments[b].child_count > 0) return false;
        if (i > 0 && !comes_before(bonds[i - 1], bonds[i])) return false;
        if (sets.join(a, b)) --island_count;
    }
    return island_count == 1;
}

/// Migrates a material from before version 3. It gets the strengths of the preset that it evidently came from, or else
/// those of stone, and the style of the asset's options.
Material with_strengths(const Material& old, const BakeOptions& options) {
    Material material;
    for (const BakeOptions& preset : {wood(), glass(), flesh()}) {
        const Material& known = preset.material;
        const bool has_same_figures = known.density == old.density && known.toughness == old.toughness;
        if (has_same_figures || known.interior_color == old.interior_color) material = known;
    }
    material.density = old.density;
    material.toughness = old.toughness;
    material.grain = old.grain;
    material.grain_axis = old.grain_axis;
    material.interior_color = old.interior_color;
    material.bleeds = old.bleeds;
    material.style = material_of(options).style;
    return material;
}

Result<Asset> load_module(std::span<const std::byte> bytes, Memory* memory);

class AssetLoader {
public:
    AssetLoader(SectionReader& sections, AssetData& data)
        : sections_(sections), data_(data), pool_(&data.memory), scratch_(pool_) {}

    /// `memory` is for an assembly's modules.
    Status load(Memory* memory) {
        sections_.read("HEAD", [&](ByteReader& bytes) {
            transfer_head(bytes, sections_.version(), data_, data_.known_digest.emplace());
        });
        append(data_.attachment, sections_.content("user"));
        if (sections_.content("MODS").empty()) return load_baked();

        Status placed;
        sections_.read("MODS", [&](ByteReader& bytes) {
            placed = read_modules(bytes, data_, load_module, memory);
            bytes.require(placed && !bytes.failed() && is_one_island(data_, scratch_.memory()));
        });
        return placed ? sections_.status() : placed;
    }

private:
    Status load_baked() {
        sections_.read("SUBJ", [&](ByteReader& bytes) { transfer_subject(bytes, sections_.version(), data_.subject); });
        if (sections_.status()) finish_materials();
        if (!sections_.content("LIMB").empty()) {
            sections_.read("LIMB", [&](ByteReader& bytes) { transfer_limbs(bytes, data_.subject); });
        }
        sections_.read("FRAG", [&](ByteReader& bytes) { read_fragments(bytes); });
        sections_.read("BOND", [&](ByteReader& bytes) {
            transfer_bonds(bytes, data_.finest.bonds, data_.pieces.size());
            bytes.require(!bytes.failed() && is_one_island(data_, scratch_.memory()));
        });
        sections_.read("PLUG", [&](ByteReader& bytes) { read_ejecta(bytes); });
        sections_.read("REPT", [&](ByteReader& bytes) {
            transfer_report(bytes, data_.report, data_.subject.source.parts.size());
        });
        if (sections_.status()) data_.add_sole_instance();
        return sections_.status();
    }

    void finish_materials() {
        Subject& subject = data_.subject;
        for (SourcePart& part : subject.source.parts) {
            if (sections_.version() < 3) part.material = with_strengths(part.material, data_.options);
            if (sections_.version() < 5) part.material.interior = guess_interior(part.material);
        }
        number_materials(subject.source);
        for (Shell& shell : subject.shells) {
            shell.material = subject.source.parts[shell.part].material_id;
        }
    }

    /// Fails the reader unless the piece is closed and has a cell. Only a body's shards may have deferred cells.
    static void require_sound(ByteReader& bytes, const Piece& piece, PieceCheck& check) {
        bytes.require(!bytes.failed() && !piece.cell.is_deferred() && check.passes(piece));
    }

    void read_fragments(ByteReader& bytes) {
        const Index count = bytes.take_length(min_piece_bytes);
        bytes.require(count > 0 && count < 2 * max_fragments);
        Array<MassProperties> masses(scratch_.memory());
        bytes.known_length(masses, count, min_piece_bytes);
        data_.pieces.reserve(masses.size());
        PieceCheck check(data_.subject, sections_.checksum_of("FRAG"), scratch_.memory());
        for (Index id = 0; id < count && !bytes.failed(); ++id) {
            transfer_fragment(bytes, sections_.version(), id, data_.pieces.emplace_back(&data_.memory), masses[id],
                              data_.subject);
            require_sound(bytes, data_.pieces.back(), check);
            bytes.require(!bytes.failed() && link_to_parent(data_.pieces));
        }
        if (bytes.failed()) return;

        data_.fragments.reserve(count);
        for (Index id = 0; id < count; ++id) {
            data_.fragments.push_back(describe_fragment(id, data_.pieces[id], masses[id], data_.subject));
        }
        data_.finest.fragments = frontier_ids(data_.pieces, no_index);
        bytes.require(data_.finest.fragments.size() <= max_fragments);
    }

    void read_ejecta(ByteReader& bytes) {
        const Index count = bytes.take_length(min_piece_bytes);
        PieceCheck check(data_.subject, sections_.checksum_of("PLUG"), scratch_.memory());
        for (Index i = 0; i < count && !bytes.failed(); ++i) {
            data_.ejecta.push_back({Piece(&data_.memory), {}});
            transfer_plug(bytes, sections_.version(), data_.ejecta.back(), data_.subject);
            require_sound(bytes, data_.ejecta.back().piece, check);
        }
    }

    SectionReader& sections_;
    AssetData& data_;
    ScratchPool pool_;
    ScratchPool::Lease scratch_;
};

Result<Asset> with_stored_modes(const Asset& asset, SectionReader& sections) {
    if (sections.content("mode").empty()) return asset;
    AssetModes stored;
    sections.read("mode", [&](ByteReader& bytes) {
        transfer_modes(bytes, stored.modes);
        stored.cells = AssetData::of(asset).frontier_ids(stored.modes.cell_count);
        bytes.require(stored.cells.size() == stored.modes.cell_count);
    });
    if (!sections.status()) return sections.status().error();
    return AssetData::with_modes(asset, std::move(stored));
}

Result<Asset> read_asset(SectionReader& sections, Memory* memory) {
    std::shared_ptr<AssetData> data = AssetData::make(memory);
    if (const Status status = AssetLoader(sections, *data).load(memory); !status) return status.error();
    if (data->guard.has_refused()) return out_of_memory_error();
    return with_stored_modes(AssetData::share(std::move(data)), sections);
}

Result<Asset> load_module(std::span<const std::byte> bytes, Memory* memory) {
    Result<SectionReader> sections = SectionReader::open(asset_format, bytes);
    if (!sections) return sections.error();
    if (!sections->content("MODS").empty())
        return Error{ErrorCode::invalid_input, "the asset is corrupt: a module is an assembly"};
    return read_asset(*sections, memory);
}

SectionWriter start_asset(const AssetData& data, std::vector<std::byte>& out) {
    SectionWriter sections(asset_format, out);
    const std::uint64_t digest = data.digest();
    sections.add("HEAD", [&](ByteWriter& bytes) { transfer_head(bytes, asset_format.version, data, digest); });
    return sections;
}

/// All but the modes and the attachment, for an asset that is no assembly.
SectionWriter write_baked(const AssetData& data, std::vector<std::byte>& out) {
    SectionWriter sections = start_asset(data, out);
    sections.add("SUBJ", [&](ByteWriter& bytes) { transfer_subject(bytes, asset_format.version, data.subject); });
    if (data.subject.is_character()) {
        sections.add("LIMB", [&](ByteWriter& bytes) { transfer_limbs(bytes, data.subject); });
    }
    sections.add("FRAG", [&](ByteWriter& bytes) {
        bytes.varint(count_of(data.pieces));
        for (Index id = 0; id < data.pieces.size() && out.size() <= max_asset_bytes; ++id) {
            transfer_fragment(bytes, asset_format.version, id, data.pieces[id], data.fragments[id].mass, data.subject);
        }
    });
    sections.add("BOND", [&](ByteWriter& bytes) { transfer_bonds(bytes, data.finest.bonds, data.pieces.size()); });
    sections.add("PLUG", [&](ByteWriter& bytes) {
        bytes.varint(count_of(data.ejecta));
        for (const Ejected& plug : data.ejecta) {
            transfer_plug(bytes, asset_format.version, plug, data.subject);
        }
    });
    sections.add("REPT", [&](ByteWriter& bytes) { transfer_report(bytes, data.report, 0); });
    return sections;
}

SectionWriter write_assembly(const AssetData& data, std::vector<std::byte>& out) {
    SectionWriter sections = start_asset(data, out);
    const auto save_module = [](const AssetData& own, std::vector<std::byte>& own_bytes) {
        write_baked(own, own_bytes);
    };
    sections.add("MODS", [&](ByteWriter& bytes) { write_modules(bytes, data, save_module); });
    return sections;
}

void write_asset(const Asset& asset, std::span<const std::byte> attachment, std::vector<std::byte>& out) {
    const AssetData& data = AssetData::of(asset);
    SectionWriter sections = data.is_assembly() ? write_assembly(data, out) : write_baked(data, out);
    if (asset.modes() != nullptr)
        sections.add("mode", [&](ByteWriter& bytes) { transfer_modes(bytes, *asset.modes()); });
    if (!attachment.empty()) sections.add_bytes("user", attachment);
}

Error too_large() {
    return {ErrorCode::limit_exceeded, "a stored asset may be at most 2 GiB"};
}

}  // namespace
}  // namespace sunder::detail

namespace sunder {

Result<Asset> Asset::load(std::span<const std::byte> bytes, std::pmr::memory_resource* memory) {
    if (bytes.size() > max_asset_bytes) return detail::too_large();
    Result<detail::SectionReader> sections = detail::SectionReader::open(detail::asset_format, bytes);
    if (!sections) return sections.error();
    return detail::read_asset(*sections, memory);
}

Status Asset::save(std::vector<std::byte>& out, std::span<const std::byte> attachment) const {
    if (attachment.size() > max_asset_bytes) return detail::too_large();
    detail::write_asset(*this, attachment, out);
    if (out.size() <= max_asset_bytes) return {};
    out.clear();
    return detail::too_large();
}

}  // namespace sunder
