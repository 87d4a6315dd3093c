#include "body/query/sealed_surfaces.hpp"

#include "base/buffer.hpp"
#include "body/query/locate.hpp"
#include "math/hash.hpp"
#include "math/kernels.hpp"
#include "mesh/relief.hpp"
#include "mesh/soften.hpp"
#include "piece/shared_surface.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

namespace sunder::detail {
namespace {

/// Points that are snapped together may be a few tolerances apart.
constexpr float rim_margin = 4 * seam_tolerance;

constexpr std::size_t usual_neighbour_count = 32;

bool is_intact(const BodyData& body) {
    return body.islands.count() == 1 && body.fragments.shard_count() == 0 &&
           body.fragments.count() == body.frontier.frontier().fragments.size();
}

/// The planes in which a solid's rim lies.
Array<Plane> rim_planes_of(const Solid& solid, Memory* scratch) {
    Array<Plane> planes(scratch);
    for (const Cap& cap : solid.caps) {
        if (cap.kind != CapKind::hole) planes.push_back(cap.plane);
    }
    for (const Seam& seam : solid.seams) {
        if (planes.empty() || planes.back() != seam.plane) planes.push_back(seam.plane);
    }
    return planes;
}

/// It does not depend on their order.
std::uint64_t key_of_points(std::span<const RimPoint> points) {
    std::uint64_t sum = 0;
    for (const RimPoint& point : points) {
        Fingerprint print;
        print.add(point.place, point.shell, point.influence.weights[0]);
        sum += print.value() ^ (print.value() >> 29U);
    }
    return sum;
}

/// A fragment's visible triangles, with relief and softening. Those move only the inside of each open cap and never its
/// rim, so the fragment stays sealed to its neighbours.
Draft exposed_draft(Exposed& fragment, float softness, const AssetData& baked, Memory* scratch) {
    Solid& solid = fragment.solid;
    const auto open_caps = std::span(solid.caps).first(fragment.open_cap_count);
    const bool has_open_cut = std::ranges::any_of(open_caps, [](const Cap& cap) { return cap.kind != CapKind::hole; });
    // The hidden caps only limit how far the open ones may sink.
    if (!has_open_cut) solid.caps.resize(fragment.open_cap_count);
    Draft draft(solid, scratch);
    const bool softens = has_open_cut && softness > 0;
    if (!solid.caps.empty())
        shape_caps(draft, solid, baked.subject, has_open_cut ? baked.options.relief : 0, softens, scratch);
    if (softens) soften_open_caps(draft, fragment.open_cap_count, baked.subject, softness, scratch);
    std::erase_if(draft.caps, [&](const CapTriangle& triangle) { return triangle.cap >= fragment.open_cap_count; });
    return draft;
}

}  // namespace

SealedSurfaces::SealedSurfaces(const BodyData& body, Memory* scratch)
    : body_(body),
      scratch_(scratch),
      store_(is_intact(body) ? body.baked.surfaces : body.surfaces),
      covering_places_(32, scratch),
      coverings_(scratch),
      surfaces_(scratch) {}

std::array<SurfaceCache::Entry, 2> SealedSurfaces::cached(Index fragment) const {
    return {body_.surfaces.find(fragment),
            body_.fragments.is_baked(fragment) ? body_.baked.surfaces.find(fragment) : SurfaceCache::Entry{}};
}

const Covering& SealedSurfaces::covering_of(Index fragment) {
    if (const Index place = covering_places_.at(fragment, 0); place != no_index) return *coverings_[place];
    covering_places_.at(fragment, 0) = count_of(coverings_);

    Array<Index> neighbours(scratch_);
    neighbours.reserve(usual_neighbour_count);
    const Index island = body_.islands.of(fragment);
    body_.bonds.for_each_at(fragment, [&](Index /*bond*/, Index other) {
        if (body_.islands.of(other) == island) neighbours.push_back(other);
    });
    std::sort(neighbours.begin(), neighbours.end());
    neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());

