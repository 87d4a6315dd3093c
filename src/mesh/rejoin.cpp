// A source triangle is complete if its parts leave no edge open inside it. It is then drawn whole, but for the points
// on its sides that some other face still has.
#include "mesh/rejoin.hpp"

#include "math/hash.hpp"
#include "math/pair_map.hpp"
#include "mesh/split_triangle.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

namespace sunder::detail {
namespace {

std::array<float, 3> coordinates_of(const Corner& corner) {
    return {corner.barycentric.x, corner.barycentric.y, corner.barycentric.z};
}

/// Sealed drafts have the very same bits for a point that they share.
std::uint64_t key_of_place(Vec3 place) {
    Fingerprint print;
    print.add(place);
    return print.value() ^ (print.value() >> 29U);
}

constexpr std::size_t filter_size = std::size_t{1} << 15U;

std::size_t filter_bit_of(Vec3 place) {
    return (std::bit_cast<std::uint32_t>(place.x + place.y + place.z + 0.0F) * golden_step) >> 17U;
}

/// The side of the source triangle that both corners are on, or 3. Side i starts at its corner i.
std::size_t side_of(const Corner& from, const Corner& to) {
    std::size_t side = 0;
    while (side < 3 && (coordinates_of(from)[(side + 2) % 3] != 0 || coordinates_of(to)[(side + 2) % 3] != 0)) {
        ++side;
    }
    return side;
}

class Rejoiner {
public:
    Rejoiner(std::span<const Draft* const> drafts, Memory* scratch)
        : drafts_(drafts),
          scratch_(scratch),
          sources_(scratch),
          source_places_(64, scratch),
          outline_(scratch),
          uses_(0, scratch) {}

    /// False if no source triangle is complete.
    bool find_complete() {
        for_each_part([](const Draft& /*draft*/, const SkinTriangle& part, SourceParts& source) {
            const auto [a, b, c] = part.corners;
            source.area += cross(b.barycentric - a.barycentric, c.barycentric - a.barycentric).z;
        });
        if (std::ranges::none_of(sources_, &SourceParts::has_all_area)) return false;
        for_each_part([&](const Draft& draft, const SkinTriangle& part, SourceParts& source) {
            if (source.has_all_area()) add_edges(draft, part, source);
        });
        std::erase_if(outline_, [&](const OutlinePoint& point) { return !sources_[point.source].is_complete(); });
        std::sort(outline_.begin(), outline_.end());
        return !outline_.empty();
    }

    /// The draft without the parts of complete triangles. Empty if it has none of those.
    std::optional<Draft> without_complete(const Draft& draft) {
        const auto is_complete = [&](const SkinTriangle& part) { return parts_of(part.source).is_complete(); };
        if (std::ranges::none_of(draft.skin, is_complete)) return std::nullopt;
        Draft rest(draft, scratch_);
        std::erase_if(rest.skin, is_complete);
        return rest;
    }

    /// The complete triangles, given all the drafts that are drawn with them.
    Draft join(std::span<const Draft* const> others) {
        count_uses(others);
        Draft joined(scratch_);
        std::array<Array<Corner>, 3> sides{Array<Corner>(scratch_), Array<Corner>(scratch_), Array<Corner>(scratch_)};
        for (std::size_t i = 0; i < outline_.size(); ++i) {
            const OutlinePoint& point = outline_[i];
            if (sides[point.side].empty() || uses_of(point.place()) != 2) {
                sides[point.side].push_back({count_of(joined.points), point.corner.barycentric});
                joined.points.push_back(point.place());
                const Draft& draft = *point.draft;
                if (!draft.influences.empty()) joined.influences.push_back(draft.influences[point.corner.point]);
            }
            if (i + 1 < outline_.size() && outline_[i + 1].source == point.source) continue;
            for (std::size_t side = 0; side < 3; ++side) {
                sides[side].push_back(sides[(side + 1) % 3][0]);
            }
            split_triangle(sides[0], sides[1], sides[2], [&](const std::array<Corner, 3>& corners) {
                joined.skin.push_back({corners, sources_[point.source].source});
            });
            for (Array<Corner>& side : sides) {
                side.clear();
            }
        }
        return joined;
    }

private:
    struct SourceParts {
        Index source = 0;
        float area = 0;          ///< As a fraction of the triangle.
        std::uint64_t open = 0;  ///< A sum over the edges inside it, in which opposed edges cancel.
        unsigned corners = 0;    ///< A bit for each side whose first corner has been found.

