#include "stress.hpp"

#include "records.hpp"

namespace sunder::c {
namespace {

template <class Options, class Given>
Options with_loads(Options options, const Given& given, std::vector<Load>& loads) {
    if (given.has_gravity != 0) options.gravity = to<Vec3>(given.gravity);
    read_into(loads, given.loads, given.load_count, "loads");
    options.loads = loads;
    return options;
}

}  // namespace

StressOptions stress_options_of(const sunder_stress_options* given, std::vector<Load>& loads) {
    return given != nullptr ? with_loads(StressOptions{}, read_record(given, "options"), loads) : StressOptions{};
}

SettleOptions settle_options_of(const sunder_settle_options* given, std::vector<Load>& loads) {
    const auto options = read_options<SettleOptions>(given);
    return given != nullptr ? with_loads(options, *given, loads) : options;
}

}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_stress_options_defaults(sunder_stress_options* out) {
    return guarded([&] { write_record(out, {}); });
}

sunder_status sunder_settle_options_defaults(sunder_settle_options* out) {
    return guarded([&] { write(out, SettleOptions{}); });
}
