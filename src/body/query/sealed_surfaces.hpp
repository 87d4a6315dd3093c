// The visible surface of each fragment of an island, less the cut faces that its neighbours hide, and with no
// T-junction between it and them. Each is made when it is first needed, and again only if what it depends on has
// changed.
#pragma once

#include "body/state/body_data.hpp"
#include "math/pair_map.hpp"

#include <array>
#include <memory>

namespace sunder::detail {

/// For the length of one const call on a body. An intact body's results are cached in the asset, for all its bodies.
class SealedSurfaces {
public:
    SealedSurfaces(const BodyData& body, Memory* scratch);

    /// For a live fragment that is not alone in its island. The result lives as long as this does.
    const SealedSurface& of(Index fragment);

private:
    using CoveringPointer = std::shared_ptr<const Covering>;
    using CheckedPointer = std::shared_ptr<const CheckedSurface>;

    /// What of its island a fragment's surface depends on, in no fixed order.
    struct Surroundings {
        Array<const Rim*> rims;      ///< Those of other fragments that come near its own.
        Array<OpenFace> open_faces;  ///< All that reach it, its own too. Empty unless one is a crack.
    };

    /// What the body's cache has for the fragment, and then what the asset's has.
    std::array<SurfaceCache::Entry, 2> cached(Index fragment) const;
    const Covering& covering_of(Index fragment);
    /// `old` is what covered the fragment when it had other neighbours, or null.
    CoveringPointer make_covering(Index fragment, std::span<const Index> neighbours, const Covering* old);
    Array<CapContact> find_contacts(Index fragment, Covering& made) const;
    Array<Cover> covers_of(const Covering& covering) const;
    Surroundings surroundings_of(Index fragment);
    /// `rim` is as for `fix_t_junctions`.
    std::shared_ptr<const SealedSurface> make_surface(Index fragment, std::span<const RimPoint> rim,
                                                      std::span<const OpenFace> open_faces, std::uint64_t input_key);
    /// The fragment's surface now. It takes what still holds of `old`, which may be null.
    CheckedPointer check(Index fragment, const CheckedPointer& old);

    const BodyData& body_;
    Memory* scratch_;
    SurfaceCache& store_;
    PairMap covering_places_;
    Array<CoveringPointer> coverings_;
    Array<std::shared_ptr<const SealedSurface>> surfaces_;
};

}  // namespace sunder::detail
