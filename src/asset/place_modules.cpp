#include "asset/place_modules.hpp"

#include <sunder/bake.hpp>

#include "asset/turned_shape.hpp"
#include "base/workers.hpp"
#include "bonds/bonds.hpp"

#include <map>
#include <string>

namespace sunder::detail {

namespace {

/// An assembly is at most this many units of its work space across. That keeps its anchors and its blasts within the
/// ranges that hold for any asset.
constexpr double max_assembly_size = 256;
/// In metres from the origin. Beyond this, floats are a centimetre apart.
constexpr float max_placing_distance = 1e5F;

Error about_module(std::size_t index, const Error& error) {
    return {error.code, "module " + std::to_string(index) + " " + error.message};
}

class ModulePlacer {
public:
    ModulePlacer(AssetData& assembly, Memory* memory) : data_(assembly), memory_(memory), shapes_(&assembly.memory) {}

    Status place() {
        const std::span<const Module> modules = data_.assembly.modules;
        std::uint64_t fragment_count = 0;
        for (std::size_t i = 0; i < modules.size(); ++i) {
            const AssetData& source = AssetData::of(modules[i].asset);
            if (const Status status = check_rigid(modules[i].transform); !status)
                return about_module(i, status.error());
            if (!source.subject.source.influences.empty()) {
                return about_module(i, {ErrorCode::invalid_input, "is skinned; an assembly takes only rigid assets"});
            }
            fragment_count += source.finest.fragments.size();
        }
        if (fragment_count > max_fragments) {
            return Error{ErrorCode::limit_exceeded,
                         "the modules together have more than " + std::to_string(max_fragments) + " fragments"};
        }

        data_.instances.reserve(modules.size());
        data_.fragments.reserve(static_cast<std::size_t>(fragment_count));
        for (const Module& placed : modules) {
            const Result<const AssetData*> shape = shape_for(placed);
            if (!shape) return shape.error();
            add_instance(**shape, Affine(placed.transform).translation);
        }
        choose_space();
        return {};
    }

private:
    Result<const AssetData*> shape_for(const Module& placed) {
        const AssetData& source = AssetData::of(placed.asset);
        const Affine turn = rotation_of(placed.transform);
        const Matrix turn_key = turn.to_matrix();
        if (turn_key == identity_matrix && placed.slot_offset == 0) return &source;

        const AssetData*& known = shapes_[{&source, placed.slot_offset, turn_key}];
        if (known != nullptr) return known;
        turned_triangles_ += source.subject.shell_of_source.size();
        if (turned_triangles_ > max_triangles) {
            return Error{ErrorCode::limit_exceeded, "the modules are turned in so many ways that they have more than " +
                                                        std::to_string(max_triangles) + " triangles"};
        }
        known = data_.assembly.shapes.emplace_back(turned_shape(source, turn, placed.slot_offset, memory_)).get();
        if (known->guard.has_refused()) return out_of_memory_error();
        return known;
    }

    /// Its centre is rounded to floats, so that its batches' origin is exactly the origin of its work space.
    void add_instance(const AssetData& shape, Vec3d translation) {
        const Vec3 center = narrow(shape.subject.space.center + translation);
        Affine move(identity_matrix);
        move.translation = widen(center) - shape.subject.space.center;
        const Aabb box{narrow(move.point(shape.report.bounds_min)), narrow(move.point(shape.report.bounds_max))};
        data_.instances.push_back(
            {.shape = shape, .subject = shape.subject.moved_to(widen(center)), .key_origin = center, .bounds = box});

        const Index first = count_of(data_.fragments);
        const std::vector<FragmentId>& leaves = shape.finest.fragments;
        for (const FragmentId leaf : leaves) {
            Fragment fragment = shape.fragments[static_cast<Index>(leaf)];
            fragment.id = FragmentId{count_of(data_.fragments)};
            fragment.parent = FragmentId::none;
            fragment.depth = 0;
            fragment.cell_center = narrow(move.point(fragment.cell_center));
            fragment.mass.center = narrow(move.point(fragment.mass.center));
            fragment.instance = count_of(data_.instances) - 1;
            data_.fragments.push_back(fragment);
            data_.finest.fragments.push_back(fragment.id);
            data_.assembly.piece_ids.push_back(static_cast<Index>(leaf));
            data_.assembly.pieces.push_back(&shape.pieces[static_cast<Index>(leaf)]);
        }
        const auto placed_id = [&](FragmentId leaf) {
            return FragmentId{first + static_cast<Index>(std::ranges::lower_bound(leaves, leaf) - leaves.begin())};
        };
        for (const Bond& bond : shape.finest.bonds) {
            data_.finest.bonds.push_back({placed_id(bond.a), placed_id(bond.b), bond.area,
                                          narrow(move.point(bond.centroid)), bond.normal, bond.kind});
        }
        add_to_report(shape.report);
    }

