// From one model's name to its asset and the notes on it.
#pragma once

#include "common/job.hpp"
#include "script/buildings.hpp"

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

namespace sunder::app {

/// A model file or a built-in, read and not yet baked.
struct Source {
    script::Subject subject{};
    io::Model model{};                                   ///< A file's materials and warnings.
    std::shared_ptr<const script::Building> building{};  ///< If it is one. `subject` is then its `joint_subject`.
    double read_ms = 0;
    std::map<std::filesystem::path, std::shared_ptr<const io::ImageFile>> images{};  ///< For cut faces.
};

enum class Purpose : std::uint8_t {
    alone,
    module,  ///< Of an assembly. It loses its joints and its own anchors.
};

/// Fills in `Recipe::cells` from the request's file of them, if it has one.
Status read_cells(script::BakeRequest& request);

// An error's message starts with the model's name.

Result<Source> read_source(const std::string& name, const script::BakeRequest& request);
Result<Baked> bake_source(const std::string& name, Source source, const script::BakeRequest& request, Purpose purpose,
                          const Services& services);
/// For a .sunder file.
Result<Baked> load_stored(const std::string& name);

}  // namespace sunder::app
