// Scripts that `sunder play` refuses, and what it says of each.
#include "cli/command_test.hpp"

namespace sunder::cli_test {
namespace {

class BadScript : public CommandTest {
protected:
    void expect_refused(const std::string& text, const std::string& message) const {
        write("bad.json", text);
        expect_failure({"play", "bad.json", "-o", "out.glb"}, 1, {"bad.json: ", message});
        EXPECT_THAT(files(), testing::Not(testing::Contains("out.glb")));
    }

    /// The model does not exist, so a fault that is named was found before baking.
    void expect_keys_refused(const std::string& keys, const std::string& message) const {
        expect_refused(R"({"model": "absent.obj", "events": [], )" + keys + "}", message);
    }

    void expect_event_refused(const std::string& event, const std::string& message) const {
        const std::string start = R"({"model": "absent.obj", "ticks": 9, "events": [{"tick": 8, "snapshot": {}}, )";
        expect_refused(start + event + "]}", message);
    }
};

TEST_F(BadScript, TextThatIsNoScriptIsNamed) {
    expect_refused("", "is empty");
    expect_refused("// A note\n{}", "JSON has no comments");
    expect_refused("[]", "takes an object");
    expect_refused("{\"model\": \"a.obj\",\n\"events\": [,]}", "line 2");
    expect_refused(R"({"model": "builtin:bust", "events": [{"tick": 1e999}]})", "events[0].tick");
    expect_refused(std::string("\xFF\xFE{\0}\0", 6), "UTF-8");
    expect_refused(R"({"events": []})", "model: is missing");
    expect_refused(R"({"model": "builtin:bust"})", "events: is missing");
    expect_refused(R"({"model": "", "events": []})", "model: takes a path");
    expect_refused(R"({"model": "builtin:bust", "events": {}})", "events: takes a list");
    expect_failure({"play", "absent.json"}, 1, {"absent.json: cannot be read"});
    expect_failure({"play", "."}, 1, {"folder"});
}

TEST_F(BadScript, TheUsualSlipsHaveARemedy) {
    expect_keys_refused(R"("threshold": 0,5)", "decimal comma");
    expect_event_refused(R"({"tick": 1, "blast": {"at": [0,5, 1, 0]}})", "decimal comma");
    expect_keys_refused(R"("threshold": 0.5,)", "a comma too many");
    expect_keys_refused("\u201Cthreshold\u201D: 1", "straight double quotes");
    expect_keys_refused("'threshold': 1", "straight double quotes");
    expect_keys_refused(R"("a\u0000b": 1)", "a?b: unknown key");
    expect_refused(R"({"model": "C:\models\a.obj"})", "write / in a path");
    expect_refused("{\"model\": \"caf\xE9.obj\"}", "save it as UTF-8");
}

TEST_F(BadScript, ABadSettleIsNamed) {
    expect_event_refused(R"({"tick": 1, "settle": {"gravity": 9.81}})",
                         "events[1].settle.gravity: takes three numbers");
    expect_event_refused(R"({"tick": 1, "settle": {"loads": [{"at": [0, 0, 0]}]}})", "loads[0].force: is missing");
    expect_event_refused(R"({"tick": 1, "settle": {"loads": {}}})", "settle.loads: takes a list");
    expect_keys_refused(R"("bake": {"rest_margin": 0.5})", "bake.rest_margin: takes 0, or a number from 1 to 1000");
}

TEST_F(BadScript, AModelThatFailsIsNamedWithTheScript) {
    expect_refused(R"({"model": "absent.obj", "events": []})", "absent.obj: cannot be read");
    expect_refused(R"({"model": "builtin:teapot", "events": []})", "'teapot'");
}

TEST_F(BadScript, ABadKeyIsNamed) {
    expect_keys_refused(R"("treshold": 1)", "treshold: unknown key");
    expect_keys_refused(R"("events": [])", "events: this key is given twice");
    expect_keys_refused(R"("threshold": 1.5)", "threshold: takes a number from 0 to 1, not 1.5");
    expect_keys_refused(R"("amount": 1, "threshold": 0.5)", "amount: takes the place of threshold");
    expect_keys_refused(R"("blood": {"color": [255, 0, 0]})", "blood.color[0]: takes a number from 0 to 1");
    expect_keys_refused(R"("amount": "3")", R"(amount: takes a number above 0, not "3")");
    expect_keys_refused(R"("scope": "island")", "scope: takes one of body, graph");
    expect_keys_refused(R"("frontier": 0)", "frontier: takes a whole number");
    expect_keys_refused(R"("budget": 1000001)", "budget: takes a whole number from 1 to 1000000");
    expect_keys_refused(R"("view": {"zoom": 2})", "view.zoom: unknown key");
    expect_keys_refused(R"("view": {"camera": {"pitch": 90}})", "view.camera.pitch: takes a number from -85 to 85");
    expect_keys_refused(R"("view": {"inputs": [{"tick": 0, "press": "tab"}]})", "view.inputs[0].press: takes one");
    expect_keys_refused(R"("bake": [])", "bake: takes an object");
    expect_keys_refused(R"("bake": {"min-fraction": 0.1})", "bake.min-fraction: unknown key");
    expect_keys_refused(R"("bake": {"pieces": 2.5})", "bake.pieces: takes a whole number");
    expect_keys_refused(R"("bake": {"soften": true})", "bake.soften: takes a number from 0 to 1, not true");
    expect_keys_refused(R"("bake": {"seed": "0xG"})", "bake.seed: takes a whole number");
    expect_keys_refused(R"("bake": {"material": "cheese"})", "bake.material: takes one of stone");
    expect_keys_refused(R"("bake": {"skip": ["a", 2]})", "bake.skip[1]: takes text");
    expect_keys_refused(R"("bake": {"site": [0, 0, 0], "pattern": "planes"})", "bake.site: goes with");
    expect_keys_refused(R"("bake": {"bores": [{"from": [0, 0, 0]}]})", "bake.bores[0].to: is missing");
    expect_keys_refused(R"("bake": {"bores": [{"from": [0, 0, 0], "to": [0, 0, 1], "radius": 1, "split": "auto"}]})",
                        R"(bake.bores[0].split: takes only "always" in a bake, not "auto")");
}

TEST_F(BadScript, ABadMaterialIsNamed) {
    const auto expect_bake_refused = [this](const std::string& keys, const std::string& message) {
        expect_keys_refused(R"("bake": {)" + keys + "}", "bake." + message);
    };
    expect_bake_refused(R"("hardness": 0)", "hardness: takes a number from 1 to 1e+15, not 0");
    expect_bake_refused(R"("bullet_hole": 1)", "bullet_hole: takes one of crater");
    expect_bake_refused(R"("materials": ["glass"])", "materials: takes an object");
    expect_bake_refused(R"("materials": {"a": "cheese"})", "materials.a: takes one of stone");
    expect_bake_refused(R"("materials": {"a": {"material": 3}})", "materials.a.material: takes one of stone");
    expect_bake_refused(R"("materials": {"a": {"tension": 1e16}})", "materials.a.tension: takes a number from 1");
    expect_bake_refused(R"("materials": {"a": {"seed": 1}})", "materials.a.seed: unknown key");
    expect_bake_refused(R"("materials": {"a": "wood", "a": "glass"})", "materials.a: this key is given twice");
    expect_keys_refused(R"("bake": {"materials": {")" + std::string(5000, 'a') + R"(": "wood"}})", "4,096 bytes");
}

TEST_F(BadScript, ABadHarmIsNamed) {
    const auto expect_harm_refused = [this](const std::string& harm, const std::string& message) {
        expect_event_refused(R"({"tick": 1, )" + harm + "}}", "events[1]." + message);
    };
    const std::string bullet = R"("bullet": {"from": [0, 0, 1], "to": [0, 0, 0], )";
    expect_harm_refused(bullet + R"("radius": 0.003)", "bullet.energy: is missing");
    expect_harm_refused(bullet + R"("radius": 0, "energy": 1)", "bullet.radius: takes a number above 0");
    expect_harm_refused(bullet + R"("radius": 1, "energy": -1)", "bullet.energy: takes joules, from 0 to 1e+15");
    expect_harm_refused(R"("bullet": {"from": [0, 0, 0], "to": [0, 0, 0])", "bullet.to: is the same point");
    const std::string explosion = R"("explosion": {"at": [0, 0, 0], )";
    expect_harm_refused(explosion + R"("radius": -1, "energy": 1)", "explosion.radius: takes a number above 0");
    expect_harm_refused(explosion + R"("radius": 1, "energy": 1e39)", "explosion.energy: takes joules");
    const std::string collision = R"("collision": {"at": [0, 0, 0], )";
    expect_harm_refused(collision + R"("direction": [0, 0, 0], "energy": 1)", "collision.direction: takes a direction");
    expect_harm_refused(collision + R"("direction": [0, 1, 0], "energy": "5 kJ")", "collision.energy: takes joules");
}

TEST_F(BadScript, ABadEventIsNamedByItsPlaceInTheList) {
    expect_event_refused("7", "events[1]: takes an object");
    expect_event_refused(R"({"tick": 1})", "events[1]: has no kind");
    expect_event_refused(R"({"tick": 1, "blast": {}, "bore": {}})", "events[1]: has several kinds (blast, bore)");
    expect_event_refused(R"({"tick": 1, "kick": {}})", "events[1].kick: unknown key");
    expect_event_refused(R"({"snapshot": {}})", "events[1].tick: is missing");
    expect_event_refused(R"({"tick": -1, "snapshot": {}})", "events[1].tick: takes a whole number");
    expect_event_refused(R"({"tick": 0.5, "snapshot": {}})", "events[1].tick: takes a whole number");
    expect_event_refused(R"({"tick": 9, "snapshot": {}})", "events[1].tick: must be less than ticks");
    expect_event_refused(R"({"tick": 1, "snapshot": {"to": "a"}})", "events[1].snapshot.to: unknown key");

    const auto expect_action_refused = [this](const std::string& action, const std::string& message) {
        expect_event_refused(R"({"tick": 1, )" + action + "}", "events[1]." + message);
    };
    expect_action_refused(R"("blast": {"at": [0, 0]})", "blast.at: takes three numbers, as [x, y, z], not [0,0]");
    expect_action_refused(R"("blast": {"at": [0, 0, 1e39]})", "blast.at: takes three numbers");
    expect_action_refused(R"("blast": {"inner": 1, "inner": 2})", "blast.inner: this key is given twice");
    expect_action_refused(R"("blast": {"at": [0, 0, 0], "inner": 2, "outer": 1})", "blast.outer: must be no less");
    expect_action_refused(R"("slice": {"at": [0, 0, 0], "normal": [0, 0, 0]})", "slice.normal: takes a direction");
    expect_action_refused(R"("burst": {"at": [0, 0, 0], "radius": 1, "pieces": 0})", "burst.pieces: takes a whole");
    expect_action_refused(R"("bore": {"from": [0, 0, 0], "to": [0, 0, 0]})", "bore.to: is the same point");
    expect_action_refused(R"("bore": {"from": [0, 0, 0], "to": [0, 0, 1], "radius": 0})", "bore.radius: takes a");
    expect_action_refused(R"("bore": {"from": [0, 0, 0], "to": [0, 0, 1], "radius": 1, "split": true})",
                          "bore.split: takes one of auto, always, never");
    expect_action_refused(R"("bores": [])", "bores: takes a list of 1 to 256 bores, not 0");
    expect_action_refused(R"("bores": )" + Json(std::vector<int>(257)).dump(),
                          "bores: takes a list of 1 to 256 bores, not 257");
    expect_action_refused(R"("bores": [{"from": [0, 0, 0]}])", "bores[0].to: is missing");
}

TEST_F(BadScript, AnEventThatTheBodyRefusesIsNamed) {
    expect_refused(R"({"model": "builtin:bust", "events": [{"tick": 5, "snapshot": {}},
        {"tick": 0, "bore": {"from": [0, 0, 1], "to": [0, 0, -1], "radius": 1e-12}}]})",
                   "events[1].bore: ");
}

