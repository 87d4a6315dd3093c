#include "body/structure/rest_margin.hpp"

#include "body/structure/sections.hpp"

namespace sunder::detail {

namespace {

/// The subject is solved as so much stronger than it is that nothing breaks. It is a power of two, so it comes out of
/// the results exactly.
constexpr double unbreakable = 0x1p400;
/// With a margin of exactly 1, a bond would be just at its limit, and break.
constexpr double min_rest_margin = 1.01;
constexpr std::size_t max_shared_results = 4;

std::uint64_t rest_key_of(const BodyData& body) {
    Fingerprint print;
    print.add(body.footing.key(), count_of(body.frontier.frontier().fragments));
    return print.value();
}

/// It has the tables that a structure's graph is made from, and no others.
BodyData* make_twin(const BodyData& body) {
    const BodyOptions options{.frontier = count_of(body.frontier.frontier().fragments), .memory = body.memory};
    BodyData* const twin = BodyData::make(body.asset, options, BodyData::FrontierBonds::from_asset);
    const Index island = twin->islands.add(no_index);
    for (const FragmentId fragment : twin->frontier.frontier().fragments) {
        const auto id = static_cast<Index>(fragment);
        twin->fragments.add_baked(id);
        twin->islands.add_fragment(id, island, twin->fragments.weight_of(id), false);
    }
    for (const auto& [box, fragment] : body.footing.entries()) {
        twin->set_anchors(fragment, twin->anchors.extended(twin->anchors.chain_of(fragment), box));
    }
    return twin;
}

/// Sorts them, and keeps the greatest for each pair of ends.
void keep_greatest(Array<RestStrength::Raised>& raised) {
    std::ranges::sort(raised, {}, [](const RestStrength::Raised& entry) {
        return std::tuple{entry.a, entry.b, -entry.factor};
    });
    const auto has_same_ends = [](const auto& first, const auto& second) {
        return first.a == second.a && first.b == second.b;
    };
    raised.erase(std::unique(raised.begin(), raised.end(), has_same_ends), raised.end());
}

}  // namespace

std::shared_ptr<const RestStrength> known_rest_strength(const BodyData& body) {
    const std::uint64_t key = rest_key_of(body);
    if (body.settling.rest && body.settling.rest->key == key) return body.settling.rest;
    const std::scoped_lock held(body.baked.lock);
    for (const std::shared_ptr<const RestStrength>& known : body.baked.rest_strengths) {
        if (known->key == key) return known;
    }
    return nullptr;
}

RestSolve::RestSolve(const BodyData& body)
    : key_(rest_key_of(body)),
      twin_(make_twin(body), BodyData::destroy),
      builder_(0, {body.baked.options.gravity}, body.memory) {}

bool RestSolve::is_for(const BodyData& body) const {
    return key_ == rest_key_of(body);
}

JobState RestSolve::advance(WorkBudget& work) {
    if (!solve_) {
        if (!builder_.advance(*twin_, work)) return JobState::unfinished;
        if (twin_->baked.options.rest_margin == 0) {
            finish({});
            return JobState::finished;
        }
        StressGraph& graph = builder_.result().graph;
        for (Spring& spring : graph.springs) {
            const auto [tension, compression, shear] = spring.strength;
            spring.strength = {tension * unbreakable, compression * unbreakable, shear * unbreakable};
        }
        solve_.emplace(std::move(graph), twin_->memory);
    }
    const JobState state = work.is_spent() ? JobState::unfinished : solve_->advance(work);
    if (state == JobState::finished) finish(solve_->stresses());
    return state;
}

void RestSolve::finish(std::span<const SpringStress> stresses) {
    const AssetData& baked = twin_->baked;
    const auto made =
        std::allocate_shared<RestStrength>(std::pmr::polymorphic_allocator<>(&baked.memory), &baked.memory);
    made->key = key_;
    const ScratchPool::Lease scratch(baked.scratch_pool);
    made->spreads.reserve(twin_->bonds.next_id());
    for (Index id = 0; id < twin_->bonds.next_id(); ++id) {
        made->spreads.push_back(
            twin_->sections.spreads.find(id, [&] { return spread_of_bond(*twin_, id, scratch.memory()); }));
    }

    const double margin = std::max<double>(baked.options.rest_margin, min_rest_margin);
    for (std::size_t i = 0; i < stresses.size(); ++i) {
        const double factor = margin * stresses[i].use * unbreakable;
        if (factor <= 1) continue;
        const StructureGraph::Source& source = builder_.result().springs[i];
        const auto a = static_cast<Index>(source.blank.a);
        const auto b = static_cast<Index>(source.blank.b);
        made->raised.push_back({a, b, factor});
        // The matter beside an overloaded section is as overloaded, so a new crack in it must not be the weak link.
        if (source.is_cut_face) made->raised.push_back({a, a, factor});
        if (source.is_cut_face && b != no_index) made->raised.push_back({b, b, factor});
    }
    keep_greatest(made->raised);
    result_ = made;

    const std::scoped_lock held(baked.lock);
    if (baked.rest_strengths.size() == max_shared_results) baked.rest_strengths.erase(baked.rest_strengths.begin());
    baked.rest_strengths.push_back(made);
}

}  // namespace sunder::detail
