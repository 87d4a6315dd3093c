// The bake's options by name: one table for every place that lets a person set them.
#pragma once

#include <sunder/options.hpp>
#include <sunder/result.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sunder::script {

using OptionField = std::variant<std::uint32_t*, float*, Vec3*, bool*>;

/// What an option means to a node that has a material of its own.
enum class OptionScope : std::uint8_t {
    bake,       ///< It is the whole bake's, and a node cannot set it.
    material,   ///< A node may set it, and otherwise has its preset's.
    inherited,  ///< A node may set it, and otherwise has the bake's. It does not follow from what a thing is made of.
};

struct NamedOption {
    std::string_view name;  ///< As the field is spelt. The command line has - for _.
    std::string_view meaning;
    double least;  ///< Of each number. A switch is 0 or 1.
    double most;
    OptionField (*field)(BakeOptions&);
    OptionScope scope = OptionScope::material;
    bool takes_zero = false;  ///< Besides its range. It is then off, or follows from another option.
};

std::span<const NamedOption> option_table();

// The options that take a name.

struct NamedPattern {
    std::string_view name;
    Pattern pattern;
};

inline constexpr std::array<NamedPattern, 3> patterns = {{
    {"planes", Pattern::planes},
    {"voronoi", Pattern::voronoi},
    {"brick", Pattern::brick},
}};

struct NamedBulletHole {
    std::string_view name;
    BulletHole hole;
};

inline constexpr std::array<NamedBulletHole, 5> bullet_holes = {{
    {"crater", BulletHole::crater},
    {"splinters", BulletHole::splinters},
    {"cracks", BulletHole::cracks},
    {"clean", BulletHole::clean},
    {"torn", BulletHole::torn},
}};

/// A value that suits its option.
class OptionSetting {
public:
    /// Takes three numbers for a vector, and otherwise one. The error says what the option takes.
    static Result<OptionSetting> make(const NamedOption& option, std::vector<double> numbers);

    const NamedOption& option() const { return *option_; }
    void apply(BakeOptions& options) const;

    friend bool operator==(const OptionSetting&, const OptionSetting&) = default;

private:
    OptionSetting(const NamedOption& option, std::vector<double> numbers);

    const NamedOption* option_;
    std::vector<double> numbers_;
};

}  // namespace sunder::script
