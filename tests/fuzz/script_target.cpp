// Scripts. One that is accepted is played on a small asset, whatever model it names.
#include "fuzz/mutate_json.hpp"
#include "fuzz/target.hpp"
#include "script/player.hpp"

namespace sunder::test {
namespace {

/// Enough to show that the options which a script may give are ones that the library survives.
void play_a_little(const script::Script& script, std::size_t first) {
    static const Asset asset = must(bake_modes(bake_builtin("bust", 4), {.count = 2}));
    script::Player player(asset, script);
    Blood blood({}, script.blood);
    if (!script.events.empty()) player.skip_to(script.events[first % script.events.size()].tick);
    for (int count = 0; count < 2 && !player.finished(); ++count) {
        const Result<script::EventReport> report = player.play_next();
        if (!report) {
            expect_clear(report.error());
            return;
        }
        for (const Outcome& outcome : player.outcomes()) {
            blood.follow(0, outcome);
        }
        blood.step(report->tick);
    }
    expect_no(find_island_fault(player.body()));
}

void parse_and_play(Input input) {
    const Result<script::Script> script = script::parse_script(text_of(input));
    if (!script) {
        expect_clear(script.error());
        return;
    }
    script::Subject subject = must(script::builtin_subject("bust"));
    static_cast<void>(script::apply_recipe(subject, script->bake.recipe));
    play_a_little(*script, input.size());
}

std::vector<Bytes> script_seeds() {
    std::vector<Bytes> seeds;
    for (const char* folder : {"demos", "tests/cli/scripts", "tests/fuzz/scripts"}) {
        const std::vector<Bytes> files = files_in(folder);
        seeds.insert(seeds.end(), files.begin(), files.end());
    }
    return seeds;
}

Bytes mutate_script(Input input, std::uint32_t seed) {
    return bytes_of(mutate_json(text_of(input), seed));
}

}  // namespace

FuzzTarget script_target() {
    return {"script", parse_and_play, script_seeds, mutate_script};
}

}  // namespace sunder::test
