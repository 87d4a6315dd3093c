// Bakes and breaks random subjects for as long as it is asked to, and names each round that goes wrong.
#include "checks/checks.hpp"
#include "soak/round.hpp"

#include <sunder/io/model.hpp>

#include <fmt/format.h>
#include <unistd.h>
#include <CLI/CLI.hpp>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include "checks/levels.hpp"
#include "checks/structures.hpp"

namespace sunder::test {
namespace {

struct SoakOptions {
    std::uint32_t first = 0;
    std::uint32_t rounds = 1000;
    std::uint32_t cuts = 10;
    std::uint32_t model_every = 50;
    unsigned patience = 120;
    bool has_harm = false;
    bool has_assemblies = false;
    bool has_scenes = false;
    std::vector<std::string> models;
};

/// What to say if the round in hand crashes or hangs.
std::array<char, 512> last_words{};
volatile std::sig_atomic_t last_words_size = 0;

extern "C" void say_last_words(int signal) {
    [[maybe_unused]] const auto written = write(STDOUT_FILENO, last_words.data(), last_words_size);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void watch(const std::string& round, unsigned patience) {
    const std::string words = round + ": it crashed or hung\n";
    last_words_size = static_cast<int>(words.copy(last_words.data(), last_words.size()));
    alarm(patience);
}

/// Plays one round, and says what went wrong in it.
template <class Play>
bool has_fault(const std::string& name, const SoakOptions& options, Play play) {
    watch(name, options.patience);
    try {
        play();
        return false;
    } catch (const std::runtime_error& fault) {
        fmt::print("{}: {}\n", name, fault.what());
        std::fflush(stdout);
        return true;
    }
}

NamedSubject read_subject(const std::string& path) {
    const io::Model model = must(io::read_model(path, {.keep_carried = true}));
    return {{.parts = model.parts, .buffers = model.data, .rig = model.rig}, path};
}

void print(const SoakCounts& counts, std::uint32_t faults) {
    fmt::print("{} bakes, {} live cuts, {} that changed nothing, {} blows, {} pieces audited: {} faults\n",
               counts.bakes, counts.cuts, counts.misses, counts.blows, counts.pieces, faults);
    std::fflush(stdout);
}

/// `play` takes the round's number.
template <class Play>
int soak_by_number(const SoakOptions& options, const char* kind, Play play) {
    std::uint32_t faults = 0;
    for (std::uint32_t round = options.first; round - options.first < options.rounds; ++round) {
        faults += has_fault(fmt::format("{} {}", kind, round), options, [&] { play(round); }) ? 1 : 0;
    }
    fmt::print("{} rounds, of {} steps each: {} faults\n", options.rounds, options.cuts, faults);
    return faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int soak(const SoakOptions& options) {
    std::vector<NamedSubject> models;
    models.reserve(options.models.size());
    for (const std::string& path : options.models) {
        models.push_back(read_subject(path));
    }

    SoakCounts counts;
    std::uint32_t faults = 0;
    for (std::uint32_t done = 0; done < options.rounds; ++done) {
        const std::uint32_t round = options.first + done;
        Dice dice(round);
        const bool takes_a_model = !models.empty() && round % options.model_every == 0;
        NamedSubject subject =
            takes_a_model ? models[round / options.model_every % models.size()] : generated_subject(dice);
        const std::string name = fmt::format("round {}, of {}", round, subject.name);
        const auto play = [&] { soak_round(std::move(subject), dice, options.cuts, options.has_harm, counts); };
        faults += has_fault(name, options, play) ? 1 : 0;
        if (done % 1000 == 999 && done + 1 < options.rounds) print(counts, faults);
    }
    print(counts, faults);
    return faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int run(int argc, char** argv) {
    SoakOptions options;
    CLI::App app(
        "Bakes and breaks random subjects, with an audit at every step. A round depends on its number alone, "
        "and on the list of models if it takes one.");
    app.option_defaults()->always_capture_default();
    app.add_option("MODEL", options.models, "Model files, taken in turn beside the generated shapes");
    app.add_option("--first", options.first, "The first round's number");
    app.add_option("--rounds", options.rounds, "How many bakes");
    app.add_option("--cuts", options.cuts, "Live cuts in each round")->check(CLI::Range(0, 100000));
    app.add_option("--model-every", options.model_every, "One round in so many takes a model")
        ->check(CLI::PositiveNumber);
    app.add_option("--patience", options.patience, "Seconds after which a round has hung");
    app.add_flag("--harm", options.has_harm, "Vary the materials, and mix in bullets, explosions and collisions");
    app.add_flag("--assemblies", options.has_assemblies, "Damage and settle random assemblies instead");
    app.add_flag("--scenes", options.has_scenes, "Fight in scenes, with peers and saves, instead");
    CLI11_PARSE(app, argc, argv);
    for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS, SIGALRM}) {
        std::signal(signal, say_last_words);
    }
    if (options.has_assemblies) {
        return soak_by_number(options, "assembly",
                              [&](std::uint32_t round) { play_with_assembly(round, options.cuts); });
    }
    if (options.has_scenes) {
        return soak_by_number(options, "scene", [&](std::uint32_t round) { play_level(round, 1 + 9 * options.cuts); });
    }
    return soak(options);
}

}  // namespace
}  // namespace sunder::test

int main(int argc, char** argv) {
    try {
        return sunder::test::run(argc, argv);
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "sunder-soak: %s\n", failure.what());
        return EXIT_FAILURE;
    }
}
