#include "body/query/sealed_surfaces.hpp"

#include "base/buffer.hpp"
#include "body/query/locate.hpp"
#include "body/query/sealed_planes.hpp"
#include "geometry/measure.hpp"
#include "math/kernels.hpp"
#include "mesh/relief.hpp"
#include "mesh/soften.hpp"
#include "piece/shared_surface.hpp"
#include "rough/roughen.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>

namespace sunder::detail {
namespace {

constexpr std::size_t usual_neighbour_count = 32;

bool is_undamaged(const BodyData& body) {
    return body.islands.count() == 1 && body.fragments.shard_count() == 0 &&
           body.fragments.count() == body.frontier.frontier().fragments.size();
}

/// The asset's cache must never point into a body's memory, which may go first. So a body that has cached anything does
/// not count.
bool is_intact(const BodyData& body) {
    return body.surfaces.empty() && is_undamaged(body);
}

/// Finds the points of other fragments' rims that may lie on one fragment's.
class RimSearch {
public:
    RimSearch(const Solid& solid, const Rim& rim, Memory* scratch)
        : solid_(solid), rim_(rim), planes_(scratch), found_(scratch), scratch_(scratch) {}

    /// Returns those that it added, until the next call.
    std::span<const RimPoint> add_points(const Rim& other) {
        if (planes_.empty()) start();
        const std::size_t first = found_.size();
        const Aabb shared = intersection(rim_.box, other.box);
        const Vec3 center = shared.center();
        const Vec3 half_size = shared.size() * 0.5F;
        Buffer<Sides> sides(other.places.size(), scratch_);
        Buffer<Sides> seen(other.places.size(), 0, scratch_);
        for (const Plane& plane : planes_) {
            const float extent = dot(max(plane.normal, -plane.normal), half_size);
            if (std::abs(distance(plane, center)) > extent + Rim::margin) continue;
            if ((classify(other.places, plane, Rim::margin, sides) & side_on) == 0) continue;
            std::transform(seen.begin(), seen.end(), sides.begin(), seen.begin(), std::bit_or());
        }
        for (std::size_t i = 0; i < seen.size(); ++i) {
            if ((seen[i] & side_on) == 0 || !rim_.box.contains(other.places[i])) continue;
            found_.push_back(other.points[i]);
            found_.back().point = no_index;
        }
        return std::span(found_).subspan(first);
    }

    /// All that were found, and the fragment's own. Call it once, and last.
    std::span<const RimPoint> with_own_points() {
        append(found_, rim_.points);
        return found_;
    }

private:
    void start() {
        found_.reserve(3 * rim_.points.size());
        for (const Cap& cap : solid_.caps) {
            if (cap.kind != CapKind::hole && std::ranges::count(planes_, cap.plane) == 0) planes_.push_back(cap.plane);
        }
        for (const Seam& seam : solid_.seams) {
            if (planes_.empty() || planes_.back() != seam.plane) planes_.push_back(seam.plane);
        }
    }

