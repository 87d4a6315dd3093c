#include "body/apply/ejecta.hpp"

#include "asset/outputs.hpp"
#include "body/pose/posed_geometry.hpp"
#include "body/pose/posed_places.hpp"
#include "geometry/influence_sums.hpp"

#include <array>
#include <utility>
#include "piece/fragments.hpp"

namespace sunder {
namespace detail {
namespace {

Influence mean_influence(const Solid& solid) {
    InfluenceSum sum;
    for (const Influence& influence : solid.influences) {
        sum.add(influence);
    }
    return sum.mean();
}

/// A plug is small, so all of it is moved by the one matrix of its mean skinning weights. That keeps its hull convex.
Matrix skinning_of(const Solid& plug, Pose pose) {
    return blended(pose, mean_influence(plug)).to_matrix();
}

/// For a plug or a summary.
void move_summary(auto& plug, const Affine& transform) {
    plug.direction = narrow(unit(transform.direction(plug.direction), widen(plug.direction)));
    plug.mass = moved_mass(plug.mass, transform);
}

void move_plug(Plug& plug, const Matrix& whole) {
    const Affine transform(whole);
    move_summary(plug, transform);
    plug.cell.origin = plug.mass.center;
    for (Vec3& point : plug.cell.points) {
        point = saturated(transform.direction(point));
    }
    plug.mesh.joints.assign(plug.mesh.joints.size(), Joints{});
    plug.mesh.weights.assign(plug.mesh.weights.size(), Vec4{1, 0, 0, 0});
    pose_mesh(plug.mesh, {&whole, 1}, plug.mass.center);
}

}  // namespace

void EjectaData::add(const BodyData& body, Index parent, const Drilling& drilling, const PlugGroup& group,
                     const Prism& prism, Memory* scratch) {
    // An outcome may outlive its body, and so the body's memory.
    Memory* const heap = std::pmr::new_delete_resource();
    const Index island = body.islands.of(parent);
    const Pose pose = body.islands.pose(island);
    Removal& removal = removals_.emplace_back(
        Removal{&body.instance_of(parent), prism, CarvedComponents(heap), {pose.begin(), pose.end()}});
    const CarvedComponents& plugs = drilling.carving.plugs;
    Piece whole(scratch);
    Array<ShellMatter> matters(scratch);
    for (Index i = group.first; i < group.first + group.count; ++i) {
        const Component& plug = plugs.components[i];
        removal.matter.add({Solid(plug.solid, heap), plug.bulk, plug.connected}, Solid(plugs.cells[i], heap));
        merge_into(whole.solid, plug.solid);
        matters.emplace_back(plug.bulk.main_shell, plug.bulk.matter);
        whole.bulk.volume += plug.bulk.volume;
        whole.bulk.surplus.add(plug.bulk.surplus);
    }
    whole.bulk.main_shell = sum_by_shell(matters, body.subject_of(parent).table()).main_shell;

    const Vec3 direction = direction_thrown(mean_of(whole.solid.points), prism, body.space_of(parent));
    PlugSummary& summary = summaries_.emplace_back(summarize_plug(whole, direction, body.subject_of(parent), scratch));
    summary.parent = FragmentId{parent};
    summary.island = IslandId{island};
    if (!pose.empty()) move_summary(summary, Affine(skinning_of(whole.solid, pose)));
}

Influence EjectaData::first_influence() const {
    return mean_influence(removals_[0].matter.components[0].solid);
}

void EjectaData::write_plugs(std::vector<Plug>& out) const {
    const AssetData& baked = AssetData::of(asset_);
    const ScratchPool::Lease scratch(baked.scratch_pool);
    Array<Ejected> pieces(scratch.memory());
    std::size_t count = 0;
    for (std::size_t i = 0; i < removals_.size(); ++i) {
        const Removal& removal = removals_[i];
        pieces.clear();
        shatter_plug(removal.matter, removal.prism, removal.instance->context(scratch.memory()), baked.scratch_pool,
                     pieces, scratch.memory());
        out.resize(std::max(out.size(), count + pieces.size()));
        for (const Ejected& piece : pieces) {
            Plug& plug = out[count++];
            write_plug(piece, summaries_[i].parent, summaries_[i].island, *removal.instance, plug);
            if (!removal.pose.empty()) move_plug(plug, skinning_of(piece.piece.solid, removal.pose));
        }
    }
    out.resize(count);
}

}  // namespace detail

Ejecta::Ejecta(Ejecta&& other) noexcept
    : data_(std::move(other.data_)),
      has_plugs_(std::exchange(other.has_plugs_, false)),
      plugs_(std::move(other.plugs_)) {}

Ejecta& Ejecta::operator=(const Ejecta& other) {
    if (this == &other) return *this;
    data_ = other.data_;
    has_plugs_ = false;
    return *this;
}

Ejecta& Ejecta::operator=(Ejecta&& other) noexcept {
    if (this == &other) return *this;
    data_ = std::move(other.data_);
    has_plugs_ = std::exchange(other.has_plugs_, false);
    plugs_.swap(other.plugs_);
    return *this;
}

std::span<const PlugSummary> Ejecta::summaries() const {
    return empty() ? std::span<const PlugSummary>() : data_->summaries();
}

void Ejecta::clear() {
    data_.reset();
    has_plugs_ = false;
}

const std::vector<Plug>& Ejecta::plugs() const {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(has_plugs_, true)) empty() ? plugs_.clear() : data_->write_plugs(plugs_);
    return plugs_;
}

std::vector<Plug>& Ejecta::plugs() {
    static_cast<void>(std::as_const(*this).plugs());
    return plugs_;
}

}  // namespace sunder
