#include "body/structure/loads.hpp"

#include "body/query/locate.hpp"
#include "geometry/probe.hpp"
#include "subject/validate.hpp"

#include <functional>
#include <string>

namespace sunder::detail {

namespace {

/// In metres. A load that is farther than this from everything lies on nothing.
constexpr double max_load_distance = 1;

/// The nearest of an anchored island, or `no_index` if there is none within range. It bisects the range until only one
/// is within it.
Index fragment_under(const BodyData& body, Vec3 point, Memory* scratch) {
    constexpr int max_bisections = 12;
    const auto is_within = [&](Index id, double range) {
        if (gap_between(body.batches.box_of(id), {point, point}) > range) return false;
        const Subject& subject = body.subject_of(id);
        return comes_within(body.fragments.piece(id).solid, subject.table(), subject.space.to_work(widen(point)),
                            saturated(range / subject.space.scale));
    };
    Array<Index> around = fragments_around(body, any_island, point, max_load_distance, scratch);
    std::erase_if(around, [&](Index id) { return body.islands.totals(body.islands.of(id)).anchored_count == 0; });

    double low = 0;
    double high = max_load_distance;
    for (int i = 0; i < max_bisections && around.size() > 1; ++i) {
        const double range = (low + high) / 2;
        const auto is_near = [&](Index id) { return is_within(id, range); };
        const bool has_any = std::ranges::any_of(around, is_near);
        if (has_any) std::erase_if(around, std::not_fn(is_near));
        (has_any ? high : low) = range;
    }
    const auto found = std::ranges::find_if(around, [&](Index id) { return is_within(id, high); });
    return found == around.end() ? no_index : *found;
}

}  // namespace

Status validate(const StressOptions& options) {
    if (!is_in_range(options.gravity.value_or(Vec3{})))
        return Error{ErrorCode::invalid_option, "gravity must be numbers within 1e15"};
    for (std::size_t i = 0; i < options.loads.size(); ++i) {
        if (is_in_range(options.loads[i].at) && is_in_range(options.loads[i].force)) continue;
        return Error{ErrorCode::invalid_input,
                     "load " + std::to_string(i) + " needs a position and a force that are numbers within 1e15"};
    }
    return {};
}

std::uint64_t key_of_loading(const StressOptions& options) {
    Fingerprint print;
    if (options.gravity) print.add(*options.gravity);
    for (const Load& load : options.loads) {
        print.add(load.at, load.force);
    }
    return print.value();
}

Error no_convergence() {
    return {ErrorCode::limit_exceeded,
            "the stress solver did not converge; is the model in metres, and are its materials real ones?"};
}

IslandLoads::IslandLoads(const BodyData& body, const StressOptions& options, Memory* scratch)
    : body_(body),
      gravity_(options.gravity.value_or(body.baked.options.gravity)),
      islands_(body.islands.ids(scratch)),
      loads_(scratch) {
    std::erase_if(islands_, [&](Index island) { return body.islands.totals(island).anchored_count == 0; });
    Array<std::tuple<Index, Index, Index>> order(scratch);
    for (Index i = 0; i < options.loads.size() && !islands_.empty(); ++i) {
        const Index fragment = fragment_under(body, options.loads[i].at, scratch);
        if (fragment != no_index) order.emplace_back(body.islands.of(fragment), i, fragment);
    }
    std::sort(order.begin(), order.end());
    for (const auto& [island, load, fragment] : order) {
        loads_.push_back({fragment, options.loads[load]});
    }
}

Loading IslandLoads::on(Index island, const RestStrength* rest) const {
    const auto island_of = [&](const PlacedLoad& load) { return body_.islands.of(load.fragment); };
    return {gravity_,
            {std::ranges::lower_bound(loads_, island, {}, island_of),
             std::ranges::upper_bound(loads_, island, {}, island_of)},
            rest};
}

std::uint64_t IslandLoads::key_of(Index island) const {
    Fingerprint print;
    print.add(gravity_, body_.footing.key());
    for (const PlacedLoad& placed : on(island, nullptr).loads) {
        print.add(placed.fragment, placed.load.at, placed.load.force);
    }
    return print.value();
}

}  // namespace sunder::detail
