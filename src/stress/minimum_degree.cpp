#include "stress/minimum_degree.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail::statics {
namespace {

constexpr Index ordered_blocks_per_step = 2000;

std::uint64_t products_for_column(std::uint64_t blocks) {
    return blocks * (blocks + 1) / 2;
}

}  // namespace

MinimumDegree::MinimumDegree(Index body_count, std::span<const Coupling> couplings, std::uint64_t max_products,
                             Memory* memory)
    : max_products_(max_products),
      vertices_(body_count, memory),
      cliques_(body_count, memory),
      marks_(body_count, no_index, memory),
      heads_(body_count, no_index, memory),
      lists_(memory),
      pattern_(memory) {
    pattern_.bodies.reserve(body_count);
    pattern_.starts.reserve(body_count + 1);
    list_neighbors(couplings);
    for (Index body = body_count; body-- > 0;) {
        enlist(body);
    }
}

void MinimumDegree::list_neighbors(std::span<const Coupling> couplings) {
    const Index ground = count_of(vertices_);
    for (const Coupling& coupling : couplings) {
        if (coupling.of_high == ground) continue;
        ++vertices_[coupling.of_low].degree;
        ++vertices_[coupling.of_high].degree;
    }
    Index total = 0;
    for (Vertex& vertex : vertices_) {
        vertex.first = total;
        total += vertex.degree;
    }
    lists_.resize(total);
    for (const auto& [link, a, b] : couplings) {
        if (b == ground) continue;
        lists_[vertices_[a].first + vertices_[a].count++] = b;
        lists_[vertices_[b].first + vertices_[b].count++] = a;
    }

    // Two bodies may have many links.
    for (Index body = 0; body < ground; ++body) {
        Vertex& vertex = vertices_[body];
        Index* const list = lists_.data() + vertex.first;
        Index kept = 0;
        for (const Index neighbor : std::span(list, vertex.count)) {
            list[kept] = neighbor;
            kept += marks_[neighbor] != body ? 1 : 0;
            marks_[neighbor] = body;
        }
        vertex.count = vertex.degree = kept;
    }
    std::fill(marks_.begin(), marks_.end(), no_index);
}

void MinimumDegree::enlist(Index body) {
    Vertex& vertex = vertices_[body];
    vertex.previous = no_index;
    vertex.next = heads_[vertex.degree];
    if (vertex.next != no_index) vertices_[vertex.next].previous = body;
    heads_[vertex.degree] = body;
    least_degree_ = std::min(least_degree_, vertex.degree);
}

void MinimumDegree::delist(Index body) {
    const Vertex& vertex = vertices_[body];
    (vertex.previous == no_index ? heads_[vertex.degree] : vertices_[vertex.previous].next) = vertex.next;
    if (vertex.next != no_index) vertices_[vertex.next].previous = vertex.previous;
}

JobState MinimumDegree::step(WorkBudget& work) {
    for (Index blocks = 0; column() < vertices_.size();) {
        if (blocks >= ordered_blocks_per_step) return JobState::unfinished;
        while (heads_[least_degree_] == no_index) {
            ++least_degree_;
        }
        const Index pivot = heads_[least_degree_];
        delist(pivot);
        form_clique(pivot);
        const auto members = std::span<const Index>(pattern_.below).subspan(pattern_.starts.back());
        const Index size = count_of(members);
        blocks += size + 1;
        work.count(40 + 35 * std::uint64_t{size});

        // Until the last clique, later columns are seldom shorter than this one.
        const std::uint64_t later = vertices_.size() - column() - 1 - size;
        products_ += products_for_column(size);
        if (products_ + later * products_for_column(size) > max_products_) return JobState::failed;

        count_outsiders(members);
        for (const Index member : members) {
            update(member, size);
        }
        cliques_[column()].outside = size;
        pattern_.bodies.push_back(pivot);
        pattern_.starts.push_back(count_of(pattern_.below));
    }
    return JobState::finished;
}

void MinimumDegree::form_clique(Index pivot) {
    const Vertex& vertex = vertices_[pivot];
    const Index now = column();
    Index end = count_of(pattern_.below);
    // A degree is an upper bound, and one more slot takes what is written and not kept.
    pattern_.below.resize(end + vertex.degree + 1);
    Index* const below = pattern_.below.data();
    const auto add = [&](Index body) {
        assert(end < pattern_.below.size());
        below[end] = body;
        end += marks_[body] != now ? 1 : 0;
        marks_[body] = now;
    };

    marks_[pivot] = now;
    const auto list = std::span<const Index>(lists_).subspan(vertex.first, vertex.count);
    for (const Index clique : list.first(vertex.clique_count)) {
        std::for_each(below + pattern_.starts[clique], below + pattern_.starts[clique + 1], add);
        cliques_[clique] = {now, 0};
    }
    std::for_each(list.begin() + vertex.clique_count, list.end(), add);
    pattern_.below.resize(end);
}

void MinimumDegree::count_outsiders(std::span<const Index> members) {
    const Index now = column();
    for (const Index member : members) {
        const Vertex& vertex = vertices_[member];
        for (const Index index : std::span<const Index>(lists_).subspan(vertex.first, vertex.clique_count)) {
            Clique& clique = cliques_[index];
            const Index size = pattern_.starts[index + 1] - pattern_.starts[index];
            const Index outside = clique.seen_at == now ? clique.outside : size;
            clique = {now, std::max(outside, Index{1}) - 1};
        }
    }
}

void MinimumDegree::update(Index body, Index member_count) {
    delist(body);
    Vertex& vertex = vertices_[body];
    Index* const list = lists_.data() + vertex.first;
    const Index now = column();
    Index kept = 0;
    Index degree = member_count - 1;
    for (const Index clique : std::span(list, vertex.clique_count)) {
        list[kept] = clique;
        kept += cliques_[clique].outside > 0 ? 1 : 0;
        degree += cliques_[clique].outside;
    }
    const Index clique_count = kept;
    for (const Index neighbor : std::span(list, vertex.count).subspan(vertex.clique_count)) {
        list[kept] = neighbor;
        kept += marks_[neighbor] != now ? 1 : 0;
    }
    degree += kept - clique_count;

    // It has lost the pivot, or a clique that had the pivot, so there is room for the new clique.
    assert(kept < vertex.count);
    list[kept] = list[clique_count];
    list[clique_count] = now;
    vertex.clique_count = clique_count + 1;
    vertex.count = kept + 1;
    vertex.degree = std::min(degree, count_of(vertices_) - now - 2);
    enlist(body);
}

}  // namespace sunder::detail::statics
