// From a C value to its C++ twin, and back.
#pragma once

#include "arguments.hpp"
#include "fields.hpp"

namespace sunder::c {

/// The highest value of an enumeration that is not an id.
struct EnumRange {
    const char* noun;
    std::uint32_t last;
};

constexpr EnumRange range_of(Role /*type*/) {
    return {"role", SUNDER_ROLE_KEPT};
}

constexpr EnumRange range_of(Pattern /*type*/) {
    return {"pattern", SUNDER_PATTERN_BRICK};
}

constexpr EnumRange range_of(Interior /*type*/) {
    return {"interior", SUNDER_INTERIOR_BONE};
}

constexpr EnumRange range_of(BulletHole /*type*/) {
    return {"kind of bullet hole", SUNDER_BULLET_HOLE_TORN};
}

constexpr EnumRange range_of(Form /*type*/) {
    return {"form", SUNDER_FORM_SEATED};
}

constexpr EnumRange range_of(Split /*type*/) {
    return {"split", SUNDER_SPLIT_NEVER};
}

constexpr EnumRange range_of(Scope /*type*/) {
    return {"scope", SUNDER_SCOPE_GRAPH};
}

constexpr EnumRange range_of(BondKind /*type*/) {
    return {"kind of bond", SUNDER_BOND_TIE};
}

constexpr EnumRange range_of(WoundKind /*type*/) {
    return {"kind of wound", SUNDER_WOUND_CHANNEL};
}

[[noreturn]] inline void fail_as_unknown(const char* noun, std::uint32_t value) {
    fail(SUNDER_INVALID_INPUT, std::to_string(value) + " is no " + noun);
}

template <class To, class From>
To to(const From& from);

template <class To, class From, std::size_t... index>
void copy_fields(const To& into, const From& from, std::index_sequence<index...> /*each*/) {
    ((std::get<index>(into) = to<std::remove_reference_t<std::tuple_element_t<index, To>>>(std::get<index>(from))),
     ...);
}

template <class To, class From>
void copy_fields(const To& into, const From& from) {
    copy_fields(into, from, std::make_index_sequence<std::tuple_size_v<To>>());
}

// The fields that C++ keeps in a nested struct. C has them flat, since a struct that is inside another cannot grow.
void copy_other_fields(sunder_material& into, const Material& from);
void copy_other_fields(Material& into, const sunder_material& from);
void copy_other_fields(sunder_hit& into, const Hit& from);
void copy_other_fields(sunder_scene_options& into, const SceneOptions& from);
void copy_other_fields(SceneOptions& into, const sunder_scene_options& from);
void copy_other_fields(Contact& into, const sunder_contact& from);
void copy_other_fields(sunder_new_shape& into, const NewShape& from);
void copy_other_fields(sunder_rigid_body_change& into, const RigidBodyChange& from);
void copy_other_fields(sunder_scene_outcome& into, const SceneOutcome& from);
/// In C, `size` is the struct's own.
void copy_other_fields(sunder_scene_event& into, const SceneEvent& from);

/// Fields that `from` lacks have their defaults.
template <class To, class From>
To to(const From& from) {
    if constexpr (requires(To twin) { fields_of(twin); }) {
        To twin{};
        copy_fields(fields_of(twin), fields_of(from));
        if constexpr (requires { copy_other_fields(twin, from); }) copy_other_fields(twin, from);
        return twin;
    } else if constexpr (std::is_enum_v<To> && sizeof(To) == 1) {
        if (from > range_of(To{}).last) fail_as_unknown(range_of(To{}).noun, from);
        return static_cast<To>(from);
    } else if constexpr (std::is_scalar_v<To>) {
        return static_cast<To>(from);
    } else {
        return std::bit_cast<To>(from);
    }
}

}  // namespace sunder::c
