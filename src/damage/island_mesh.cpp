#include "damage/island_mesh.hpp"

#include "bake/mesh_writer.hpp"
#include "bake/outputs.hpp"
#include "damage/rebond.hpp"
#include "math/hash.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// Which caps of an island's fragments cannot be seen. The caps are numbered end to end.
class HiddenCaps {
public:
    HiddenCaps(const BodyData& body, std::span<const Index> members, Memory* scratch)
        : first_caps_(scratch), caps_(scratch), meetings_(scratch) {
        for (const Index id : members) {
            first_caps_.push_back(count_of(caps_));
            const Solid& solid = body.piece(id).solid;
            for (const Cap& cap : solid.caps) {
                const double open_area = std::abs(area_of(solid, cap)) - 4 * rounding_noise * perimeter_of(solid, cap);
                caps_.push_back({open_area, body.baked.dials.relief > 0 && !cap.smooth});
            }
        }
        find_meetings(body, members, scratch);
        for (const Meeting& meeting : meetings_) {
            caps_[meeting.cap].open_area -= meeting.area;
            caps_[meeting.cap].is_hidden = true;
        }
        // One can look in between a dented cap that is partly open and the cap that covers the rest of it.
        for (const Meeting& meeting : meetings_) {
            const CapState& other = caps_[meeting.other];
            const bool is_seen = caps_[meeting.cap].open_area > 0 || (other.open_area > 0 && other.is_dented);
            if (is_seen) caps_[meeting.cap].is_hidden = false;
        }
    }

    bool has(Index member, Index cap) const { return caps_[first_caps_[member] + cap].is_hidden; }

private:
    struct CapState {
        double open_area = 0;  ///< Less what rounding could account for.
        bool is_dented = false;
        bool is_hidden = false;
    };

    struct Meeting {
        Index cap = 0;
        Index other = 0;
        double area = 0;
    };

    void find_meetings(const BodyData& body, std::span<const Index> members, Memory* scratch) {
        const Subject& subject = body.baked.subject;
        Array<Facets> facets(scratch);
        facets.reserve(members.size());
        for (const Index id : members) {
            facets.emplace_back(body.piece(id).solid, std::span<const Plane>(), subject, scratch);
        }
        Array<Index> neighbours(scratch);
        for (Index own = 0; own < members.size(); ++own) {
            neighbours.clear();
            body.for_each_bond(members[own], [&](Index /*bond*/, Index other) {
                const auto found = std::lower_bound(members.begin() + own, members.end(), other);
                if (found != members.end() && *found == other)
                    neighbours.push_back(static_cast<Index>(found - members.begin()));
            });
            std::sort(neighbours.begin(), neighbours.end());
            for (const Index other : neighbours) {
                for (const auto& [mine, theirs, area] : facets[own].caps_meeting(facets[other], subject, scratch)) {
                    meetings_.push_back({first_caps_[own] + mine, first_caps_[other] + theirs, area});
                    meetings_.push_back({first_caps_[other] + theirs, first_caps_[own] + mine, area});
                }
            }
        }
    }

    Array<Index> first_caps_;
    Array<CapState> caps_;
    Array<Meeting> meetings_;
};

bool shows_anything(const Solid& solid, Index member, const HiddenCaps& hidden) {
    for (Index cap = 0; cap < solid.caps.size(); ++cap) {
        if (!hidden.has(member, cap)) return true;
    }
    return !solid.triangles.empty() || !solid.polygons.empty();
}

}  // namespace

void write_island_mesh(const BodyData& body, std::span<const Index> members, Vec3 origin, bool with_sources, Mesh& out,
                       Memory* scratch) {
    const MeshOptions options{body.form_of(members[0]), with_sources};
    if (members.size() == 1) return write_mesh(body.piece(members[0]), origin, body.baked, options, out);

    const HiddenCaps hidden(body, members, scratch);
    Fingerprint key;
    Array<Draft> drafts(scratch);
    drafts.reserve(members.size());
    for (Index member = 0; member < members.size(); ++member) {
        const Piece& piece = body.piece(members[member]);
        key.add(mesh_key(piece, origin, body.baked, options));
        if (!shows_anything(piece.solid, member, hidden)) continue;
        drafts.push_back(draft_of(piece, options.form, body.baked, scratch));
        std::erase_if(drafts.back().caps,
                      [&](const CapTriangle& triangle) { return hidden.has(member, triangle.cap); });
    }
    out.origin = origin;
    out.key = key.value();
    write_mesh(drafts, body.baked.subject, with_sources, out, scratch);
}

}  // namespace sunder::detail
