// The mass properties of large islands, as running sums, so that asking for one does not visit its fragments.
#pragma once

#include <sunder/fragment.hpp>

#include "base/id_table.hpp"
#include "subject/work_space.hpp"

#include <array>
#include <optional>

namespace sunder::detail {

/// The sums are in fixed point, so they do not depend on the order in which fragments came and went. That is too coarse
/// for a small part of the subject, whose few fragments are summed when it is asked for.
class MassSums {
public:
    /// An island with fewer fragments than this has no sums.
    static constexpr Index min_count = 16;

    MassSums(const WorkSpace& space, double subject_mass, Memory* memory);

    bool has(Index island) const { return sums_[island].is_kept; }
    /// Empty unless the island has sums, and is heavy enough for them to be precise.
    std::optional<MassProperties> of(Index island) const;

    /// Gives the island sums, of no fragment yet.
    void start(Index island) { sums_.add(island).is_kept = true; }
    void stop(Index island) { sums_.erase(island); }

    // These do nothing for an island that has no sums.
    void add(Index island, const MassProperties& fragment) { add_times(island, fragment, 1); }
    void subtract(Index island, const MassProperties& fragment) { add_times(island, fragment, -1); }

    /// Makes room for the sums of every island that so many fragments could make, so that no blow has to allocate.
    void fit(Index fragment_count);

private:
    /// Mass, and its first and second moments about the origin of work space. They wrap around, and never overflow.
    struct Sums {
        std::array<std::uint64_t, 10> values{};
        bool is_kept = false;
    };

    void add_times(Index island, const MassProperties& fragment, std::int64_t times);

    WorkSpace space_;
    double subject_mass_;
    IdTable<Sums> sums_;
};

}  // namespace sunder::detail