    const auto [own, shared] = cached(fragment);
    for (const CoveringPointer* known : {&own.covering, &shared.covering}) {
        if (*known && (*known)->neighbours == neighbours) return *coverings_.emplace_back(*known);
    }
    coverings_.push_back(make_covering(fragment, neighbours, (own.covering ? own : shared).covering.get()));
    store_.store(fragment, coverings_.back());
    return *coverings_.back();
}

Array<Cover> SealedSurfaces::covers_of(const Covering& covering) const {
    Array<Cover> covers(scratch_);
    covers.reserve(covering.contacts.size());
    for (const auto& [cap, neighbour, neighbour_cap, area] : covering.contacts) {
        covers.push_back({cap, neighbour, &body_.fragments.piece(neighbour).solid, neighbour_cap, area});
    }
    return covers;
}

SealedSurfaces::CoveringPointer SealedSurfaces::make_covering(Index fragment, std::span<const Index> neighbours,
                                                              const Covering* old) {
    const ProfileScope profiled(body_.profiler, "sunder.hidden_faces");
    const Subject& subject = body_.subject();
    const Solid& solid = body_.fragments.piece(fragment).solid;
    const auto solid_of = [&](Index id) -> const Solid& { return body_.fragments.piece(id).solid; };
    Array<CapContact> contacts(scratch_);
    std::optional<Facets> facets;
    for (const Index other : neighbours) {
        if (old != nullptr && std::ranges::binary_search(old->neighbours, other)) {
            std::ranges::copy_if(old->contacts, std::back_inserter(contacts),
                                 [&](const CapContact& contact) { return contact.neighbour == other; });
            continue;
        }
        if (!facets) facets.emplace(solid, std::span<const Plane>(), subject, scratch_);
        const Facets theirs(solid_of(other), {}, subject, scratch_);
        for (const Facets::CapPair& pair : facets->caps_meeting(theirs, subject, scratch_)) {
            contacts.push_back({pair.mine, other, pair.theirs, pair.area});
        }
    }
    // Their order decides how a cap is clipped. That must not change when a neighbour gains a hole elsewhere, and so an
    // id.
    const auto order = [&](const CapContact& contact) {
        const Solid& other = solid_of(contact.neighbour);
        const Vec3 corner = other.points[other.edges_of(other.caps[contact.neighbour_cap])[0].from];
        return std::tuple{contact.cap,          corner.x, corner.y, corner.z, contact.area, contact.neighbour,
                          contact.neighbour_cap};
    };
    std::sort(contacts.begin(), contacts.end(), [&](const CapContact& a, const CapContact& b) {
        return a.cap != b.cap ? a.cap < b.cap : order(a) < order(b);
    });

    const auto made =
        std::allocate_shared<Covering>(std::pmr::polymorphic_allocator<>(store_.memory()), store_.memory());
    made->neighbours.assign(neighbours.begin(), neighbours.end());
    made->contacts = contacts;
    const Array<Cover> covers = covers_of(*made);
    made->key = exposure_key(solid, covers);
    if (old != nullptr && old->key == made->key) {
        made->rim = old->rim;
    } else {
        made->rim = rim_points_of(expose(solid, covers, scratch_), subject.table(), scratch_);
    }
    for (const RimPoint& point : made->rim) {
        made->rim_box.add(point.place);
    }
    made->rim_box = made->rim_box.grown(rim_margin);
    made->rim_key = key_of_points(made->rim);
    return made;
}

Array<const Covering*> SealedSurfaces::surroundings_of(Index fragment) {
    Array<const Covering*> found(scratch_);
    const Covering& own = covering_of(fragment);
    if (own.rim.empty()) return found;
    found.reserve(usual_neighbour_count);
    const Aabb box = model_box(own.rim_box, body_.space());
    const auto enters = [&](const Aabb& other) { return other.overlaps(box); };
    for_each_near(body_, body_.islands.of(fragment), enters, [&](Index id) {
        if (id == fragment || !enters(body_.batches.box_of(id))) return;
        const Covering& other = covering_of(id);
        if (other.rim_box.overlaps(own.rim_box)) found.push_back(&other);
    });
    return found;
}

