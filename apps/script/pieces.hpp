// The whole job, from meshes in memory to what a game draws and simulates. Reports and benchmarks time this.
#pragma once

#include "script/subjects.hpp"

#include <sunder/asset.hpp>
#include <sunder/audit.hpp>
#include <sunder/result.hpp>
#include <sunder/services.hpp>

#include <span>
#include <vector>

namespace sunder::script {

struct Piece {
    FragmentId id = FragmentId::none;
    Mesh mesh{};  ///< In its loose form.
    Hull collider{};
};

struct Shattered {
    Asset asset;
    std::vector<Piece> pieces;  ///< The finest frontier, by ascending id.
};

/// Builds those fragments of the asset through `services.parallel_for`.
Result<std::vector<Piece>> build_pieces(const Asset& asset, std::span<const FragmentId> ids,
                                        const Services& services = {});

/// Bakes the subject, and builds the pieces of its finest frontier.
Result<Shattered> shatter(const Subject& subject, const Services& services = {});

struct PieceAudit {
    HullAudit cell{};
    MeshAudit mesh{};

    /// Rounding may leave a flat piece a little under nothing.
    bool is_inside_out() const { return mesh.volume < -1e-4F * cell.volume; }
    bool passes() const { return cell.watertight && cell.manifold && cell.sphere && mesh.closed && !is_inside_out(); }
};

/// One for each piece, in order.
Result<std::vector<PieceAudit>> audit_pieces(const Asset& asset, std::span<const Piece> pieces);
Result<std::vector<PieceAudit>> audit_pieces(const Shattered& shattered);

}  // namespace sunder::script
