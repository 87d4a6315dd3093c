// The options of a bake on a command line. Each fault is thrown as CLI11's own are.
#pragma once

#include "script/recipe.hpp"

#include <CLI/CLI.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::app {

class BakeFlags {
public:
    /// Adds them to the command. They fill in `request` as they are parsed.
    BakeFlags(CLI::App& command, script::BakeRequest& request);

    /// Fills in `BakeRequest::given`, once they have been.
    void note_given() const;

private:
    script::BakeRequest* request_;
    std::vector<CLI::Option*> options_;
};

/// Refuses options that do not go together, or with the models.
void check_bake_flags(const script::BakeRequest& request, const std::vector<std::string>& models);

/// "FLAG RULE, not 'GIVEN'".
[[noreturn]] void refuse(std::string_view flag, std::string_view rule, std::string_view given);

std::uint32_t parse_whole_number(const std::string& flag, const std::string& text, std::uint32_t least,
                                 std::uint32_t most);

/// `target` is a number, or an optional one.
template <class Target>
CLI::Option* add_whole_number(CLI::App& command, const std::string& flag, const std::string& meaning,
                              std::uint32_t least, std::uint32_t most, Target& target) {
    const auto set = [=, &target](const std::string& text) { target = parse_whole_number(flag, text, least, most); };
    return command.add_option_function<std::string>(flag, set, meaning)->type_name("N");
}

/// For a command line that could not be parsed, as the fault may have come before --json was taken.
bool asks_for_json(int argc, const char* const* argv);

}  // namespace sunder::app
