#include "asset/assembly_bytes.hpp"

#include "asset/module_overlaps.hpp"
#include "asset/place_modules.hpp"
#include "bonds/bonds.hpp"
#include "piece/piece_bytes.hpp"

namespace sunder::detail {

namespace {

constexpr std::size_t min_placement_bytes = 66;

void transfer_placement(auto& bytes, auto& placed) {
    for (auto& number : placed.transform) {
        bytes.number(number);
    }
    bytes.varint(placed.slot_offset);
}

void transfer_joints(auto& bytes, auto& assembly) {
    bytes.number(assembly.gap, max_module_gap);
    bytes.require(assembly.gap >= 0);
    bytes.length(assembly.turned_joints, 2);
    for (auto& pair : assembly.turned_joints) {
        bytes.index(pair.from, assembly.modules.size());
        bytes.index(pair.to, assembly.modules.size());
    }
    bytes.require(std::ranges::is_sorted(assembly.turned_joints));
}

void transfer_overlapped(auto& bytes, auto& overlapped, Index fragment_count) {
    bytes.length(overlapped, 54);
    Index next = 0;
    for (auto& entry : overlapped) {
        transfer_ascending(bytes, entry.fragment, next, fragment_count);
        transfer_surplus(bytes, entry.surplus);
        transfer_mass(bytes, entry.mass);
    }
}

bool joins_modules(const AssetData& assembly, const Bond& bond) {
    return assembly.fragments[static_cast<Index>(bond.a)].instance !=
           assembly.fragments[static_cast<Index>(bond.b)].instance;
}

}  // namespace

void write_modules(ByteWriter& bytes, const AssetData& assembly, SaveModule save) {
    // A module's asset comes with its first placement.
    std::vector<const AssetData*> sources;
    std::vector<std::byte> stored;
    bytes.varint(count_of(assembly.assembly.modules));
    for (const Module& placed : assembly.assembly.modules) {
        const AssetData* source = &AssetData::of(placed.asset);
        const auto index = static_cast<Index>(std::ranges::find(sources, source) - sources.begin());
        bytes.varint(index);
        if (index == sources.size()) {
            sources.push_back(source);
            save(*source, stored);
            bytes.varint(count_of(stored));
            bytes.put_bytes(stored);
        }
        transfer_placement(bytes, placed);
    }
    transfer_joints(bytes, assembly.assembly);

    transfer_overlapped(bytes, assembly.assembly.overlapped, count_of(assembly.fragments));

    std::vector<Bond> between(assembly.finest.bonds);
    std::erase_if(between, [&](const Bond& bond) { return !joins_modules(assembly, bond); });
    transfer_bonds(bytes, std::as_const(between), assembly.fragments.size());
}

Status read_modules(ByteReader& bytes, AssetData& assembly, LoadModule load, Memory* memory) {
    std::vector<Asset> sources;
    const Index count = bytes.take_length(min_placement_bytes);
    bytes.require(count > 0 && count <= max_modules);
    for (Index i = 0; i < count && !bytes.failed(); ++i) {
        Index index = 0;
        bytes.varint(index, count_of(sources));
        if (index == sources.size()) {
            const std::span<const std::byte> stored = bytes.take_bytes(bytes.take_length(1));
            if (bytes.failed()) return {};
            const Result<Asset> source = load(stored, memory);
            if (!source) return source.error();
            sources.push_back(*source);
        }
        if (bytes.failed()) return {};
        transfer_placement(bytes, assembly.assembly.modules.emplace_back(Module{sources[index]}));
    }
    transfer_joints(bytes, assembly.assembly);
    if (bytes.failed()) return {};
    if (Status status = place_modules(assembly, memory); !status) return status;

    std::vector<Overlapped> overlapped;
    transfer_overlapped(bytes, overlapped, count_of(assembly.fragments));
    std::vector<Bond> between;
    transfer_bonds(bytes, between, assembly.fragments.size());
    if (bytes.failed()) return {};
    const auto is_possible = [&](const Bond& bond) {
        return joins_modules(assembly, bond) && bond.kind != BondKind::surface;
    };
    bytes.require(std::ranges::all_of(between, is_possible) && std::ranges::is_sorted(between, comes_before));
    if (bytes.failed()) return {};
    add_module_bonds(assembly, between);
    set_overlapped(assembly, overlapped);
    return {};
}

}  // namespace sunder::detail
