// Finding what the notes say of a fragment. In an assembly, tags and indices count within a module.
#pragma once

#include <sunder/fragment.hpp>
#include <sunder/io/asset_file.hpp>

#include <cstdint>
#include <map>
#include <set>
#include <utility>

namespace sunder::app {

/// The note of the module with that `Fragment::instance`. An asset that is no assembly is its own one module.
inline io::ModuleNote module_note(const io::SourceNotes& notes, std::uint32_t instance) {
    if (!notes.modules.empty()) return instance < notes.modules.size() ? notes.modules[instance] : io::ModuleNote{};
    return {.part_count = static_cast<std::uint32_t>(notes.parts.size()),
            .cell_count = static_cast<std::uint32_t>(notes.cell_names.size())};
}

class PartNotes {
public:
    /// They must outlive it.
    explicit PartNotes(const io::SourceNotes& notes) : notes_(notes) {
        std::set<std::uint32_t> seen;
        for (std::uint32_t instance = 0; instance == 0 || instance < notes.modules.size(); ++instance) {
            const io::ModuleNote module = module_note(notes, instance);
            if (module.part_count == 0 || !seen.insert(module.first_part).second) continue;
            for (std::uint32_t i = 0; i < module.part_count; ++i) {
                const io::PartNote& part = notes.parts[module.first_part + i];
                parts_.try_emplace({module.first_part, part.tag}, &part);
            }
        }
    }

    /// That of the part which most of it comes from. Null in an asset that a game saved.
    const io::PartNote* find(const Fragment& fragment) const {
        const io::ModuleNote module = module_note(notes_, fragment.instance);
        const auto found = parts_.find({module.first_part, fragment.tag});
        return module.part_count > 0 && found != parts_.end() ? found->second : nullptr;
    }

private:
    const io::SourceNotes& notes_;
    /// By its module's first part, and its tag.
    std::map<std::pair<std::uint32_t, std::uint64_t>, const io::PartNote*> parts_;
};

}  // namespace sunder::app
