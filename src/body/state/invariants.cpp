#include "body/state/invariants.hpp"

#include "base/disjoint_sets.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdlib>

namespace sunder::detail {

#ifdef NDEBUG

void assert_invariants(const BodyData& /*body*/) {}

#else

namespace {

constexpr Index max_always_checked = 2000;

void assert_fragments(const BodyData& body, std::span<const Index> ids) {
    Index leaf_count = 0;
    for (const Index id : ids) {
        assert(id < body.fragments.next_id() && body.fragments[id].id == FragmentId{id});
        assert(body.islands.is_live(body.islands.of(id)));
        const bool is_anchored = body.anchors.chain_of(id) != no_index;
        const IslandTotals own{1, is_anchored ? 1U : 0U, body.fragments.weight_of(id)};
        assert(body.islands.totals_of_fragment(id) == own);
        assert(body.tree.has_leaf(id) != body.frontier.contains(id));
        leaf_count += body.tree.has_leaf(id) ? 1 : 0;
    }
    body.tree.assert_invariants(leaf_count);
}

/// Returns how many connected components the unbroken bonds make.
Index assert_bonds(const BodyData& body, std::span<const Index> ids, Memory* scratch) {
    const auto place_of = [&](Index id) {
        return static_cast<Index>(std::lower_bound(ids.begin(), ids.end(), id) - ids.begin());
    };
    DisjointSets joined(count_of(ids), scratch);
    Index component_count = count_of(ids);
    std::size_t end_count = 0;
    for (const Index id : ids) {
        body.bonds.for_each_at(id, [&](Index bond, Index other) {
            ++end_count;
            assert(body.fragments.is_live(other));
            assert(body.bonds[bond].a == FragmentId{std::min(id, other)});
            assert(body.bonds[bond].b == FragmentId{std::max(id, other)});
            if (!body.bonds.is_unbroken(bond)) return;
            assert(body.islands.of(id) == body.islands.of(other));
            if (joined.join(place_of(id), place_of(other))) --component_count;
        });
    }
    assert(end_count == 2 * body.bonds.ids(scratch).size());
    return component_count;
}

void assert_islands(const BodyData& body, Memory* scratch) {
    Index member_count = 0;
    for (const Index island : body.islands.ids(scratch)) {
        IslandTotals sum;
        body.islands.for_each_member(island, [&](Index id) {
            assert(body.fragments.is_live(id) && body.islands.of(id) == island);
            sum.add(body.islands.totals_of_fragment(id));
        });
        assert(sum == body.islands.totals(island));
        assert(body.masses.has(island) == (sum.count >= MassSums::min_count));
        std::size_t batched_count = 0;
        body.batches.for_each_batch(island, [&](BatchId batch) {
            const Array<Index> members = body.batches.members(batch, scratch);
            assert(!members.empty() && body.islands.of(members[0]) == island);
            batched_count += members.size();
        });
        assert(batched_count == sum.count);
        member_count += sum.count;
    }
    assert(member_count == body.fragments.count());
}

/// Memory from `malloc`, so that checking adds nothing to what the game's resources and `operator new` see.
class CheckMemory final : public Memory {
    void* do_allocate(std::size_t bytes, std::size_t /*alignment*/) override { return std::malloc(bytes); }
    void do_deallocate(void* block, std::size_t /*bytes*/, std::size_t /*alignment*/) override { std::free(block); }
    bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }
};

}  // namespace

void assert_invariants(const BodyData& body) {
    if (body.fragments.count() > max_always_checked && !std::has_single_bit(body.edit_count)) return;
    CheckMemory memory;
    const Array<Index> ids = body.fragments.ids(&memory);
    assert_fragments(body, ids);
    assert_islands(body, &memory);
    const Index component_count = assert_bonds(body, ids, &memory);
    assert(component_count == body.islands.count());
}

#endif

}  // namespace sunder::detail
