// How time and memory grow with the job.
#include "bench/memory.hpp"
#include "bench/row.hpp"
#include "bench/workloads.hpp"

namespace sunder::bench {
namespace {

using MakeSubject = script::Subject (*)(std::uint32_t size);

/// A box has next to no triangles, so that all its cost is the pieces'.
script::Subject wall_in_pieces(std::uint32_t pieces) {
    return builtin("wall", pieces);
}

/// The rows for a job of `size` and one ten times as large.
void add_tenfold(std::vector<Row>& rows, const std::string& name, const std::string& work, MakeSubject make,
                 std::uint32_t size) {
    constexpr double must = 13;
    constexpr double aim = 10;
    const std::string large = work + " " + std::to_string(10 * size) + " " + name;
    const std::string small = std::to_string(size) + " " + name;
    const auto time = [=] { return best_times(bake_work(make(10 * size)), bake_work(make(size)), 7); };
    const auto memory = [=] { return Figures{peak_megabytes(make(10 * size)), peak_megabytes(make(size))}; };
    rows.push_back({name + "/time", large, small, "ms", Ratio::cost, must, aim, time});
    rows.push_back({name + "/memory", large, small, "MB", Ratio::cost, must, aim, memory});
}

Figures skull_memory() {
    const script::Subject subject = shared_subject("dense/skull.obj", 256);
    return {peak_megabytes(subject), source_megabytes(subject)};
}

}  // namespace

std::vector<Row> growth_rows() {
    std::vector<Row> rows;
    add_tenfold(rows, "triangles", "ring of", ring_subject, 20'000);
    add_tenfold(rows, "pieces", "wall to", wall_in_pieces, 500);
    rows.push_back({"skull/memory", "peak, skull to 256", "the source mesh", "MB", Ratio::cost, 40, 10, skull_memory});
    return rows;
}

}  // namespace sunder::bench
