#include "geometry/soundness.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

class Inspector {
public:
    Inspector(const Solid& solid, const ShellTable& table, std::uint64_t salt, Memory* scratch)
        : solid_(solid), table_(table), marks_(solid.points.size(), scratch) {
        const auto next = [&salt] {
            salt = (salt ^ (salt >> 31U)) * 0x9E3779B97F4A7C15 + 0xBF58476D1CE4E5B9;
            return salt ^ (salt >> 32U);
        };
        for (Mark& mark : marks_) {
            mark.x = next();
            mark.y = next();
        }
    }

    bool inspect() {
        for_each_skin_triangle(solid_, [&](const IndexTriple& points, Index source) { add_face(points, source); });
        for (const Cap& cap : solid_.caps) {
            add_cap(cap);
        }
        for (const Seam& seam : solid_.seams) {
            const Index shell = table_.shell_of_source[seam.source];
            sound_ = sound_ && shell != no_index && table_.shells[shell].sheet &&
                     marks_[seam.edge.from].shell == shell && marks_[seam.edge.to].shell == shell;
        }
        const auto is_used = [](const Mark& mark) { return mark.shell != no_index; };
        return sound_ && open_ == 0 && !marks_.empty() && std::all_of(marks_.begin(), marks_.end(), is_used);
    }

private:
    /// Each point gets a random place in a plane. Whatever is closed then sweeps no area there.
    struct Mark {
        std::uint64_t x = 0;
        std::uint64_t y = 0;
        Index shell = no_index;
    };

    static std::uint64_t swept(const Mark& from, const Mark& to) { return from.x * to.y - from.y * to.x; }

    const Mark& claim(Index point, Index shell) {
        Mark& mark = marks_[point];
        if (mark.shell != shell && mark.shell != no_index) sound_ = false;
        mark.shell = shell;
        return mark;
    }

    void add_face(const IndexTriple& points, Index source) {
        const Index shell = table_.shell_of_source[source];
        if (shell == no_index) {
            sound_ = false;
            return;
        }
        const Mark& a = claim(points[0], shell);
        const Mark& b = claim(points[1], shell);
        const Mark& c = claim(points[2], shell);
        if (!table_.shells[shell].sheet) open_ += swept(a, b) + swept(b, c) + swept(c, a);
    }

    void add_cap(const Cap& cap) {
        std::uint64_t unbalanced = 0;
        for (const Edge edge : solid_.edges_of(cap)) {
            const Mark& from = claim(edge.from, cap.shell);
            const Mark& to = claim(edge.to, cap.shell);
            open_ += swept(from, to);
            unbalanced += from.x - to.x;
            sound_ = sound_ && edge.from != edge.to;
        }
        const bool is_on_sheet = !table_.shells.empty() && table_.shells[cap.shell].sheet;
        sound_ = sound_ && unbalanced == 0 && cap.count > 0 && !is_on_sheet;
    }

    const Solid& solid_;
    const ShellTable& table_;
    Array<Mark> marks_;
    std::uint64_t open_ = 0;
    bool sound_ = true;
};

}  // namespace

bool is_sound(const Solid& solid, const ShellTable& table, std::uint64_t salt, Memory* scratch) {
    return Inspector(solid, table, salt, scratch).inspect();
}

}  // namespace sunder::detail
