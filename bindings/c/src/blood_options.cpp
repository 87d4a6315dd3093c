#include "blood_options.hpp"

#include "records.hpp"

namespace sunder::c {

LentBloodOptions::LentBloodOptions(const sunder_blood_options* given) : options(read_options<BloodOptions>(given)) {
    if (given != nullptr) memory = memory_of(given->allocator);
    options.memory = memory.get();
}

Level level_of(const sunder_level* given) {
    Level level;
    if (given == nullptr) return level;

    const sunder_level record = read_record(given, "level");
    if (record.has_floor != 0) level.floor = SurfacePoint{to<Vec3>(record.floor_point), to<Vec3>(record.floor_normal)};
    if (record.cast_ray == nullptr) return level;

    level.cast_ray = [record](Vec3 from, Vec3 toward) -> std::optional<SurfacePoint> {
        const auto start = to<sunder_vec3>(from);
        const auto end = to<sunder_vec3>(toward);
        sunder_vec3 at{};
        sunder_vec3 normal{};
        if (record.cast_ray(record.context, &start, &end, &at, &normal) == 0) return std::nullopt;
        return SurfacePoint{to<Vec3>(at), to<Vec3>(normal)};
    };
    return level;
}

}  // namespace sunder::c
