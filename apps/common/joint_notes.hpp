// The notes of an assembly, put together from those of its modules.
#pragma once

#include "common/job.hpp"

#include <sunder/io/materials.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace sunder::app {

class JointNotes {
public:
    /// Takes in a bake whose skin has no slot from `slots` up. Returns its number, which counts from 0.
    std::size_t add(const Baked& module, std::uint32_t slots);
    std::uint32_t slot_offset(std::size_t number) const { return bakes_[number].slot_offset; }

    /// That bake is the assembly's next module.
    void place(std::size_t number);
    void warn(std::string warning);

    io::SourceNotes finish() &&;

private:
    struct Bake {
        std::uint32_t slot_offset = 0;
        std::vector<io::ModuleNote> modules{};  ///< Several, if it is an assembly itself.
    };

    io::SourceNotes notes_;
    std::vector<Bake> bakes_;
    std::vector<io::SlotRun> runs_;
    std::uint32_t next_slot_ = 0;
};

}  // namespace sunder::app
