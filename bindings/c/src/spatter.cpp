#include "blood_options.hpp"
#include "records.hpp"

namespace sunder::c {
namespace {

constexpr std::uint32_t max_drops = 512;

Spray spray_of(const sunder_spray* given) {
    const auto spray = read<Spray>(given, "spray");
    if (spray.count > max_drops)
        fail(SUNDER_INVALID_INPUT, "a spray has at most " + std::to_string(max_drops) + " drops");
    return spray;
}

}  // namespace
}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_blood_options_defaults(sunder_blood_options* out) {
    return guarded([&] { write(out, BloodOptions{}); });
}

sunder_status sunder_blood_options_measured(sunder_blood_options* out) {
    return guarded([&] { write(out, measured_blood()); });
}

sunder_status sunder_spray_from(const sunder_wound* wound, uint32_t tick, uint32_t pulse,
                                const sunder_blood_options* options, sunder_spray* out) {
    return guarded(
        [&] { write(out, spray_from(read<Wound>(wound, "wound"), tick, pulse, LentBloodOptions(options).options)); });
}

sunder_status sunder_spray_drops(const sunder_spray* spray, const sunder_blood_options* options, sunder_drop* out,
                                 uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        const Spray flying = spray_of(spray);
        const LentBloodOptions lent(options);
        std::vector<Drop> drops(flying.count);
        for (std::uint32_t index = 0; index < flying.count; ++index) {
            drops[index] = drop_of(flying, index, lent.options);
        }
        list(out, capacity, count).fill(drops);
    });
}

sunder_status sunder_spray_land(const sunder_spray* spray, const sunder_level* level,
                                const sunder_blood_options* options, sunder_stain* out, uint32_t capacity,
                                uint32_t* count) {
    return guarded([&] {
        std::vector<Stain> stains;
        land_drops(spray_of(spray), level_of(level), stains, LentBloodOptions(options).options);
        list(out, capacity, count).fill(stains);
    });
}

sunder_status sunder_plug_stain(float volume, const sunder_vec3* at, const sunder_vec3* normal, uint32_t tick,
                                const sunder_blood_options* options, sunder_stain* out) {
    return guarded([&] {
        const SurfacePoint where{vec3_of(at, "at"), vec3_of(normal, "normal")};
        write(out, plug_stain(volume, where, tick, LentBloodOptions(options).options));
    });
}

sunder_status sunder_splat_image(uint32_t seed, uint32_t side, uint8_t* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        std::vector<std::uint8_t> image;
        splat_image(seed, side, image);
        list(out, capacity, count).fill(image);
    });
}

sunder_status sunder_bleeding_at(uint32_t age, const sunder_blood_options* options, sunder_bleeding* out) {
    return guarded([&] {
        const Bleeding bleeding = bleeding_at(age, LentBloodOptions(options).options);
        write_record(out, {.size = 0, .flow = bleeding.flow, .pulse = bleeding.pulse.value_or(SUNDER_NONE)});
    });
}

sunder_status sunder_feel_of(const sunder_wound* wound, uint32_t age, const sunder_blood_options* options,
                             sunder_feel* out) {
    return guarded([&] { write(out, feel_of(read<Wound>(wound, "wound"), age, LentBloodOptions(options).options)); });
}
