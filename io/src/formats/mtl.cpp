#include "formats/mtl.hpp"

#include "formats/lines.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace sunder::io::detail {
namespace {

struct MapKeyword {
    std::string_view name;  ///< In lower case.
    SourceMap SourceMaterial::*map;
};

constexpr auto map_keywords = std::to_array<MapKeyword>({
    {"map_kd", &SourceMaterial::color_map},
    {"map_d", &SourceMaterial::opacity_map},
    {"map_pm", &SourceMaterial::metallic_map},
    {"map_pr", &SourceMaterial::roughness_map},
    {"norm", &SourceMaterial::normal_map},
    {"map_kn", &SourceMaterial::normal_map},
    {"bump", &SourceMaterial::bump_map},
    {"map_bump", &SourceMaterial::bump_map},
    {"map_ke", &SourceMaterial::emission_map},
});

/// Sheen, clear coat and anisotropy, which are lost unless they are 0.
constexpr auto lost_numbers = std::to_array<std::string_view>({"ps", "pc", "aniso"});

/// The statements of one material. Some mean nothing until all of them are known.
class MaterialStatements {
public:
    MaterialStatements(const Lines& lines, bool is_from_blender) : lines_(lines), is_from_blender_(is_from_blender) {
        material_.name = lines.joined(1);
    }

    /// Takes the present line.
    void read(const std::string& keyword) {
        if (keyword == "kd" || keyword == "ke" || keyword == "ka") {
            colors_[keyword] = color();
        } else if (keyword.starts_with("map_") || keyword == "norm" || keyword == "bump" || keyword == "refl" ||
                   keyword == "disp" || keyword == "decal") {
            maps_[keyword] = map();
        } else if (keyword == "ns" || keyword == "d" || keyword == "tr" || keyword == "pr" || keyword == "pm" ||
                   keyword == "illum" || std::count(lost_numbers.begin(), lost_numbers.end(), keyword) > 0) {
            if (lines_.words().size() != 2) lines_.fail("it has the wrong count of numbers");
            numbers_[keyword] = lines_.number(lines_.words()[1]);
        }
    }

    SourceMaterial finish() {
        if (colors_.contains("kd")) material_.color = colors_["kd"];
        material_.emission = colors_["ke"];
        material_.opacity = number("d").value_or(1 - number("tr").value_or(0));
        finish_metal_and_roughness();
        for (const auto& [name, map] : map_keywords) {
            take_map(std::string(name), material_.*map);
        }
        for (const auto& [keyword, map] : maps_) {
            // 3ds Max gives the colour map for ambient light too.
            if (map.path != material_.color_map.path) material_.lost.push_back(keyword + ' ' + in_quotes(map.path));
        }
        for (const std::string_view keyword : lost_numbers) {
            if (number(std::string(keyword)).value_or(0) != 0) material_.lost.emplace_back(keyword);
        }
        return material_;
    }

private:
    std::optional<double> number(const std::string& keyword) const {
        const auto found = numbers_.find(keyword);
        return found == numbers_.end() ? std::nullopt : std::optional(found->second);
    }

    void take_map(const std::string& keyword, SourceMap& map) {
        if (auto entry = maps_.extract(keyword)) map = std::move(entry.mapped());
    }

    /// Without the PBR extension, Blender writes metalness as Ka and map_refl, and a roughness map as map_Ns.
    void finish_metal_and_roughness() {
        const std::optional<double> shininess = number("ns");
        if (shininess && (*shininess > 0 || is_from_blender_)) {
            material_.roughness = roughness_of_shininess(*shininess, 1000);
        }
        material_.roughness = number("pr").value_or(material_.roughness);
        material_.has_gloss_for_roughness = !is_from_blender_ && !maps_.contains("map_pr");
        take_map("map_ns", material_.roughness_map);

        if (is_from_blender_) {
            const double model = number("illum").value_or(2);
            if (model == 3 || model == 6) material_.metallic = colors_["ka"].x;
            take_map("map_refl", material_.metallic_map);
            take_map("refl", material_.metallic_map);
        }
        material_.metallic = number("pm").value_or(material_.metallic);
    }

    /// One number stands for all three.
    Vector color() const {
        const auto& words = lines_.words();
        if (words.size() != 2 && words.size() != 4) lines_.fail("it has the wrong count of numbers");
        const auto channel = [&](std::size_t i) { return lines_.number(words[std::min(i, words.size() - 1)]); };
        return {channel(1), channel(2), channel(3)};
    }

    /// Options come before the file's name, which may have spaces. Each has a word, and may have more numbers.
    SourceMap map() {
        const auto& words = lines_.words();
        SourceMap map;
        std::size_t at = 1;
        while (at + 2 < words.size() && words[at].starts_with('-')) {
            const std::size_t option = at;
            at += 2;
            while (at + 1 < words.size() && words[at].find_first_not_of("0123456789+-.,eE") == std::string::npos) {
                ++at;
            }
            read_option(words[option], std::span(words).subspan(option + 1, at - option - 1), map.placement);
        }
        if (at == words.size() || words[at].starts_with('-')) lines_.fail("it names no texture");
        map.path = lines_.joined(at);
        return map;
    }

    void read_option(std::string_view option, std::span<const std::string_view> values, MapPlacement& placement) {
        for (std::size_t axis = 0; axis < std::min<std::size_t>(values.size(), 2); ++axis) {
            if (is_word(option, "-s")) placement.scale[axis] = lines_.number(values[axis]);
            if (is_word(option, "-o")) placement.offset[axis] = lines_.number(values[axis]);
        }
        if (is_word(option, "-clamp")) placement.is_clamped.fill(is_word(values[0], "on"));
        if (is_word(option, "-bm")) material_.normal_strength = lines_.number(values[0]);
    }

    const Lines& lines_;
    bool is_from_blender_;
    SourceMaterial material_;
    std::map<std::string, Vector> colors_;
    std::map<std::string, double> numbers_;
    std::map<std::string, SourceMap> maps_;
};

}  // namespace

void read_mtl(ByteView file, const std::string& name, MaterialLibrary& library, Reading& reading) {
    Lines lines(as_text(file));
    require_text(as_text(file), "MTL");
    Lines first_line = lines;
    const bool is_from_blender = first_line.next() && lower_case(first_line.joined(0)).starts_with("# blender");

    std::optional<MaterialStatements> statements;
    const auto end_material = [&] {
        if (!statements) return;
        const SourceMaterial material = statements->finish();
        library[material.name] = material;
    };
    while (lines.next_statement()) {
        const std::string keyword = lower_case(lines.words()[0]);
        try {
            lines.require_ascii(lines.words()[0]);
            if (keyword == "newmtl") {
                end_material();
                statements.emplace(lines, is_from_blender);
            } else if (statements) {
                statements->read(keyword);
            } else {
                lines.fail("it comes before any material");
            }
        } catch (const Refusal& refusal) {
            reading.warn("a line of " + in_quotes(name) + " is left out: " + refusal.what());
        }
    }
    end_material();
}

}  // namespace sunder::io::detail
