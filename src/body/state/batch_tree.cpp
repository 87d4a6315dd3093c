#include "body/state/batch_tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <utility>

namespace sunder::detail {
namespace {

/// A region from here on has no bit left for another level. Only fragments with the same centre get so deep.
constexpr Index first_deepest_region = 1U << 30U;

float& along(Vec3& vector, std::size_t axis) {
    return *std::array{&vector.x, &vector.y, &vector.z}[axis];
}

}  // namespace

BatchTree::BatchTree(std::span<const Instance> instances, Index baked_count, Memory* memory)
    : instances_(instances),
      first_instance_region_(std::bit_ceil(count_of(instances))),
      nodes_(memory),
      roots_(baked_count, memory),
      members_(baked_count, memory) {
    for (const Instance& instance : instances) {
        subject_.add(instance.bounds);
    }
    members_.fill_dense();
}

Array<Index> BatchTree::members(BatchId id, Memory* scratch) const {
    Array<Index> fragments(scratch);
    if (id.region < root_region) return fragments;
    Index node = roots_[static_cast<Index>(id.island)].value;
    for (Index level = std::bit_floor(id.region) / 2; level > 0 && node != no_index; level /= 2) {
        node = nodes_[node].children[(id.region & level) != 0 ? 1 : 0];
    }
    if (node == no_index) return fragments;
    fragments.reserve(nodes_[node].count);
    for (Index fragment = nodes_[node].first; fragment != no_index; fragment = members_[fragment].next) {
        fragments.push_back(fragment);
    }
    std::sort(fragments.begin(), fragments.end());
    return fragments;
}

void BatchTree::add(Index fragment, Index island, const Item& item) {
    members_.add(fragment).item = item;
    triangles_ += item.triangles;
    if (roots_[island].value == no_index) roots_.add(island).value = add_node();
    insert(fragment, roots_[island].value);
}

void BatchTree::remove(Index fragment, Index island) {
    unlink(fragment, island);
    triangles_ -= members_[fragment].item.triangles;
    members_.erase(fragment);
}

void BatchTree::move(Index fragment, Index from, Index to) {
    unlink(fragment, from);
    if (roots_[to].value == no_index) roots_.add(to).value = add_node();
    insert(fragment, roots_[to].value);
}

void BatchTree::link(Index fragment, Index leaf) {
    Member& member = members_.at(fragment);
    member.previous = no_index;
    member.next = std::exchange(nodes_[leaf].first, fragment);
    if (member.next != no_index) members_.at(member.next).previous = fragment;
}

void BatchTree::insert(Index fragment, Index node) {
    const Item& item = members_[fragment].item;
    while (true) {
        nodes_[node].box.add(item.box);
        nodes_[node].triangles += item.triangles;
        ++nodes_[node].count;
        nodes_[node].is_marked = true;
        if (nodes_[node].is_leaf) return link(fragment, node);
        const std::size_t side = nodes_[node].side_of(item);
        if (nodes_[node].children[side] == no_index) {
            const Index child = add_node();
            nodes_[node].children[side] = child;
        }
        node = nodes_[node].children[side];
    }
}

void BatchTree::unlink(Index fragment, Index island) {
    const Member& member = members_[fragment];
    for (Node* node = &nodes_[roots_[island].value];; node = &nodes_[node->children[node->side_of(member.item)]]) {
        node->triangles -= member.item.triangles;
        --node->count;
        node->is_marked = true;
        if (!node->is_leaf) continue;
        (member.previous == no_index ? node->first : members_.at(member.previous).next) = member.next;
        if (member.next != no_index) members_.at(member.next).previous = member.previous;
        return;
    }
}

void BatchTree::mark_widely(Index island, const Aabb& box) {
    if (!box.overlaps(subject_)) return;
    mark_cells(roots_[island].value, box.grown(box.diagonal() / 8));
    mark(island, box);
}

void BatchTree::mark_cells(Index node, const Aabb& box) {
    if (node == no_index) return;
    Node& own = nodes_[node];
    own.is_marked = true;
    if (own.is_leaf) return;
    for (std::size_t side = 0; side < 2; ++side) {
        const Index child = own.children[side];
        const bool is_near = own.instance_bit != 0 ? child != no_index && nodes_[child].box.overlaps(box)
                                                   : side >= own.side_of(box.low) && side <= own.side_of(box.high);
        if (is_near) mark_cells(child, box);
    }
}

void BatchTree::settle(Index island, Changes<BatchId>* changes) {
    if (settle_node(roots_[island].value, {{IslandId{island}, root_region}, subject_}, changes) == no_index) {
        roots_.erase(island);
    }
}

Index BatchTree::settle_node(Index id, const Place& place, Changes<BatchId>* changes) {
    if (id == no_index || !std::exchange(nodes_[id].is_marked, false)) return id;
    const Index count = nodes_[id].count;
    const Index region = place.id.region;
    const bool is_few = count < 2 || nodes_[id].triangles <= max_batch_triangles || region >= first_deepest_region;
    const bool is_small = count == 0 || (is_few && region >= first_instance_region_);
    const auto child_id = [&](Index side) { return BatchId{place.id.island, 2 * place.id.region + side}; };

    const bool is_batch = is_small && count > 0;
    const bool was_batch = std::exchange(nodes_[id].was_batch, is_batch);
    if (changes != nullptr && is_batch) (was_batch ? changes->changed : changes->created).push_back(place.id);
    if (changes != nullptr && was_batch && !is_batch) changes->retired.push_back(place.id);

    if (is_small) {
        for (Index side = 0; side < 2; ++side) {
            merge_into(id, std::exchange(nodes_[id].children[side], no_index), child_id(side), changes);
        }
        nodes_[id].is_leaf = true;
        if (is_batch) return id;
        free_node(id);
        return no_index;
    }
    if (nodes_[id].is_leaf) divide(id, place);
    for (Index side = 0; side < 2; ++side) {
        if (nodes_[id].children[side] == no_index) continue;
        const Place half{child_id(side), cell_below(nodes_[id], place, side)};
        const Index child = settle_node(nodes_[id].children[side], half, changes);
        nodes_[id].children[side] = child;
    }
    return id;
}

Aabb BatchTree::cell_below(const Node& branch, const Place& place, Index side) const {
    if (branch.instance_bit == 1) return instances_[2 * place.id.region + side - first_instance_region_].bounds;
    Aabb cell = place.cell;
    if (branch.instance_bit == 0) along(side == 0 ? cell.high : cell.low, branch.axis) = branch.middle;
    return cell;
}

/// Halves the instances or, within one, the cell along its longest axis.
void BatchTree::divide(Index id, const Place& place) {
    const Aabb& cell = place.cell;
    const Vec3 size = cell.size();
    const std::array sizes{size.x, size.y, size.z};
    Vec3 center = cell.center();
    Node& node = nodes_[id];
    node.axis = static_cast<std::uint8_t>(std::ranges::max_element(sizes) - sizes.begin());
    node.middle = along(center, node.axis);
    node.instance_bit = first_instance_region_ / std::bit_floor(place.id.region) / 2;
    node.is_leaf = false;
    node.triangles = node.count = 0;
    for (Index fragment = std::exchange(node.first, no_index); fragment != no_index;) {
        const Index next = members_[fragment].next;
        insert(std::exchange(fragment, next), id);
    }
    nodes_[id].is_marked = false;
}

void BatchTree::merge_into(Index leaf, Index node, BatchId id, Changes<BatchId>* changes) {
    if (node == no_index) return;
    if (changes != nullptr && nodes_[node].was_batch) changes->retired.push_back(id);
    for (Index fragment = nodes_[node].first; fragment != no_index;) {
        const Index next = members_[fragment].next;
        link(std::exchange(fragment, next), leaf);
    }
    for (Index side = 0; side < 2; ++side) {
        merge_into(leaf, nodes_[node].children[side], {id.island, 2 * id.region + side}, changes);
    }
    free_node(node);
}

Index BatchTree::add_node() {
    if (first_free_ == no_index) {
        first_free_ = count_of(nodes_);
        nodes_.emplace_back();
    }
    const Index id = std::exchange(first_free_, nodes_[first_free_].first);
    nodes_[id] = {};
    ++used_count_;
    return id;
}

void BatchTree::free_node(Index id) {
    nodes_[id].first = std::exchange(first_free_, id);
    --used_count_;
}

/// Copies the trees to a new array, level by level.
void BatchTree::pack_nodes() {
    Array<Node> packed(nodes_.get_allocator());
    packed.reserve(used_count_);
    const auto move_node = [&](Index& id) {
        if (id != no_index) packed.push_back(nodes_[std::exchange(id, count_of(packed))]);
    };
    const auto has_root = [](OptionalIndex root) { return root.value != no_index; };
    for (const Index island : roots_.ids_where(has_root, nodes_.get_allocator().resource())) {
        move_node(roots_.at(island).value);
    }
    // There is room for all, so the nodes do not move.
    for (std::size_t next = 0; next < used_count_; ++next) {
        std::ranges::for_each(packed[next].children, move_node);
    }
    nodes_.swap(packed);
    first_free_ = no_index;
}

void BatchTree::fit(Index fragment_count, std::size_t sparse_island_count) {
    members_.trim();
    roots_.trim(sparse_island_count);
    roots_.reserve(sparse_island_count);
    // A leaf for each fragment, and branches for the large islands, of which a part may come off before the rest
    // shrinks. In an assembly, each leaf also has a branch above it for each bit of its instance.
    const std::size_t wanted =
        std::size_t{fragment_count} * static_cast<Index>(std::bit_width(first_instance_region_)) +
        static_cast<std::size_t>(16 * triangles_ / max_batch_triangles);
    if (4 * std::max<std::size_t>(wanted, used_count_) < nodes_.capacity()) pack_nodes();
    if (wanted > nodes_.capacity()) nodes_.reserve(std::max(wanted, 2 * nodes_.capacity()));
}

}  // namespace sunder::detail