        bool has_all_area() const { return std::abs(area - 1) < 0.01F; }
        bool is_complete() const { return has_all_area() && open == 0 && corners == 0b111; }
    };

    /// The start of an edge along a side of a source triangle.
    struct OutlinePoint {
        Index source = 0;  ///< In `sources_`.
        Index side = 0;
        float along = 0;
        Index order = 0;
        const Draft* draft = nullptr;
        Corner corner;

        Vec3 place() const { return draft->points[corner.point]; }
        bool operator<(const OutlinePoint& other) const {
            return std::tie(source, side, along, order) < std::tie(other.source, other.side, other.along, other.order);
        }
    };

    SourceParts& parts_of(Index source) {
        Index& place = source_places_.at(source, 0);
        if (place == no_index) {
            place = count_of(sources_);
            sources_.push_back({source});
        }
        return sources_[place];
    }

    template <class Visit>
    void for_each_part(Visit visit) {
        SourceParts* source = nullptr;
        for (const Draft* draft : drafts_) {
            for (const SkinTriangle& part : draft->skin) {
                if (source == nullptr || source->source != part.source) source = &parts_of(part.source);
                visit(*draft, part, *source);
            }
        }
    }

    void add_edges(const Draft& draft, const SkinTriangle& part, SourceParts& source) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Corner& from = part.corners[i];
            const Corner& to = part.corners[(i + 1) % 3];
            const std::size_t side = side_of(from, to);
            if (side == 3) {
                const std::uint64_t start = key_of_place(draft.points[from.point]);
                const std::uint64_t end = key_of_place(draft.points[to.point]);
                source.open += start * std::rotl(end, 31) - end * std::rotl(start, 31);
                continue;
            }
            const float along = coordinates_of(from)[(side + 1) % 3];
            if (along == 0) source.corners |= 1U << side;
            const auto place = static_cast<Index>(&source - sources_.data());
            outline_.push_back({place, static_cast<Index>(side), along, count_of(outline_), &draft, from});
        }
    }

    Index& uses_of(Vec3 place) {
        const std::uint64_t key = key_of_place(place);
        Index& uses = uses_.at(static_cast<Index>(key >> 33U), static_cast<Index>(key));
        if (uses == no_index) uses = 0;
        return uses;
    }

    /// A point is needless if exactly the two complete triangles of its edge have it, and no other face does.
    void count_uses(std::span<const Draft* const> others) {
        constexpr Index by_another_face = 3;
        uses_.reserve(2 * outline_.size());
        // Few of the other points are any of these, and a Bloom filter passes over the rest.
        std::bitset<filter_size> filter;
        for (const OutlinePoint& point : outline_) {
            ++uses_of(point.place());
            if (point.along != 0) filter[filter_bit_of(point.place())] = true;
        }
        const auto add_use = [&](Vec3 place) {
            if (filter[filter_bit_of(place)]) uses_of(place) = by_another_face;
        };
        for (const Draft* draft : others) {
            for (const SkinTriangle& part : draft->skin) {
                for (const Corner& corner : part.corners) {
                    add_use(draft->points[corner.point]);
                }
            }
            for (const CapTriangle& triangle : draft->caps) {
                for (const Index point : triangle.points) {
                    add_use(draft->points[point]);
                }
            }
        }
    }

    std::span<const Draft* const> drafts_;
    Memory* scratch_;
    Array<SourceParts> sources_;
    PairMap source_places_;
    Array<OutlinePoint> outline_;
    PairMap uses_;
};

}  // namespace

void rejoin_skin(std::span<const Draft* const> drafts, Array<const Draft*>& out, std::pmr::list<Draft>& made,
                 Memory* scratch) {
    Rejoiner rejoiner(drafts, scratch);
    if (!rejoiner.find_complete()) return append(out, drafts);
    const std::size_t first = out.size();
    for (const Draft* draft : drafts) {
        std::optional<Draft> rest = rejoiner.without_complete(*draft);
        out.push_back(rest ? &made.emplace_back(*std::move(rest)) : draft);
    }
    out.push_back(&made.emplace_back(rejoiner.join(std::span(out).subspan(first))));
}

}  // namespace sunder::detail