TEST_F(BadScript, LimitsAreHeld) {
    expect_keys_refused(R"("ticks": 10000001)", "ticks: takes a whole number from 0 to 10000000");
    expect_refused(R"({"model": "a.obj", "events": [{"tick": 1e7, "snapshot": {}}]})", "from 0 to 9999999");

    expect_keys_refused(R"("bake": {"cells": ")" + std::string(4097, 'a') + R"("})", "bake.cells: is longer than");

    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    expect_refused(nested(1024), "takes an object");
    expect_refused(nested(1025), "1,024");
    expect_refused(nested(2'000'000), "1,024");

    write("large.json", "{}");
    std::filesystem::resize_file(folder() / "large.json", (std::uintmax_t{64} << 20U) + 1);
    expect_failure({"play", "large.json"}, 1, {"large.json", "64 MiB"});
}

TEST_F(BadScript, NoInputIsOverwritten) {
    report({"shatter", "builtin:bust", "-o", "model.glb"});
    write("script.json", R"({"model": "model.glb", "events": []})");
    expect_failure({"play", "script.json", "-o", "script.json"}, 1, {"also an input"});
    expect_failure({"play", "script.json", "-o", "model.glb"}, 1, {"also an input"});
    expect_failure({"play", "script.json", "-o", "out.obj"}, 2, {"name it .glb"});
    expect_failure({"play", "script.json", "--pieces", "3"}, 2, {"--pieces"});
    expect_failure({"play"}, 2, {"SCRIPT"});
}

}  // namespace
}  // namespace sunder::cli_test
