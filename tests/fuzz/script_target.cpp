// Scripts. One that is accepted is played on a small asset, whatever model it names.
#include "fuzz/mutate_json.hpp"
#include "fuzz/target.hpp"
#include "script/assembly_plan.hpp"
#include "script/player.hpp"

#include <algorithm>

namespace sunder::test {
namespace {

/// Enough to show that the options which a script may give are ones that the library survives.
void play_a_little(const script::Script& script, std::size_t first) {
    static const Asset asset = must(bake_modes(bake_builtin("bust", 4), {.count = 2}));
    script::Player player(asset, script);
    // So that there is something to settle.
    if (script.bake.recipe.stands_on_ground) must(player.anchor({{-1, -1, -1}, {1, -0.49F, 1}}));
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

/// An entry that is a script would be read from wherever its path leads.
void plan_without_files(const script::Script& script) {
    const auto is_script = [](const script::AssemblyEntry& entry) { return script::is_json(entry.model); };
    if (!script.bake.assembly || std::ranges::any_of(*script.bake.assembly, is_script)) return;
    const Result<script::AssemblyPlan> plan = script::plan_assembly(script.model, script.bake);
    if (!plan) expect_clear(plan.error());
}

void parse_and_play(Input input) {
    const Result<script::Script> script = script::parse_script(text_of(input));
    if (!script) {
        expect_clear(script.error());
        return;
    }
    plan_without_files(*script);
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
