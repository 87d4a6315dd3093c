// What every command does first: read one model and bake it as asked, or load an asset that was baked before.
#pragma once

#include "common/progress_line.hpp"
#include "script/pieces.hpp"
#include "script/recipe.hpp"
#include "script/script.hpp"

#include <sunder/bake.hpp>
#include <sunder/io/asset_file.hpp>
#include <sunder/thread_pool.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sunder::app {

using script::has_extension;
using script::is_json;
using script::is_stored;

/// The first of the request's options that cannot apply to a .sunder file, if there is one.
std::optional<std::string> option_needing_source(const script::BakeRequest& request);

/// Fails if the script, whose file is `name`, has such an option.
Status check_bake_request(const std::string& name, const script::Script& script);

struct Baked {
    std::string name;  ///< As it was given.
    Asset asset;
    io::SourceNotes notes;
    /// Empty for a stored asset of which none were asked, and where sizes or materials' own counts decide.
    std::optional<std::uint32_t> pieces_asked{};
    double read_ms = 0;
    double bake_ms = 0;
    BakeOptions options{};  ///< The defaults, for a stored asset or a script's assembly.

    /// As `BodyOptions::frontier`: the finest, unless a count of pieces was asked of a stored asset.
    std::uint32_t frontier() const;
    /// Null if nothing moves the model.
    const std::shared_ptr<const io::Rig>& rig() const { return notes.model.rig; }
};

/// Gives the asset fracture modes, and adds the time to `bake_ms`.
Status add_modes(Baked& baked, const ModeOptions& options, ProgressLine& line);

/// An asset with the pieces of one frontier built, the time for which is in `bake_ms`.
struct Job : Baked {
    std::vector<Bond> bonds;
    std::vector<script::Piece> pieces;
    std::vector<std::vector<FragmentId>> islands;
};

/// What the models of one request share. Each error's message starts with the file that it is about.
class Baker {
public:
    explicit Baker(script::BakeRequest request);

    /// Reads the request's file of cells, if it has one. Call it once, before the others.
    Status read_cells();

    Result<Baked> bake(const std::string& name, ProgressLine& line);
    Result<Job> run(const std::string& name, ProgressLine& line);

private:
    Result<Baked> load(const std::string& name) const;
    Result<ParallelFor> start_threads();
    Result<Services> start_baking(ProgressLine& line);

    script::BakeRequest request_;
    std::optional<ThreadPool> pool_;  ///< Started on first use, so that until then the process can be forked.
};

/// For a request that has one model.
Result<Baked> bake_one(const std::string& name, const script::BakeRequest& request, ProgressLine& line);

}  // namespace sunder::app
