#include "script/read_event.hpp"

#include "script/names.hpp"
#include "script/read_bake.hpp"

#include <array>

namespace sunder::script {
namespace {

struct NamedSplit {
    std::string_view name;
    Split split;
};

constexpr std::array<NamedSplit, 3> splits = {{
    {"auto", Split::automatic},
    {"always", Split::always},
    {"never", Split::never},
}};

template <class T>
void read_radii(const Field& field, T& blow) {
    blow.inner = field.at("inner").number(0);
    const Field outer = field.at("outer");
    blow.outer = outer.number(0);
    if (blow.outer < blow.inner) outer.refuse_value("must be no less than inner");
}

/// Of a bore or a bullet.
template <class T>
void read_line(const Field& field, T& shot) {
    shot.from = field.at("from").point();
    shot.to = field.at("to").point();
    if (shot.to == shot.from) field.at("to").refuse("is the same point as from");
    shot.radius = field.at("radius").positive_number();
}

Vec3 read_direction(const Field& field) {
    const Vec3 direction = field.point();
    if (direction == Vec3{}) field.refuse_value("takes a direction of some length");
    return direction;
}

/// A projectile or a blast.
template <class T>
Action point_blow(const Field& field) {
    field.allow_keys({"at", "inner", "outer"});
    T blow{.at = field.at("at").point()};
    read_radii(field, blow);
    return blow;
}

Action slash(const Field& field) {
    field.allow_keys({"from", "to", "inner", "outer"});
    Slash blow{.from = field.at("from").point(), .to = field.at("to").point()};
    read_radii(field, blow);
    return blow;
}

Action blade(const Field& field) {
    field.allow_keys({"a", "b", "c"});
    return Blade{.a = field.at("a").point(), .b = field.at("b").point(), .c = field.at("c").point()};
}

Action pull(const Field& field) {
    field.allow_keys({"at", "direction", "inner", "outer"});
    Pull blow{.at = field.at("at").point(), .direction = read_direction(field.at("direction"))};
    read_radii(field, blow);
    return blow;
}

Action impact(const Field& field) {
    field.allow_keys({"at", "impulse", "pieces"});
    Impact blow{.at = field.at("at").point()};
    const auto impulse = field.find("impulse");
    const auto pieces = field.find("pieces");
    if (impulse.has_value() == pieces.has_value()) field.refuse("takes either an impulse or a count of pieces");
    if (impulse) blow.impulse = impulse->number(0);
    if (pieces) blow.pieces = pieces->whole_number(1, max_fragments);
    return blow;
}

Action bore(const Field& field) {
    return read_bore(field);
}

Action bores(const Field& field) {
    const std::size_t count = field.item_count();
    if (count == 0 || count > max_bores) {
        field.refuse("takes a list of 1 to " + std::to_string(max_bores) + " bores, not " + std::to_string(count));
    }
    std::vector<Bore> list(count);
    for (std::size_t i = 0; i < count; ++i) {
        list[i] = read_bore(field.item(i));
    }
    return list;
}

Action slice(const Field& field) {
    field.allow_keys({"at", "normal", "radius"});
    Slice cut{.at = field.at("at").point(), .normal = read_direction(field.at("normal"))};
    if (const auto radius = field.find("radius")) cut.radius = radius->positive_number();
    return cut;
}

Action burst(const Field& field) {
    field.allow_keys({"at", "radius", "pieces", "direction"});
    Burst cut{.at = field.at("at").point(), .radius = field.at("radius").positive_number()};
    if (const auto pieces = field.find("pieces")) cut.pieces = pieces->whole_number(1, 4096);
    if (const auto direction = field.find("direction")) cut.direction = direction->point();
    return cut;
}

float read_energy(const Field& field) {
    const double joules = field.any_number();
    if (joules >= 0 && joules <= 1e15) return static_cast<float>(joules);
    field.refuse_value("takes joules, from 0 to 1e+15");
}

Action bullet(const Field& field) {
    field.allow_keys({"from", "to", "radius", "energy"});
    Bullet harm;
    read_line(field, harm);
    harm.energy = read_energy(field.at("energy"));
    return harm;
}

Action explosion(const Field& field) {
    field.allow_keys({"at", "radius", "energy"});
    return Explosion{.at = field.at("at").point(),
                     .radius = field.at("radius").positive_number(),
                     .energy = read_energy(field.at("energy"))};
}

Action collision(const Field& field) {
    field.allow_keys({"at", "direction", "energy"});
    return Collision{.at = field.at("at").point(),
                     .direction = read_direction(field.at("direction")),
                     .energy = read_energy(field.at("energy"))};
}

Action snapshot(const Field& field) {
    if (field.truth().value_or(false)) return Snapshot{};
    field.allow_keys({"with_asset"});
    const std::optional<Field> with_asset = field.find("with_asset");
    return Snapshot{with_asset && with_asset->flag()};
}

Action posing(const Field& field) {
    field.allow_keys({"animation", "time"});
    const std::optional<Field> time = field.find("time");
    const float seconds = time ? time->number(0) : 0;
    return Posing{field.at("animation").text(), seconds};
}

Action settling(const Field& field) {
    if (field.truth().value_or(false)) return Settling{};
    field.allow_keys({"gravity", "loads"});
    Settling settle;
    if (const auto gravity = field.find("gravity")) settle.gravity = gravity->point();
    const std::optional<Field> loads = field.find("loads");
    for (std::size_t i = 0; loads && i < loads->item_count(); ++i) {
        const Field load = loads->item(i);
        load.allow_keys({"at", "force"});
        settle.loads.push_back({.at = load.at("at").point(), .force = load.at("force").point()});
    }
    return settle;
}

struct Kind {
    std::string_view name;
    Action (*read)(const Field&);
};

constexpr std::array<Kind, 16> kinds = {{
    {"projectile", point_blow<Projectile>},
    {"blast", point_blow<Blast>},
    {"slash", slash},
    {"blade", blade},
    {"pull", pull},
    {"impact", impact},
    {"bore", bore},
    {"bores", bores},
    {"slice", slice},
    {"burst", burst},
    {"bullet", bullet},
    {"explosion", explosion},
    {"collision", collision},
    {"settle", settling},
    {"pose", posing},
    {"snapshot", snapshot},
}};

const Kind& read_kind(const Field& field) {
    std::vector<std::string_view> keys = names_of(kinds);
    keys.insert(keys.begin(), "tick");
    field.allow_keys(keys);

    std::vector<std::string_view> given;
    for (const Kind& kind : kinds) {
        if (field.find(kind.name)) given.push_back(kind.name);
    }
    if (given.empty()) field.refuse("has no kind; give it one of " + list_names(names_of(kinds), kinds.size()));
    if (given.size() > 1) field.refuse("has several kinds (" + list_names(given) + "); make each an event of its own");
    return *find_named(kinds, given.front());
}

}  // namespace

Event read_event(const Field& field) {
    const Kind& kind = read_kind(field);
    return {.tick = field.at("tick").whole_number(0, max_ticks - 1),
            .kind = kind.name,
            .action = kind.read(field.at(kind.name))};
}

Bore read_bore(const Field& field) {
    field.allow_keys({"from", "to", "radius", "sides", "jaggedness", "flare", "shatter", "split"});
    Bore cut;
    read_line(field, cut);
    if (const auto sides = field.find("sides")) cut.sides = sides->whole_number(3, 24);
    if (const auto jaggedness = field.find("jaggedness")) cut.jaggedness = jaggedness->number(0, 1);
    if (const auto flare = field.find("flare")) cut.flare = flare->number(0, 100);
    if (const auto shatter = field.find("shatter")) cut.shatter = shatter->whole_number(1, 12);
    if (const auto split = field.find("split")) cut.split = read_choice(*split, splits).split;
    return cut;
}

}  // namespace sunder::script
