// The table that lets a body forget ids, beside a plain map.
#include "base/id_table.hpp"

#include "checks/dice.hpp"

#include <gtest/gtest.h>

#include <map>

namespace sunder::test {
namespace {

TEST(IdTable, AgreesWithAMapThroughAnySeriesOfChanges) {
    using detail::Index;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        Dice dice(seed);
        // Some strides make the ids collide, and runs of buckets wrap round the end of the table.
        const Index stride = 1U << dice.below(24);
        const std::size_t range = 4 + dice.below(200);
        detail::IdTable<Index> table(seed % 3 * 10, std::pmr::get_default_resource());
        std::map<Index, Index> expected;
        for (Index step = 1; step < 2000; ++step) {
            const Index id = static_cast<Index>(dice.below(range)) * stride;
            const bool is_filling = step / 400 % 2 == 0;
            if (dice.one_in(8) != is_filling) {
                table.at(id) = expected[id] = step;
            } else {
                table.erase(id);
                expected.erase(id);
            }
            if (dice.one_in(20)) table.trim();
            const Index asked = static_cast<Index>(dice.below(range)) * stride;
            ASSERT_EQ(table[asked], expected.contains(asked) ? expected[asked] : 0) << seed;
        }
        const auto ids = table.ids_where([](Index value) { return value != 0; }, std::pmr::get_default_resource());
        EXPECT_TRUE(std::ranges::equal(ids, expected, {}, {}, [](const auto& entry) { return entry.first; })) << seed;
    }
}

TEST(IdTable, KeepsIdsThatWereChosenToCollide) {
    // It is the inverse of the first multiplier, so its small multiples all hash to the first bucket.
    constexpr detail::Index stride = 0x144CBC89U;
    detail::IdTable<detail::Index> table(0, std::pmr::get_default_resource());
    for (detail::Index i = 1; i <= 2000; ++i) {
        table.at(i * stride) = i;
    }
    for (detail::Index i = 1; i <= 2000; ++i) {
        ASSERT_EQ(table[i * stride], i);
        table.erase(i * stride);
    }
    EXPECT_EQ(table.sparse_count(), 0U);
}

}  // namespace
}  // namespace sunder::test
