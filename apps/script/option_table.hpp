// The bake's options by name: one table for every place that lets a person set them.
#pragma once

#include <sunder/options.hpp>
#include <sunder/result.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sunder::script {

using OptionField = std::variant<std::uint32_t*, float*, Vec3*, bool*>;

struct NamedOption {
    std::string_view name;  ///< As the field is spelt. The command line has - for _.
    std::string_view meaning;
    double least;  ///< Of each number. A switch is 0 or 1.
    double most;
    OptionField (*field)(BakeOptions&);
};

std::span<const NamedOption> option_table();

/// A value that suits its option.
class OptionSetting {
public:
    /// Takes three numbers for a vector, and otherwise one. The error says what the option takes.
    static Result<OptionSetting> make(const NamedOption& option, std::vector<double> numbers);

    void apply(BakeOptions& options) const;

private:
    OptionSetting(const NamedOption& option, std::vector<double> numbers);

    const NamedOption* option_;
    std::vector<double> numbers_;
};

}  // namespace sunder::script
