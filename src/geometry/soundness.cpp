#include "geometry/soundness.hpp"

#include "math/buffer.hpp"
#include "math/hash.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace sunder::detail {
namespace {

class SolidChecker {
public:
    SolidChecker(const Solid& solid, const ShellTable& table, std::uint64_t salt, Memory* scratch)
        : solid_(solid), table_(table), marks_(solid.points.size(), scratch) {
        for (Mark& mark : marks_) {
            salt += 0xBF58476D1CE4E5B9;
            const std::uint64_t mixed = (salt ^ (salt >> 31U)) * wide_golden;
            const std::uint64_t x = mixed ^ (mixed >> 32U);
            mark = {x, std::rotl(x * 0x94D049BB133111EB, 29)};
        }
    }

    bool check() {
        if (table_.shells.size() == 1 && !table_.shells[0].sheet) {
            add_skin_of_only_shell();
        } else {
            add_skin();
        }
        for (const Cap& cap : solid_.caps) {
            add_cap(cap);
        }
        for (const Seam& seam : solid_.seams) {
            const Index shell = table_.shell_of_source[seam.source];
            sound_ = sound_ && shell != no_index && table_.shells[shell].sheet &&
                     marks_[seam.edge.from].shell == shell && marks_[seam.edge.to].shell == shell;
        }
        const auto is_used = [](const Mark& mark) { return mark.shell != no_index; };
        return sound_ && open_ == 0 && !solid_.empty() && std::all_of(marks_.begin(), marks_.end(), is_used);
    }

private:
    /// Each point gets a random place in a plane. Whatever is closed then sweeps no area there.
    struct Mark {
        std::uint64_t x = 0;
        std::uint64_t y = 0;
        Index shell = no_index;
    };

    /// False if the point is another shell's.
    static bool claim(Mark& mark, Index shell) {
        const Index owner = std::exchange(mark.shell, shell);
        return owner == shell || owner == no_index;
    }

    static std::uint64_t swept_area(const Mark& a, const Mark& b, const Mark& c) {
        return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    }

    /// With one shell, no point can be another's.
    void add_skin_of_only_shell() {
        Mark* const marks = marks_.data();
        const Index* const shell_of_source = table_.shell_of_source.data();
        std::uint64_t open = 0;
        Index strays = 0;
        for_each_skin_triangle(solid_, [&](IndexTriple points, Index source) {
            Mark& a = marks[points[0]];
            Mark& b = marks[points[1]];
            Mark& c = marks[points[2]];
            strays |= shell_of_source[source];
            open += swept_area(a, b, c);
            a.shell = b.shell = c.shell = 0;
        });
        open_ += open;
        sound_ = sound_ && strays == 0;
    }

    void add_skin() {
        // Locals, which the stores to the marks cannot alias.
        Mark* const marks = marks_.data();
        const ShellTable table = table_;
        std::uint64_t open = 0;
        bool sound = true;
        for_each_skin_triangle(solid_, [&](IndexTriple points, Index source) {
            const Index shell = table.shell_of_source[source];
            Mark& a = marks[points[0]];
            Mark& b = marks[points[1]];
            Mark& c = marks[points[2]];
            if (shell == no_index || !claim(a, shell) || !claim(b, shell) || !claim(c, shell)) {
                sound = false;
            } else if (!table.shells[shell].sheet) {
                open += swept_area(a, b, c);
            }
        });
        open_ += open;
        sound_ = sound_ && sound;
    }

    void add_cap(const Cap& cap) {
        std::uint64_t unbalanced = 0;
        for (const Edge edge : solid_.edges_of(cap)) {
            Mark& from = marks_[edge.from];
            const Mark& to = marks_[edge.to];
            open_ += from.x * to.y - from.y * to.x;
            unbalanced += from.x - to.x;
            sound_ = sound_ && edge.from != edge.to && claim(from, cap.shell);
        }
        const bool is_on_sheet = !table_.shells.empty() && table_.shells[cap.shell].sheet;
        sound_ = sound_ && unbalanced == 0 && cap.count > 0 && !is_on_sheet;
    }

    const Solid& solid_;
    const ShellTable& table_;
    Buffer<Mark> marks_;
    std::uint64_t open_ = 0;
    bool sound_ = true;
};

}  // namespace

bool is_sound(const Solid& solid, const ShellTable& table, std::uint64_t salt, Memory* scratch) {
    return SolidChecker(solid, table, salt, scratch).check();
}

}  // namespace sunder::detail