    /// Each module's own report has its repairs.
    void add_to_report(const BakeReport& own) {
        BakeReport& report = data_.report;
        const auto add = [](std::uint32_t& sum, std::uint32_t more) { sum += std::min(more, no_index - sum); };
        add(report.triangles, own.triangles);
        add(report.shells, own.shells);
        add(report.sheets, own.sheets);
    }

    void choose_space() {
        Aabb box;
        WorkSpace& space = data_.subject.space;
        space.scale = 0;
        double largest = 0;
        for (const Instance& instance : data_.instances) {
            const WorkSpace& own = instance.subject.space;
            box.add(instance.bounds);
            space.scale = std::max(space.scale, own.scale);
            largest = std::max(largest, own.size * own.scale);
        }
        data_.report.bounds_min = box.low;
        data_.report.bounds_max = box.high;

        const double diagonal = length(widen(box.high) - widen(box.low));
        while (diagonal > max_assembly_size * space.scale) {
            space.scale *= 2;
        }
        space.center = (widen(box.low) + widen(box.high)) / 2;
        space.size = static_cast<float>(largest / space.scale);
        space.assembly_size = static_cast<float>(diagonal / space.scale);
        const double farthest = length(widen(max(box.high, -box.low)));
        space.input_noise = static_cast<float>(std::min(0x1p-24 * farthest / space.scale, 1e-3));
        for (Instance& instance : data_.instances) {
            instance.from_whole = SpaceMap(space, instance.subject.space);
            instance.to_whole = SpaceMap(instance.subject.space, space);
        }
    }

    AssetData& data_;
    Memory* memory_;
    /// Only looked up, so the order of its addresses changes nothing.
    std::pmr::map<std::tuple<const AssetData*, std::uint32_t, Matrix>, const AssetData*> shapes_;
    std::uint64_t turned_triangles_ = 0;
};

}  // namespace

Affine rotation_of(const Matrix& transform) {
    const auto snapped = [](Vec3d axis) {
        const auto cleaned = [](double value) { return std::abs(value) < 1e-6 ? 0 : value; };
        const Vec3d clean{cleaned(axis.x), cleaned(axis.y), cleaned(axis.z)};
        return clean / length(clean);
    };
    Affine turn(transform);
    turn.x = snapped(turn.x);
    turn.y = snapped(reject(turn.y, turn.x));
    turn.z = cross(turn.x, turn.y);
    turn.translation = {};
    return turn;
}

Status check_rigid(const Matrix& transform) {
    constexpr double tolerance = 1e-4;
    const Affine given(transform);
    if (!given.is_finite() || length(given.translation) > max_placing_distance) {
        return Error{ErrorCode::invalid_input, "needs a transform that is finite, and that moves it by at most 1e5"};
    }
    const auto is_near = [](double value, double wanted) { return std::abs(value - wanted) <= tolerance; };
    const bool is_rotation = is_near(length(given.x), 1) && is_near(length(given.y), 1) &&
                             is_near(dot(given.x, given.y), 0) && is_near(length(cross(given.x, given.y) - given.z), 0);
    if (is_rotation) return {};
    return Error{
        ErrorCode::invalid_input,
        "is scaled, sheared or mirrored; bake that into it with Part::transform, and only turn and move it here"};
}

Status place_modules(AssetData& assembly, Memory* memory) {
    return ModulePlacer(assembly, memory).place();
}

void add_module_bonds(AssetData& assembly, std::span<const Bond> bonds) {
    std::vector<Bond> all(assembly.finest.bonds.size() + bonds.size());
    std::ranges::merge(assembly.finest.bonds, bonds, all.begin(), comes_before);
    assembly.finest.bonds = std::move(all);
}

}  // namespace sunder::detail
