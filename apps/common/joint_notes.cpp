#include "common/joint_notes.hpp"

#include "common/part_notes.hpp"

#include <algorithm>
#include <utility>

namespace sunder::app {
namespace {

/// That of the parts which have no interior of their own. In an assembly it needs a name, as it is one of several.
io::Interior usual_interior(const io::SourceNotes& notes) {
    const auto is_usual = [&](const io::PartNote& part) {
        const auto is_its = [&](const auto& entry) { return entry.second.name == part.material; };
        return std::ranges::none_of(notes.interior.interiors, is_its);
    };
    const auto part = std::ranges::find_if(notes.parts, is_usual);
    return {part != notes.parts.end() ? part->material : "", notes.interior.material,
            notes.interior.interior_roughness};
}

}  // namespace

std::size_t JointNotes::add(const Baked& module, std::uint32_t slots) {
    const io::SourceNotes& more = module.notes;
    if (bakes_.empty()) notes_.interior = {more.interior.material, more.interior.interior_roughness};

    const auto& own = more.interior.interiors;
    if (!own.empty() && !is_stored(module.name)) slots = std::max(slots, own.rbegin()->first + 1);
    const io::Interior usual = usual_interior(more);
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
        const auto found = own.find(slot);
        notes_.interior.interiors.emplace(next_slot_ + slot, found != own.end() ? found->second : usual);
    }

    Bake& bake = bakes_.emplace_back(Bake{next_slot_});
    const std::size_t count = std::max<std::size_t>(modules_of(module.asset).size(), 1);
    for (std::uint32_t instance = 0; instance < count; ++instance) {
        io::ModuleNote& note = bake.modules.emplace_back(module_note(more, instance));
        if (note.name.empty()) note.name = module.name;
        note.first_part += static_cast<std::uint32_t>(notes_.parts.size());
        note.first_cell += static_cast<std::uint32_t>(notes_.cell_names.size());
    }
    notes_.parts.insert(notes_.parts.end(), more.parts.begin(), more.parts.end());
    notes_.cell_names.insert(notes_.cell_names.end(), more.cell_names.begin(), more.cell_names.end());
    std::vector<io::LeftOutNode>& left_out = notes_.model.left_out;
    left_out.insert(left_out.end(), more.model.left_out.begin(), more.model.left_out.end());
    runs_.push_back({more.model, slots});
    next_slot_ += slots;
    return bakes_.size() - 1;
}

void JointNotes::place(std::size_t number) {
    notes_.modules.insert(notes_.modules.end(), bakes_[number].modules.begin(), bakes_[number].modules.end());
}

void JointNotes::warn(std::string warning) {
    notes_.model.warnings.push_back(std::move(warning));
}

io::SourceNotes JointNotes::finish() && {
    notes_.model.data = io::join_materials(runs_).data;
    return std::move(notes_);
}

}  // namespace sunder::app
