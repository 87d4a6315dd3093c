#include "script/pieces.hpp"

#include <sunder/bake.hpp>

#include <cstddef>
#include <utility>

namespace sunder::script {

Result<std::vector<Piece>> build_pieces(const Asset& asset, std::span<const FragmentId> ids, const Services& services) {
    std::vector<Piece> pieces(ids.size());
    std::vector<Status> statuses(ids.size());
    const auto build = [&](std::size_t i) {
        pieces[i].id = ids[i];
        statuses[i] = asset.mesh(ids[i], pieces[i].mesh);
        if (statuses[i]) statuses[i] = asset.collider(ids[i], pieces[i].collider);
    };
    if (services.parallel_for) {
        services.parallel_for(ids.size(), build);
    } else {
        for (std::size_t i = 0; i < ids.size(); ++i) {
            build(i);
        }
    }

    for (const Status& status : statuses) {
        if (!status) return status.error();
    }
    return pieces;
}

Result<Shattered> shatter(const Subject& subject, const Services& services) {
    const Result<Asset> asset = bake(subject.parts, subject.options, services);
    if (!asset) return asset.error();
    Result<std::vector<Piece>> pieces = build_pieces(*asset, asset->finest().fragments, services);
    if (!pieces) return pieces.error();
    return Shattered{*asset, *std::move(pieces)};
}

Result<std::vector<PieceAudit>> audit_pieces(const Asset& asset, std::span<const Piece> pieces) {
    std::vector<PieceAudit> audits;
    audits.reserve(pieces.size());
    Hull cell;
    for (const Piece& piece : pieces) {
        if (const Status found = asset.cell(piece.id, cell); !found) return found.error();
        const Result<HullAudit> cell_audit = audit(cell);
        if (!cell_audit) return cell_audit.error();
        const Result<MeshAudit> mesh_audit = audit(piece.mesh);
        if (!mesh_audit) return mesh_audit.error();
        audits.push_back({*cell_audit, *mesh_audit});
    }
    return audits;
}

Result<std::vector<PieceAudit>> audit_pieces(const Shattered& shattered) {
    return audit_pieces(shattered.asset, shattered.pieces);
}

}  // namespace sunder::script
