#include "subject/validate.hpp"

#include <sunder/bake.hpp>

#include "base/memory.hpp"
#include "math/vec.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace sunder::detail {
namespace {

Error bad_option(const std::string& message) {
    return {ErrorCode::invalid_option, message};
}

bool is_fraction(float value) {
    return value >= 0 && value <= 1;
}

bool is_at_least(float value, float minimum) {
    return value >= minimum && std::isfinite(value);
}

/// What is wrong with the style, or nothing.
std::string find_fault(const Style& style) {
    const std::array<std::pair<const char*, float>, 8> fractions{{{"plane_jitter", style.plane_jitter},
                                                                  {"size_spread", style.size_spread},
                                                                  {"weak_axis", style.weak_axis},
                                                                  {"sharpness", style.sharpness},
                                                                  {"relief", style.relief},
                                                                  {"roughness", style.roughness},
                                                                  {"soften", style.soften},
                                                                  {"ejecta_soften", style.ejecta_soften}}};
    for (const auto& [name, value] : fractions) {
        if (!is_fraction(value)) return std::string(name) + " must be from 0 to 1";
    }
    if (!is_at_least(style.thickness, 0)) return "thickness must be a number, 0 or more";
    if (!is_at_least(style.piece_size, 0)) return "piece_size must be a number, 0 or more";
    if (style.pieces > max_fragments) return "pieces must be at most " + std::to_string(max_fragments);
    if (style.pattern > Pattern::brick) return "pattern must be planes, voronoi or brick";
    if (!is_at_least(style.hollow, 0)) return "hollow must be a number, 0 or more";
    const auto [length, height, depth] = style.brick_size;
    if (!is_finite(style.brick_size) || std::min({length, height, depth}) <= 0) {
        return "brick_size must be three numbers above 0";
    }
    if (!is_finite(style.brick_origin)) return "brick_origin must be three numbers";
    return {};
}

std::string find_strength_fault(const Material& material) {
    struct Limits {
        float min;
        float max;
        const char* text;
    };
    struct Figure {
        const char* name;
        float value;
        Limits range;
        bool may_be_zero = false;
    };
    constexpr Limits pascals{1, 1e15F, "from 1 to 1e15 pascals"};
    constexpr Limits joules{1e-3F, 1e12F, "from 1e-3 to 1e12 joules per square metre"};
    for (const Figure& figure : {Figure{"stiffness", material.stiffness, pascals},
                                 {"tension", material.tension, pascals},
                                 {"compression", material.compression, pascals},
                                 {"shear", material.shear, pascals, true},
                                 {"hardness", material.hardness, pascals},
                                 {"fracture_energy", material.fracture_energy, joules},
                                 {"tension_across", material.tension_across, pascals, true},
                                 {"fracture_energy_across", material.fracture_energy_across, joules, true}}) {
        if (figure.value >= figure.range.min && figure.value <= figure.range.max) continue;
        if (figure.may_be_zero && figure.value == 0) continue;
        return std::string(figure.name) + " must be " + (figure.may_be_zero ? "0, or " : "") + figure.range.text;
    }
    return {};
}

/// What is wrong with the material, or nothing.
std::string find_fault(const Material& material) {
    if (!is_at_least(material.density, 1e-12F) || material.density > 1e12F) return "density must be from 1e-12 to 1e12";
    if (!is_at_least(material.toughness, 1e-12F)) return "toughness must be a number above 0";
    if (!is_fraction(material.grain)) return "grain must be from 0 to 1";
    if (!is_finite(material.grain_axis)) return "grain_axis must be finite";
    if (!is_finite(material.interior_color)) return "interior_color must be finite";
    if (material.bullet_hole > BulletHole::torn) return "bullet_hole must be crater, splinters, cracks, clean or torn";
    if (material.interior > Interior::bone) return "interior must be that of one of the nine presets";
    if (std::string fault = find_strength_fault(material); !fault.empty()) return fault;
    return material.style ? find_fault(*material.style) : "";
}

template <class T>
std::string find_fault(const std::string& name, const View<T>& channel, std::size_t vertex_count) {
    if (channel.size() != vertex_count) {
        return "has " + std::to_string(channel.size()) + " " + name + " for " + std::to_string(vertex_count) +
               " positions";
    }
    return vertex_count > 0 && channel.data() == nullptr ? "has a null pointer for its " + name : "";
}

template <class T>
std::string find_number_fault(const std::string& name, const View<T>& channel, std::size_t vertex_count) {
    if (std::string fault = find_fault(name, channel, vertex_count); !fault.empty()) return fault;
    for (std::size_t i = 0; i < channel.size(); ++i) {
        if (!is_finite(channel[i])) return "has NaN or infinity in its " + name + ", at vertex " + std::to_string(i);
    }
    return {};
}

std::string find_index_fault(const Part& part) {
    const std::size_t corner_count = part.indices.empty() ? part.positions.size() : part.indices.size();
    if (corner_count % 3 != 0) {
        const std::string what = part.indices.empty() ? " positions and no indices" : " indices";
        return "has " + std::to_string(corner_count) + what + ", which do not make whole triangles";
    }
    if (!part.indices.empty() && part.indices.data() == nullptr) return "has a null pointer for its indices";
    const IndexView indices = part.indices;
    // A branchless range check. There are fewer than 2^31 positions, so an index is in range exactly if its top bit is
    // clear and subtracting the count sets it.
    const Index count = count_of(part.positions);
    Index borrows = no_index;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        borrows &= (indices[i] - count) & ~indices[i];
    }
    if (borrows >> 31U != 0) return {};