Array<RimPoint> SealedSurfaces::points_on_rim(Index fragment, std::span<const Covering* const> surroundings) {
    const Covering& own = covering_of(fragment);
    PlainArray<const RimPoint*> near(scratch_);
    PlainArray<Vec3> places(scratch_);
    for (const Covering* other : surroundings) {
        std::size_t count = near.size();
        near.resize(count + other->rim.size());
        places.resize(near.size());
        // Branchless, since whether a point is in the box is unpredictable.
        for (const RimPoint& point : other->rim) {
            near[count] = &point;
            places[count] = point.place;
            const Vec3 outside = max(own.rim_box.low - point.place, point.place - own.rim_box.high);
            count += std::max({outside.x, outside.y, outside.z}) <= 0 ? 1U : 0U;
        }
        near.resize(count);
        places.resize(count);
    }
    Buffer<Sides> sides(near.size(), scratch_);
    Buffer<Sides> seen(near.size(), 0, scratch_);
    for (const Plane& plane : rim_planes_of(body_.fragments.piece(fragment).solid, scratch_)) {
        classify(places, plane, rim_margin, sides);
        std::transform(seen.begin(), seen.end(), sides.begin(), seen.begin(), std::bit_or());
    }
    Array<RimPoint> points(scratch_);
    points.reserve(3 * own.rim.size());
    for (std::size_t i = 0; i < near.size(); ++i) {
        if ((seen[i] & side_on) != 0) points.push_back({near[i]->place, near[i]->shell, no_index, near[i]->influence});
    }
    return points;
}

std::shared_ptr<const SealedSurface> SealedSurfaces::make_surface(Index fragment, Array<RimPoint> rim,
                                                                  std::uint64_t input_key) {
    const Piece& piece = body_.fragments.piece(fragment);
    const Covering& covering = covering_of(fragment);
    Exposed exposed = expose(piece.solid, covers_of(covering), scratch_);
    append(rim, covering.rim);
    in_zone(body_.profiler, "sunder.t_junctions", [&] { fix_t_junctions(exposed, rim, scratch_); });
    const Draft draft = exposed_draft(exposed, piece.kept ? 0 : body_.baked.options.soften, body_.baked, scratch_);
    return std::allocate_shared<SealedSurface>(std::pmr::polymorphic_allocator<>(store_.memory()), draft, input_key,
                                               store_.memory());
}

const SealedSurface& SealedSurfaces::of(Index fragment) {
    const Covering& covering = covering_of(fragment);
    const Array<const Covering*> surroundings = surroundings_of(fragment);
    std::uint64_t surroundings_key = covering.key;
    for (const Covering* other : surroundings) {
        surroundings_key += other->rim_key;
    }
    const auto [own, shared] = cached(fragment);
    for (const SurfaceCache::Entry* known : {&own, &shared}) {
        if (known->surface && known->surroundings_key == surroundings_key)
            return *surfaces_.emplace_back(known->surface);
    }

    Array<RimPoint> rim = points_on_rim(fragment, surroundings);
    const std::uint64_t input_key = covering.key + key_of_points(rim);
    const auto holds = [&](const SurfaceCache::Entry& known) {
        return known.surface && known.surface->input_key == input_key;
    };
    // The asset's cache must never point into a body's memory, which may go first.
    const bool takes_own = holds(own) && &store_ == &body_.surfaces;
    if (takes_own || holds(shared)) {
        surfaces_.push_back((takes_own ? own : shared).surface);
    } else {
        surfaces_.push_back(make_surface(fragment, std::move(rim), input_key));
    }
    store_.store(fragment, surfaces_.back(), surroundings_key);
    return *surfaces_.back();
}

}  // namespace sunder::detail
