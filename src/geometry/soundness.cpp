#include "geometry/soundness.hpp"

#include "math/hash.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace sunder::detail {
namespace {

struct RandomCoordinates {
    const std::uint64_t* x;
    const std::uint64_t* y;

    std::uint64_t swept_area(Index a, Index b, Index c) const {
        return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
    }
};

class SolidChecker {
public:
    SolidChecker(const Solid& solid, const ShellTable& table, RandomCoordinates coordinates, std::span<Index> owners)
        : solid_(solid), table_(table), coordinates_(coordinates), owners_(owners) {}

    /// The fast path for a subject of one shell, where no point can belong to another.
    void add_skin_of_only_shell() {
        // Locals, which the stores to the owners cannot alias.
        const RandomCoordinates coordinates = coordinates_;
        Index* const owners = owners_.data();
        std::uint64_t open = 0;
        for_each_skin_triangle(solid_, [&](IndexTriple points, Index /*source*/) {
            const auto [a, b, c] = points;
            open += coordinates.swept_area(a, b, c);
            owners[a] = owners[b] = owners[c] = 0;
        });
        open_ += open;
    }

    void add_skin() {
        const RandomCoordinates coordinates = coordinates_;
        Index* const owners = owners_.data();
        const ShellTable table = table_;
        std::uint64_t open = 0;
        bool sound = true;
        for_each_skin_triangle(solid_, [&](IndexTriple points, Index source) {
            const Index shell = table.shell_of_source[source];
            const auto [a, b, c] = points;
            if (shell == no_index || !claim(owners[a], shell) || !claim(owners[b], shell) || !claim(owners[c], shell)) {
                sound = false;
            } else if (!table.shells[shell].sheet) {
                open += coordinates.swept_area(a, b, c);
            }
        });
        open_ += open;
        sound_ = sound_ && sound;
    }

    /// Checks caps and seams, and gives the verdict. Call it after the skin has been added.
    bool check_the_rest() {
        for (const Cap& cap : solid_.caps) {
            add_cap(cap);
        }
        for (const Seam& seam : solid_.seams) {
            const Index shell = table_.shell_of_source[seam.source];
            sound_ = sound_ && shell != no_index && table_.shells[shell].sheet && owners_[seam.edge.from] == shell &&
                     owners_[seam.edge.to] == shell;
        }
        return sound_ && open_ == 0 && !solid_.empty() && std::count(owners_.begin(), owners_.end(), no_index) == 0;
    }

private:
    /// Assigns a point to a shell. False if it already belongs to another.
    static bool claim(Index& owner, Index shell) {
        const Index before = std::exchange(owner, shell);
        return before == shell || before == no_index;
    }

    void add_cap(const Cap& cap) {
        std::uint64_t open = 0;
        std::uint64_t unbalanced = 0;
        bool sound = true;
        const auto [x, y] = coordinates_;
        for (const auto [from, to] : solid_.edges_of(cap)) {
            open += x[from] * y[to] - y[from] * x[to];
            unbalanced += x[from] - x[to];
            sound = claim(owners_[from], cap.shell) && from != to && sound;
        }
        const bool is_on_sheet = !table_.shells.empty() && table_.shells[cap.shell].sheet;
        open_ += open;
        sound_ = sound_ && sound && unbalanced == 0 && cap.count > 0 && !is_on_sheet;
    }

    const Solid& solid_;
    const ShellTable& table_;
    RandomCoordinates coordinates_;
    std::span<Index> owners_;
    std::uint64_t open_ = 0;
    bool sound_ = true;
};

bool is_one_solid_shell(const ShellTable& table) {
    const std::span<const Index> shells = table.shell_of_source;
    return table.shells.size() == 1 && !table.shells[0].sheet &&
           std::count(shells.begin(), shells.end(), no_index) == 0;
}

}  // namespace

SoundnessCheck::SoundnessCheck(const ShellTable& table, std::uint64_t salt, Memory* scratch)
    : table_(table),
      is_one_solid_shell_(is_one_solid_shell(table)),
      salt_(salt),
      xs_(scratch),
      ys_(scratch),
      owners_(scratch) {}

bool SoundnessCheck::passes(const Solid& solid) {
    const std::size_t known = xs_.size();
    xs_.resize(std::max(known, solid.points.size()));
    ys_.resize(xs_.size());
    for (std::size_t point = known; point < xs_.size(); ++point) {
        salt_ += 0xBF58476D1CE4E5B9;
        const std::uint64_t mixed = (salt_ ^ (salt_ >> 31U)) * wide_golden;
        xs_[point] = mixed ^ (mixed >> 32U);
        ys_[point] = std::rotl(xs_[point] * 0x94D049BB133111EB, 29);
    }
    owners_.assign(solid.points.size(), no_index);

    SolidChecker checker(solid, table_, {xs_.data(), ys_.data()}, owners_);
    if (is_one_solid_shell_) {
        checker.add_skin_of_only_shell();
    } else {
        checker.add_skin();
    }
    return checker.check_the_rest();
}

}  // namespace sunder::detail
