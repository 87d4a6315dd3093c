#include "harm.hpp"

#include "records.hpp"

namespace sunder::c {
namespace {

sunder_cut default_cut(sunder_cut_kind kind) {
    const Bore bore;
    sunder_cut cut{};
    cut.kind = kind;
    cut.radius = kind == SUNDER_CUT_SLICE ? SUNDER_WHOLE_PLANE : 0;
    cut.sides = bore.sides;
    cut.jaggedness = bore.jaggedness;
    cut.flare = bore.flare;
    cut.shatter = bore.shatter;
    cut.pieces = Burst{}.pieces;
    return cut;
}

}  // namespace

Blow blow_of(const sunder_blow* given) {
    const sunder_blow blow = read_record(given, "blow");
    const auto at = to<Vec3>(blow.at);
    switch (blow.kind) {
        case SUNDER_BLOW_PROJECTILE:
            return Projectile{at, blow.inner, blow.outer};
        case SUNDER_BLOW_SLASH:
            return Slash{to<Vec3>(blow.from), to<Vec3>(blow.to), blow.inner, blow.outer};
        case SUNDER_BLOW_BLADE:
            return Blade{to<Vec3>(blow.a), to<Vec3>(blow.b), to<Vec3>(blow.c)};
        case SUNDER_BLOW_BLAST:
            return Blast{at, blow.inner, blow.outer};
        case SUNDER_BLOW_PULL:
            return Pull{at, to<Vec3>(blow.direction), blow.inner, blow.outer};
        case SUNDER_BLOW_IMPACT:
            return Impact{at, blow.impulse, blow.pieces};
        default:
            fail_as_unknown("kind of blow", blow.kind);
    }
}

Cut cut_of(const sunder_cut* given) {
    const sunder_cut cut = read_record(given, "cut", default_cut(0));
    switch (cut.kind) {
        case SUNDER_CUT_BORE:
            return Bore{to<Vec3>(cut.from), to<Vec3>(cut.to), cut.radius,  cut.sides,
                        cut.jaggedness,     cut.flare,        cut.shatter, to<Split>(cut.split)};
        case SUNDER_CUT_SLICE:
            return Slice{to<Vec3>(cut.at), to<Vec3>(cut.normal),
                         cut.radius >= SUNDER_WHOLE_PLANE ? std::nullopt : std::optional(cut.radius)};
        case SUNDER_CUT_BURST:
            return Burst{to<Vec3>(cut.at), cut.radius, cut.pieces, to<Vec3>(cut.direction)};
        default:
            fail_as_unknown("kind of cut", cut.kind);
    }
}

std::vector<Bore> bores_of(const sunder_cut* first, std::uint32_t count) {
    return read_each(first, count, "bores", [](const sunder_cut* given) {
        if (given->kind != SUNDER_CUT_BORE) fail(SUNDER_INVALID_INPUT, "one of the bores is another kind of cut");
        return std::get<Bore>(cut_of(given));
    });
}

Harm harm_of(const sunder_harm* given) {
    const sunder_harm harm = read_record(given, "harm");
    switch (harm.kind) {
        case SUNDER_HARM_BULLET:
            return Bullet{to<Vec3>(harm.from), to<Vec3>(harm.to), harm.radius, harm.energy};
        case SUNDER_HARM_EXPLOSION:
            return Explosion{to<Vec3>(harm.at), harm.radius, harm.energy};
        case SUNDER_HARM_COLLISION:
            return Collision{to<Vec3>(harm.at), to<Vec3>(harm.direction), harm.energy};
        default:
            fail_as_unknown("kind of harm", harm.kind);
    }
}

Bullet bullet_of(const sunder_harm* given) {
    if (read_record(given, "bullet").kind != SUNDER_HARM_BULLET) fail(SUNDER_INVALID_INPUT, "the harm is not a bullet");
    return std::get<Bullet>(harm_of(given));
}

StrikeOptions strike_options_of(const sunder_strike_options* given) {
    auto options = read_options<StrikeOptions>(given);
    if (given != nullptr && given->has_amount != 0) options.amount = given->amount;
    return options;
}

}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_strike_options_defaults(sunder_strike_options* out) {
    return guarded([&] { write(out, StrikeOptions{}); });
}

sunder_status sunder_damage_options_defaults(sunder_damage_options* out) {
    return guarded([&] { write(out, DamageOptions{}); });
}

sunder_status sunder_cut_defaults(sunder_cut_kind kind, sunder_cut* out) {
    return guarded([&] {
        if (kind < SUNDER_CUT_BORE || kind > SUNDER_CUT_BURST) fail_as_unknown("kind of cut", kind);
        write_record(out, default_cut(kind));
    });
}

sunder_status sunder_cut_options_defaults(sunder_cut_options* out) {
    return guarded([&] { write(out, CutOptions{}); });
}
