// The bake's dials by name: one table for every place that lets a person set them.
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

using DialField = std::variant<std::uint32_t*, float*, Vec3*, bool*>;

struct Dial {
    std::string_view name;  ///< As the field is spelt. The command line has - for _.
    std::string_view meaning;
    double least;  ///< Of each number. A switch is 0 or 1.
    double most;
    DialField (*field)(BakeOptions&);
};

std::span<const Dial> dials();

/// A value that suits its dial.
class DialSetting {
public:
    /// Takes three numbers for a vector, and otherwise one. The error says what the dial takes.
    static Result<DialSetting> make(const Dial& dial, std::vector<double> numbers);

    void apply(BakeOptions& options) const;

private:
    DialSetting(const Dial& dial, std::vector<double> numbers);

    const Dial* dial_;
    std::vector<double> numbers_;
};

}  // namespace sunder::script