    std::uint32_t highest = 0;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        highest = std::max(highest, indices[i]);
    }
    return "has index " + std::to_string(highest) + " out of range: there are " +
           std::to_string(part.positions.size()) + " positions";
}

std::string find_fault(const Part& part) {
    const std::size_t count = part.positions.size();
    std::string fault = find_number_fault("positions", part.positions, count);
    const auto note = [&fault](std::string found) {
        if (fault.empty()) fault = std::move(found);
    };
    note(find_index_fault(part));
    if (!part.normals.empty()) note(find_fault("normals", part.normals, count));
    if (!part.tangents.empty()) note(find_fault("tangents", part.tangents, count));
    for (const View<Vec2>& set : part.uv_sets) {
        note(find_number_fault("UVs", set, count));
    }
    for (const View<Vec4>& set : part.color_sets) {
        note(find_number_fault("colours", set, count));
    }
    if (!part.joints.empty() || !part.weights.empty()) {
        note(find_fault("joints", part.joints, count));
        note(find_number_fault("weights", part.weights, count));
    }
    if (!std::all_of(part.transform.begin(), part.transform.end(), [](float x) { return std::isfinite(x); })) {
        note("has NaN or infinity in its transform");
    }
    if (part.material && !find_fault(*part.material).empty())
        note("has a material whose " + find_fault(*part.material));
    return fault;
}

}  // namespace

std::string describe(std::string_view kind, std::size_t index, const std::string& name) {
    return std::string(kind) + " " + std::to_string(index) + (name.empty() ? "" : " (\"" + name + "\")");
}

Status validate(const BakeOptions& options) {
    if (options.pieces == 0) return bad_option("pieces must be at least 1");
    if (std::max({std::size_t{options.pieces}, options.cells.size(), options.sites.size()}) > max_fragments) {
        return Error{ErrorCode::limit_exceeded,
                     "more than " + std::to_string(max_fragments) + " fragments were asked for"};
    }
    if (!is_fraction(options.min_fraction)) return bad_option("min_fraction must be from 0 to 1");
    if (!is_at_least(options.concavity, 0)) return bad_option("concavity must be a number, 0 or more");
    if (options.collider_points < 8 || options.collider_points > 255) {
        return bad_option("collider_points must be from 8 to 255");
    }
    if (Status status = validate(material_of(options)); !status) return status;
    if (!is_skeleton(options.joint_parents)) {
        return bad_option("joint_parents must each be a joint or no_joint, and make no cycle");
    }
    if (!options.sites.empty() && options.material.style.value_or(Style{options.pattern}).pattern != Pattern::voronoi) {
        return bad_option("sites were given, but the pattern is not voronoi");
    }
    for (std::size_t site = 0; site < options.sites.size(); ++site) {
        if (!is_finite(options.sites[site])) return bad_option(describe("site", site, "") + " is not finite");
    }
    if (options.rest_margin != 0 && !(options.rest_margin >= 1 && options.rest_margin <= 1000)) {
        return bad_option("rest_margin must be 0, or from 1 to 1000");
    }
    if (!is_in_range(options.gravity)) return bad_option("gravity must be numbers within 1e15");
    for (const Anchor& anchor : options.anchors) {
        if (const Status status = validate(anchor); !status) return bad_option(status.error().message);
    }
    return {};
}

Status validate(const Material& material) {
    const std::string fault = find_fault(material);
    return fault.empty() ? Status{} : bad_option(fault);
}

Status validate(const Anchor& anchor) {
    const auto [low, high] = anchor;
    if (low.x <= high.x && low.y <= high.y && low.z <= high.z) return {};
    return Error{ErrorCode::invalid_input, "an anchor's bounds_min must be numbers, none over its bounds_max"};
}

bool is_skeleton(std::span<const std::uint16_t> joint_parents) {
    constexpr std::size_t max_depth = 4096;
    for (std::uint16_t ancestor : joint_parents) {
        for (std::size_t depth = 0; ancestor != no_joint; ++depth) {
            if (ancestor >= joint_parents.size() || depth == max_depth) return false;
            ancestor = joint_parents[ancestor];
        }
    }
    return joint_parents.size() <= no_joint;
}

bool is_in_range(Vec3 position) {
    return std::abs(position.x) <= max_coordinate && std::abs(position.y) <= max_coordinate &&
           std::abs(position.z) <= max_coordinate;
}

Status validate(std::span<const Part> parts) {
    std::uint64_t corner_count = 0;
    std::uint64_t vertex_count = 0;
    for (const Part& part : parts) {
        corner_count += part.indices.empty() ? part.positions.size() : part.indices.size();
        vertex_count += part.positions.size();
    }
    if (corner_count / 3 > max_triangles || vertex_count / 3 > max_triangles) {
        return Error{ErrorCode::limit_exceeded, "the subject has " + std::to_string(corner_count / 3) +
                                                    " triangles and " + std::to_string(vertex_count) +
                                                    " vertices; the limit is " + std::to_string(max_triangles) +
                                                    " triangles, of three vertices each"};
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const std::string fault = find_fault(parts[index]);
        if (!fault.empty())
            return Error{ErrorCode::invalid_input, describe("part", index, parts[index].name) + " " + fault};
    }
    if (corner_count == 0) return Error{ErrorCode::invalid_input, "the subject has no triangles"};
    return {};
}

}  // namespace sunder::detail