    const Solid& solid_;
    const Rim& rim_;
    Array<Plane> planes_;  ///< Those in which its rim lies.
    Array<RimPoint> found_;
    Memory* scratch_;
};

/// Whether any open cut face is large enough, beside the fragment's largest, for relief or softening to show on it.
bool has_large_open_cap(const Exposed& fragment, std::span<const CapPlane> planes) {
    constexpr double min_fraction = 1.0 / 28;
    double largest = 0;
    for (const CapPlane& caps : planes) {
        largest = std::max(largest, caps.area);
    }
    return std::ranges::any_of(std::span(fragment.solid.caps).first(fragment.open_cap_count), [&](const Cap& cap) {
        return cap.kind != CapKind::hole && area_of(fragment.solid, cap) > min_fraction * largest;
    });
}

/// A fragment's visible triangles, with relief and softening. Those move only the inside of each open cap and never its
/// rim, so the fragment stays sealed to its neighbours.
Draft exposed_draft(Exposed& fragment, bool has_open_cut, const Piece& piece, const Instance& instance,
                    Memory* scratch) {
    const Style style = instance.style_of(piece);
    const float softness = piece.kept ? 0 : style.soften;
    Solid& solid = fragment.solid;
    // The hidden caps only limit how far the open ones may sink.
    if (!has_open_cut) solid.caps.resize(fragment.open_cap_count);
    Draft draft(solid, scratch);
    const bool softens = has_open_cut && softness > 0;
    if (!solid.caps.empty())
        shape_caps(draft, solid, instance.subject, has_open_cut ? relief_of(style) : 0, softens, scratch);
    if (softens) soften_open_caps(draft, fragment.open_cap_count, instance.subject, softness, scratch);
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
        if (body_.islands.of(other) == island && body_.share_instance(fragment, other)) neighbours.push_back(other);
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
        const Solid* solid = neighbour == no_index ? nullptr : &body_.fragments.piece(neighbour).solid;
        covers.push_back({cap, neighbour, solid, neighbour_cap, area});
    }
    return covers;
}

SealedSurfaces::CoveringPointer SealedSurfaces::make_covering(Index fragment, std::span<const Index> neighbours,
                                                              const Covering* old) {
    const ProfileScope profiled(body_.profiler, "sunder.hidden_faces");
    const Solid& solid = body_.fragments.piece(fragment).solid;
    const std::pmr::polymorphic_allocator<> memory(store_.memory());
    const auto made = std::allocate_shared<Covering>(memory, store_.memory());
    made->neighbours.assign(neighbours.begin(), neighbours.end());
    if (old != nullptr) {
        made->planes = old->planes;
    } else {
        made->planes = measure_cap_planes(solid, scratch_);
    }
    made->contacts = find_contacts(fragment, *made);
    const Array<Cover> covers = covers_of(*made);
    made->key = exposure_key(solid, covers, scratch_);
    if (old != nullptr && old->key == made->key) {
        made->rim = old->rim;
        made->open_faces = old->open_faces;
    } else {
        const Exposed exposed = expose(solid, covers, scratch_);
        const Array<RimPoint> points = rim_points_of(exposed, body_.subject_of(fragment).table(), scratch_);
        made->rim = std::allocate_shared<Rim>(memory, points, store_.memory());
        add_open_faces(exposed.solid, exposed.open_cap_count, body_.instance_of(fragment).shape.crack_lattices, true,
                       made->open_faces);
    }
    return made;
}

Array<CapContact> SealedSurfaces::find_contacts(Index fragment, Covering& made) const {
    const Subject& subject = body_.subject_of(fragment);
    const Solid& solid = body_.fragments.piece(fragment).solid;
    Array<CapContact> contacts(scratch_);
    Array<std::uint8_t> is_hidden(solid.caps.size(), 0, scratch_);
    Aabb unsealed;
    for (CapPlane& caps : made.planes) {
        if (!is_sealed(body_, fragment, caps, scratch_)) {
            unsealed.add(model_box(caps.box, subject.space));
            continue;
        }
        for (Index cap = 0; cap < solid.caps.size(); ++cap) {
            if (solid.caps[cap].kind == CapKind::hole || !may_be_same(solid.caps[cap].plane, caps.plane)) continue;
            if (std::exchange(is_hidden[cap], 1) == 0) contacts.push_back({cap, no_index});
        }
    }
    std::optional<Facets> facets;
    for (const Index other : made.neighbours) {
        if (!unsealed.overlaps(body_.batches.box_of(other))) continue;
        if (!facets) {
            facets.emplace(solid, std::span<const Plane>(), subject, scratch_);
            facets->drop_caps(is_hidden);
        }
        const Facets theirs(body_.fragments.piece(other).solid, {}, subject, scratch_);
        for (const Facets::CapPair& pair : facets->caps_meeting(theirs, subject, scratch_)) {
            contacts.push_back({pair.mine, other, pair.theirs, pair.area});
        }
    }

    // Their order decides how a cap is clipped. That must not change when a neighbour gains a hole elsewhere, and so
    // another id.
    const auto order = [&](const CapContact& contact) {
        const Solid& other = body_.fragments.piece(contact.neighbour).solid;
        const Vec3 corner = other.points[other.edges_of(other.caps[contact.neighbour_cap])[0].from];
        return std::tuple{corner.x, corner.y, corner.z, contact.area, contact.neighbour, contact.neighbour_cap};
    };
    std::sort(contacts.begin(), contacts.end(), [&](const CapContact& a, const CapContact& b) {
        return a.cap != b.cap ? a.cap < b.cap : a.neighbour != no_index && order(a) < order(b);
    });
    return contacts;
}

SealedSurfaces::Surroundings SealedSurfaces::surroundings_of(Index fragment) {
    Surroundings found{Array<const Rim*>(scratch_), Array<OpenFace>(scratch_)};
    const Covering& own = covering_of(fragment);
    if (own.rim->points.empty()) return found;
    found.rims.reserve(usual_neighbour_count);
    const Instance& instance = body_.instance_of(fragment);
    const bool may_be_rough = instance.crack_reach() > 0 && !is_undamaged(body_);
    const Solid& solid = body_.fragments.piece(fragment).solid;
    const Aabb own_box = may_be_rough ? bounds(solid.points) : Aabb{};
    const Aabb box =
        model_box(may_be_rough ? own_box.grown(instance.shape.crack_lattices.reach + Rim::margin) : own.rim->box,
                  instance.subject.space);
    const auto enters = [&](const Aabb& other) { return other.overlaps(box); };
    for_each_near(body_, body_.islands.of(fragment), enters, [&](Index id) {
        if (!enters(body_.batches.box_of(id)) || !body_.share_instance(fragment, id)) return;
        const Covering& other = covering_of(id);
        if (id != fragment && other.rim->box.overlaps(own.rim->box)) found.rims.push_back(other.rim.get());
        for (const OpenFace& face : other.open_faces) {
            if (!may_be_rough || !face.reaches(own_box)) continue;
            if (std::ranges::count(solid.caps, face.shell, &Cap::shell) > 0) found.open_faces.push_back(face);
        }
    });
    if (!has_crack(found.open_faces)) found.open_faces.clear();
    return found;
}

std::shared_ptr<const SealedSurface> SealedSurfaces::make_surface(Index fragment, std::span<const RimPoint> rim,
                                                                  std::span<const OpenFace> open_faces,
                                                                  std::uint64_t input_key) {
    const Instance& instance = body_.instance_of(fragment);
    const Piece& piece = body_.fragments.piece(fragment);
    const Covering& covering = covering_of(fragment);
    Exposed exposed = expose(piece.solid, covers_of(covering), scratch_);
    in_zone(body_.profiler, "sunder.t_junctions", [&] { fix_t_junctions(exposed, rim, scratch_); });
    std::optional<Draft> rough;
    if (!open_faces.empty()) {
        const ProfileScope profiled(body_.profiler, "sunder.rough_cracks");
        rough = roughen(exposed.solid, exposed.open_cap_count, open_faces, instance.shape.crack_field(),
                        instance.subject, scratch_);
    }
    const Draft draft =
        rough ? *std::move(rough)
              : exposed_draft(exposed, has_large_open_cap(exposed, covering.planes), piece, instance, scratch_);
    return std::allocate_shared<SealedSurface>(std::pmr::polymorphic_allocator<>(store_.memory()), draft, input_key,
                                               store_.memory());
}

SealedSurfaces::CheckedPointer SealedSurfaces::check(Index fragment, const CheckedPointer& old) {
    const Covering& covering = covering_of(fragment);
    const auto [surroundings, open_faces] = surroundings_of(fragment);
    const bool is_covered_alike = old != nullptr && old->covering_key == covering.key;
    const auto old_shares = is_covered_alike ? std::span(old->shares) : std::span<const RimShare>();

    RimSearch search(body_.fragments.piece(fragment).solid, *covering.rim, scratch_);
    const std::pmr::polymorphic_allocator<> memory(store_.memory());
    Array<RimShare> shares(scratch_);
    shares.reserve(surroundings.size());
    Array<const Rim*> unsearched(scratch_);
    unsearched.reserve(surroundings.size());
    std::uint64_t input_key = key_of(open_faces);
    for (const Rim* other : surroundings) {
        const auto known = std::ranges::find(old_shares, other->key, &RimShare::rim_key);
        if (known != old_shares.end()) unsearched.push_back(other);
        shares.push_back(known != old_shares.end() ? *known : RimShare{other->key, key_of(search.add_points(*other))});
        input_key += shares.back().points_key;
    }
    std::shared_ptr<const SealedSurface> surface;
    if (is_covered_alike && old->surface->input_key == input_key) {
        if (unsearched.size() == surroundings.size()) return old;
        surface = old->surface;
    } else {
        for (const Rim* other : unsearched) {
            search.add_points(*other);
        }
        surface = make_surface(fragment, search.with_own_points(), open_faces, input_key);
    }
    return std::allocate_shared<CheckedSurface>(memory, CheckedSurface{surface, covering.key, {shares, memory}});
}

const SealedSurface& SealedSurfaces::of(Index fragment) {
    const auto [own, shared] = cached(fragment);
    const bool is_shared = &store_ == &body_.baked.surfaces;
    // All intact bodies are alike.
    const Index now = is_shared ? 0 : body_.edit_count;
    const SurfaceCache::Entry& stored = is_shared ? shared : own;
    if (stored.checked_at == now) return *surfaces_.emplace_back(stored.checked->surface);
    const CheckedPointer checked = check(fragment, (own.checked ? own : shared).checked);
    store_.store(fragment, checked, now);
    return *surfaces_.emplace_back(checked->surface);
}

}  // namespace sunder::detail
