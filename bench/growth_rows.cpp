// How time and memory grow with the job.
#include "bench/memory.hpp"
#include "bench/row.hpp"
#include "bench/workloads.hpp"

#include <sunder/thread_pool.hpp>

#include <fmt/format.h>

#include <thread>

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

/// Rows with no target, for jobs from `first` to `last` in steps of ten times.
void add_sweep(std::vector<Row>& rows, const std::string& name, MakeSubject make, std::uint32_t first,
               std::uint32_t last) {
    for (std::uint32_t size = first; size <= last; size *= 10) {
        const auto describe = [=] {
            const script::Subject subject = make(size);
            const double time = best_time(bake_work(subject), size == last ? 3 : 10);
            return fmt::format("{} {}: {:.4g} ms, {:.3g} MB at the peak", size, name, time, peak_megabytes(subject));
        };
        rows.push_back({.name = "sweep/" + name, .describe = describe});
    }
}

/// A row with no target for each power of two up to the number of cores.
void add_thread_sweep(std::vector<Row>& rows) {
    for (unsigned threads = 1; threads <= std::thread::hardware_concurrency(); threads *= 2) {
        const auto describe = [=] {
            ThreadPool pool(threads);
            const Services services{.parallel_for = pool.parallel_for()};
            const double skull = best_time(bake_work(shared_subject("dense/skull.obj", 256), services), 20);
            const double wall = best_time(bake_work(wall_in_pieces(1000), services), 10);
            return fmt::format("on {}: the skull to 256 in {:.4g} ms, the wall to 1000 in {:.4g} ms", threads, skull,
                               wall);
        };
        rows.push_back({.name = "sweep/threads", .describe = describe});
    }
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
    add_sweep(rows, "triangles", ring_subject, 1000, 1'000'000);
    add_sweep(rows, "pieces", wall_in_pieces, 10, 10'000);
    add_thread_sweep(rows);
    return rows;
}

}  // namespace sunder::bench
