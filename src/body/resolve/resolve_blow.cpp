// From a blow, or a list of damage, to the bonds that lose health.
#include "body/resolve/reach.hpp"
#include "body/resolve/resolve.hpp"

#include <algorithm>
#include <tuple>

namespace sunder::detail {

Status validate(const StrikeOptions& options) {
    if (!(options.threshold >= 0 && options.threshold <= 1)) {
        return Error{ErrorCode::invalid_option, "threshold must be from 0 to 1"};
    }
    if (options.amount && !(*options.amount >= 0 && *options.amount <= any_finite)) {
        return Error{ErrorCode::invalid_option, "amount must be a number, 0 or more"};
    }
    return {};
}

Status resolve_blow(const BodyData& body, IslandId island, const Blow& blow, const StrikeOptions& options,
                    BodyScratch& scratch) {
    const ProfileScope profiled(body.profiler, "sunder.resolve");
    if (Status status = validate(options); !status) return status;
    if (Status status = find_reach(body, island, blow, options.scope, scratch); !status) return status;

    EditRecord& edit = scratch.edit;
    edit.start(EditKind::damage, IslandId::none, options.keeper);
    edit.reached = count_of(scratch.reach.reached);
    for (const auto [bond, severity] : scratch.reach.reached) {
        if (options.amount) {
            edit.losses.push_back({static_cast<Index>(bond), severity * *options.amount});
        } else if (severity >= options.threshold) {
            edit.losses.push_back({static_cast<Index>(bond), breaks_any_bond});
        }
    }
    return {};
}

Status resolve_damage(std::span<const BondDamage> list, FragmentId keeper, EditRecord& edit) {
    edit.start(EditKind::damage, IslandId::none, keeper);
    Array<Loss>& losses = edit.losses;
    for (const auto [bond, amount] : list) {
        if (!(amount >= 0)) return Error{ErrorCode::invalid_input, "a bond's damage must be a number, 0 or more"};
        losses.push_back({static_cast<Index>(bond), std::min(amount, breaks_any_bond)});
    }
    std::sort(losses.begin(), losses.end(),
              [](const Loss& a, const Loss& b) { return std::tie(a.bond, a.amount) < std::tie(b.bond, b.amount); });

    // A bond that is listed several times loses the sum.
    std::size_t count = 0;
    for (const Loss loss : losses) {
        if (count > 0 && losses[count - 1].bond == loss.bond) {
            losses[count - 1].amount = std::min(losses[count - 1].amount + loss.amount, breaks_any_bond);
        } else {
            losses[count++] = loss;
        }
    }
    losses.resize(count);
    edit.reached = count_of(losses);
    return {};
}

}  // namespace sunder::detail
