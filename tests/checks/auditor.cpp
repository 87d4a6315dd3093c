#include "checks/auditor.hpp"

#include "math/affine.hpp"
#include "math/vec.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace sunder::test {

using namespace detail;

namespace {

void require_no(const std::string& fault, const std::string& subject) {
    if (!fault.empty()) throw std::runtime_error(subject + fault);
}

void require_near(double before, double after, double tolerance, const char* what) {
    if (std::abs(after - before) <= tolerance) return;
    std::ostringstream message;
    message << what << " went from " << before << " to " << after << ", a change of " << after - before
            << " where rounding explains " << tolerance;
    throw std::runtime_error(message.str());
}

double diagonal_of(const Asset& asset) {
    return length(widen(asset.report().bounds_max) - widen(asset.report().bounds_min));
}

/// Whether the volume that the source encloses is the one that its fragments should have.
bool needed_no_mending(const BakeReport& report) {
    return std::all_of(report.repairs.begin(), report.repairs.end(), [](const Repair& repair) {
        return repair.kind == RepairKind::joined || repair.kind == RepairKind::made_normals ||
               repair.kind == RepairKind::cavity;
    });
}

}  // namespace

void Auditor::Amounts::add(const Amounts& other) {
    stated_volume += other.stated_volume;
    drawn_volume += other.drawn_volume;
    skin_area += other.skin_area;
    drawn_area += other.drawn_area;
    perimeter += other.perimeter;
}

Auditor::Auditor(const Body& body, std::span<const Part> parts, const BakeOptions& options)
    : collider_points_(options.collider_points),
      fragments_are_plain_(options.relief == 0 && options.roughness == 0 && options.soften == 0),
      plugs_are_plain_(options.ejecta_soften == 0),
      rounding_(1e-6 * diagonal_of(body.asset())),
      dust_area_(1e-7 * diagonal_of(body.asset()) * diagonal_of(body.asset())),
      mirror_(body),
      drawing_(body) {
    std::vector<Plug> plugs;
    body.asset().ejecta(plugs);
    Amounts baked = audit_plugs(body, plugs);
    for (const FragmentId id : fragments_of(body)) {
        baked.add(audit_fragment(body, id));
    }
    if (fragments_are_plain_ && (plugs.empty() || plugs_are_plain_)) compare_with_source(body.asset(), parts, baked);
    if (plugs.empty()) require_no(find_island_fault(body), "after the bake, ");
}

void Auditor::follow(const Body& body, const Outcome& outcome) {
    mirror_.follow(outcome);
    require_no(mirror_ == Mirror(body) ? "" : "the outcome does not tell what changed", "");
    require_no(find_island_fault(body), "");
    drawing_.follow(body, outcome);
    require_no(drawing_.find_fault(body), "");

    Amounts before;
    for (const FragmentChange& change : outcome.fragments.retired) {
        before.add(fragments_.extract(change.id).mapped());
    }
    if (outcome.fragments.created.empty() && outcome.ejecta.empty()) return;

    Amounts after = audit_plugs(body, outcome.ejecta);
    for (const FragmentChange& change : outcome.fragments.created) {
        after.add(audit_fragment(body, change.id));
    }
    compare(before, after, fragments_are_plain_ && (outcome.ejecta.empty() || plugs_are_plain_));
}

Auditor::Amounts Auditor::audit_piece(const Body& body, const Mesh& mesh, const Hull& collider,
                                      const MassProperties& mass) const {
    require_no(find_fault(body.asset(), mesh, collider, mass, collider_points_), "a fragment or plug ");
    Amounts amounts;
    for (const Primitive& primitive : mesh.primitives) {
        for (std::uint32_t i = primitive.first_index; i < primitive.first_index + primitive.index_count; i += 3) {
            const Vec3d a = widen(mesh.positions[mesh.indices[i]]);
            const Vec3d b = widen(mesh.positions[mesh.indices[i + 1]]);
            const Vec3d c = widen(mesh.positions[mesh.indices[i + 2]]);
            const double area = length(area_vector(a, b, c)) / 2;
            amounts.drawn_area += area;
            amounts.perimeter += length(b - a) + length(c - b) + length(a - c);
            if (primitive.surface == Surface::skin || primitive.surface == Surface::sheet) amounts.skin_area += area;
            if (primitive.surface != Surface::sheet) amounts.drawn_volume += dot(a, cross(b, c)) / 6;
        }
    }
    return amounts;
}

Auditor::Amounts Auditor::audit_fragment(const Body& body, FragmentId id) {
    must(body.mesh(id, mesh_, {Form::loose}));
    must(body.collider(id, collider_));
    const LiveFragment fragment = must(body.fragment(id));
    Amounts amounts = audit_piece(body, mesh_, collider_, fragment.mass);
    amounts.stated_volume = fragment.volume;
    return fragments_[id] = amounts;
}

Auditor::Amounts Auditor::audit_plugs(const Body& body, std::span<const Plug> plugs) const {
    Amounts sum;
    for (const Plug& plug : plugs) {
        sum.add(audit_piece(body, plug.mesh, plug.cell, plug.mass));
        sum.stated_volume += plug.volume;
    }
    return sum;
}

void Auditor::compare(const Amounts& before, const Amounts& after, bool are_drawn_plain) const {
    const double volume_tolerance = rounding_ * (before.drawn_area + after.drawn_area);
    require_near(before.stated_volume, after.stated_volume, volume_tolerance, "the stated volume");
    if (!are_drawn_plain) return;
    require_near(before.drawn_volume, after.drawn_volume, volume_tolerance, "the drawn volume");
    const double skin_tolerance = rounding_ * (before.perimeter + after.perimeter) + dust_area_;
    require_near(before.skin_area, after.skin_area, skin_tolerance, "the skin's area");
}

void Auditor::compare_with_source(const Asset& asset, std::span<const Part> parts, const Amounts& baked) const {
    Amounts source;
    const Vec3d origin = widen(asset.report().bounds_min);
    for (const Part& part : parts) {
        const std::size_t corner_count = part.indices.empty() ? part.positions.size() : part.indices.size();
        const Affine transform(part.transform);
        const auto placed = [&](std::size_t corner) {
            return transform.point(part.positions[part.indices.empty() ? corner : part.indices[corner]]) - origin;
        };
        const double sign = transform.mirrors() ? -1 : 1;
        for (std::size_t i = 0; i < corner_count; i += 3) {
            const Vec3d a = placed(i);
            const Vec3d b = placed(i + 1);
            const Vec3d c = placed(i + 2);
            source.skin_area += length(area_vector(a, b, c)) / 2;
            // Joining moves corners as rounding does, and may leave nothing of a needle.
            source.perimeter += length(b - a) + length(c - b) + length(a - c);
            source.drawn_volume += sign * dot(a, cross(b, c)) / 6;
        }
    }
    source.stated_volume = baked.stated_volume;
    if (!needed_no_mending(asset.report())) source.drawn_volume = baked.drawn_volume;
    // Hollowing may take any of the volume away, but adds none.
    const auto is_hollow = [](const Fragment& fragment) {
        return fragment.material.style.value_or(Style{}).hollow > 0;
    };
    if (std::ranges::any_of(asset.fragments(), is_hollow)) {
        source.drawn_volume = std::min(source.drawn_volume, baked.drawn_volume);
    }
    compare(source, baked, true);
}

}  // namespace sunder::test
