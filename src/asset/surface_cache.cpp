#include "asset/surface_cache.hpp"

#include "math/hash.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace sunder::detail {
namespace {

/// It takes each drawn corner's place and not its index, since points that are not drawn may come and go.
std::uint64_t content_key(const Draft& draft) {
    std::array<Fingerprint, 3> corners;
    draft.for_each_triangle([&](const IndexTriple& points) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            corners[i].add(draft.points[points[i]]);
        }
    });
    Fingerprint print;
    // Two solids can have the same points, if the source has a part twice.
    print.add(draft.whole.empty() ? no_index : draft.whole[0].source,
              draft.skin.empty() ? no_index : draft.skin[0].source);
    print.add(draft.caps.empty() ? no_index : draft.solid->caps[draft.caps[0].cap].shell);
    print.add(corners[0].value(), corners[1].value(), corners[2].value());
    return print.value();
}

Solid faces_of(const Draft& draft, Memory* memory) {
    Solid faces(memory);
    append(faces.triangles, draft.whole);
    faces.caps = copy_of(draft.solid->caps, memory);
    return faces;
}

}  // namespace

std::uint64_t key_of(std::span<const RimPoint> points) {
    std::uint64_t sum = 0;
    for (const RimPoint& point : points) {
        Fingerprint print;
        print.add(point.place, point.shell, point.influence.weights[0]);
        sum += print.value() ^ (print.value() >> 29U);
    }
    return sum;
}

Rim::Rim(std::span<const RimPoint> its_points, Memory* memory)
    : points(its_points.begin(), its_points.end(), memory), places(points.size(), memory), key(key_of(points)) {
    std::ranges::transform(points, places.begin(), &RimPoint::place);
    if (!places.empty()) box = bounds(places).grown(margin);
}

SealedSurface::SealedSurface(const Draft& made, std::uint64_t its_input_key, Memory* memory)
    : input_key(its_input_key), key(content_key(made)), faces(faces_of(made, memory)), draft(made, memory) {
    draft.solid = &faces;
    draft.whole = faces.triangles;
}

SurfaceCache::Entry SurfaceCache::find(Index fragment) const {
    const std::scoped_lock lock(mutex_);
    const Index place = ids_.find(fragment);
    return place != no_index ? entries_[place] : Entry{};
}

SurfaceCache::Entry& SurfaceCache::entry_of(Index fragment) {
    if (const Index place = ids_.find(fragment); place != no_index) return entries_[place];
    ids_.add(fragment);
    return entries_.emplace_back();
}

void SurfaceCache::store(Index fragment, std::shared_ptr<const Covering> covering) {
    const std::scoped_lock lock(mutex_);
    entry_of(fragment).covering = std::move(covering);
}

void SurfaceCache::store(Index fragment, std::shared_ptr<const CheckedSurface> checked, Index checked_at) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entry_of(fragment);
    entry.checked = std::move(checked);
    entry.checked_at = checked_at;
}

void SurfaceCache::forget(Index fragment) {
    const std::scoped_lock lock(mutex_);
    const Index place = ids_.remove(fragment);
    if (place == no_index) return;
    std::swap(entries_[place], entries_.back());
    entries_.pop_back();
    if (4 * entries_.size() >= entries_.capacity()) return;
    shrink_to_fit(entries_);
    ids_.shrink();
}

bool SurfaceCache::empty() const {
    const std::scoped_lock lock(mutex_);
    return entries_.empty();
}

void SurfaceCache::share(const SurfaceCache& other) {
    const std::scoped_lock lock(mutex_, other.mutex_);
    ids_ = other.ids_;
    entries_ = other.entries_;
}

}  // namespace sunder::detail
