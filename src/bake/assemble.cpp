// `assemble`: places baked modules, and bonds them to each other.
#include <sunder/assembly.hpp>

#include "asset/module_bonds.hpp"
#include "asset/place_modules.hpp"
#include "base/profile_scope.hpp"
#include "subject/validate.hpp"

#include <string>
#include "asset/module_overlaps.hpp"

namespace sunder {

namespace detail {

namespace {

/// `inner`, followed by `then`.
Matrix composed(const Matrix& inner, const Matrix& then) {
    const Affine second(then);
    Affine both(inner);
    for (Vec3d* axis : {&both.x, &both.y, &both.z}) {
        *axis = second.direction(narrow(*axis));
    }
    both.translation = second.point(narrow(both.translation));
    return both.to_matrix();
}

/// Lists the modules, with each that is an assembly replaced by its own.
Status flatten_modules(std::span<const Module> given, Array<Module>& modules) {
    if (given.empty()) return Error{ErrorCode::invalid_input, "an assembly needs at least one module"};
    for (std::size_t i = 0; i < given.size(); ++i) {
        const Module& own = given[i];
        if (const Status status = check_rigid(own.transform); !status) {
            return Error{status.error().code, "module " + std::to_string(i) + " " + status.error().message};
        }
        const AssetData& data = AssetData::of(own.asset);
        if (!data.is_assembly()) modules.push_back(own);
        for (const Module& inner : data.assembly.modules) {
            modules.push_back(
                {inner.asset, composed(inner.transform, own.transform), inner.slot_offset + own.slot_offset});
        }
        if (modules.size() > max_modules) {
            return Error{ErrorCode::limit_exceeded,
                         "an assembly may have at most " + std::to_string(max_modules) + " modules"};
        }
    }
    return {};
}

Status build_assembly(std::span<const Module> modules, const AssemblyOptions& options, const Services& services,
                      AssetData& data) {
    data.options = {.anchors = options.anchors, .rest_margin = options.rest_margin, .gravity = options.gravity};
    if (Status status = validate(data.options); !status) return status;
    if (!(options.gap >= 0 && options.gap <= max_module_gap))
        return Error{ErrorCode::invalid_option, "gap must be from 0 to 1000"};
    data.assembly.gap = options.gap;

    ScratchPool pool(&data.memory);
    const Workers workers(services, data.guard, pool);
    const ScratchPool::Lease scratch(pool);
    workers.report(0);
    if (Status status = flatten_modules(modules, data.assembly.modules); !status) return status;
    if (Status status = place_modules(data, services.memory); !status) return status;
    workers.report(0.2F);
    add_module_bonds(data, bond_modules(data, workers, scratch.memory()));
    workers.report(0.7F);
    set_overlapped(data, find_overlapped(data, workers, scratch.memory()));
    if (workers.is_cancelled()) return cancelled_error();
    workers.report(1);
    return {};
}

}  // namespace

}  // namespace detail

Matrix placement(Vec3 at, float yaw) {
    // Anything that is not finite stays so, and `assemble` refuses it.
    if (!std::isfinite(yaw)) return {yaw, 0, 0, 0, 0, 1, 0, 0, 0, 0, yaw, 0, at.x, at.y, at.z, 1};
    const auto exact = [](double value) { return std::abs(value) < 1e-9 ? 0.0F : static_cast<float>(value); };
    const double turns = yaw / 360.0 - std::floor(yaw / 360.0);
    const float cosine = exact(detail::cos_turns(turns));
    const float sine = exact(detail::sin_turns(turns));
    return {cosine, 0, 0 - sine, 0, 0, 1, 0, 0, sine, 0, cosine, 0, at.x, at.y, at.z, 1};
}

Result<Asset> assemble(std::span<const Module> modules, const AssemblyOptions& options, const Services& services) {
    const detail::ProfileScope profiled(services.profiler, "sunder.assemble");
    std::shared_ptr<detail::AssetData> data = detail::AssetData::make(services.memory);
    const Status status = detail::build_assembly(modules, options, services, *data);
    if (data->guard.has_refused()) return detail::out_of_memory_error();
    if (!status) return status.error();
    return detail::AssetData::share(std::move(data));
}

std::vector<Module> modules_of(const Asset& assembly) {
    const detail::Array<Module>& modules = detail::AssetData::of(assembly).assembly.modules;
    return {modules.begin(), modules.end()};
}

}  // namespace sunder
