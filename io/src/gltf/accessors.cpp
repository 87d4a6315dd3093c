#include "gltf/accessors.hpp"

#include "gltf/document.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <type_traits>

namespace sunder::io::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie in the file");

/// Evenly spaced elements in a buffer view.
struct Run {
    int view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    int component_type = 0;
    bool normalized = false;
};

std::string name_of(int accessor) {
    return "accessor " + std::to_string(accessor);
}

Run run_of(const tinygltf::Accessor& accessor) {
    const auto width = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
    return {.view = accessor.bufferView,
            .offset = accessor.byteOffset,
            .count = accessor.count,
            .width = static_cast<std::size_t>(width),
            .component_type = accessor.componentType,
            .normalized = accessor.normalized};
}

struct Layout {
    ByteView bytes;  ///< From the first element on.
    std::size_t stride = 0;
};

/// Returns the stride. It needs no buffer.
std::size_t check_run(const tinygltf::Model& model, const Run& run, int accessor) {
    const int component_size = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(run.component_type));
    if (component_size <= 0) refuse(name_of(accessor) + " has an unknown component type");
    const std::size_t size = run.width * static_cast<std::size_t>(component_size);
    const tinygltf::BufferView& view = element(model.bufferViews, run.view, "buffer view");
    const std::size_t stride = view.byteStride == 0 ? size : view.byteStride;
    if (stride < size) refuse(name_of(accessor) + " has elements wider than its view's stride");
    if (run.count == 0) return stride;

    if (!fits(run.offset, size, view.byteLength) || run.count - 1 > (view.byteLength - run.offset - size) / stride) {
        refuse(name_of(accessor) + " has a count of " + std::to_string(run.count) + ", past the end of its " +
               std::to_string(view.byteLength) + " bytes");
    }
    return stride;
}

Layout lay_out(const tinygltf::Model& model, const Run& run, int accessor) {
    const std::size_t stride = check_run(model, run, accessor);
    if (run.count == 0) return {};
    return {view_bytes(model, run.view).subspan(run.offset), stride};
}

template <class Out, class Stored>
std::vector<Out> convert(const Run& run, const Layout& layout) {
    std::vector<Out> values(run.count * run.width);
    for (std::size_t i = 0; i < run.count; ++i) {
        for (std::size_t k = 0; k < run.width; ++k) {
            Stored stored{};
            std::memcpy(&stored, &layout.bytes[i * layout.stride + k * sizeof(Stored)], sizeof(Stored));
            values[i * run.width + k] = static_cast<Out>(stored);
        }
    }
    if constexpr (std::is_floating_point_v<Out> && std::is_integral_v<Stored>) {
        if (!run.normalized) return values;
        for (Out& value : values) {
            value = std::max(value / static_cast<Out>(std::numeric_limits<Stored>::max()), Out{-1});
        }
    }
    return values;
}

template <class Out>
std::vector<Out> read_run(const tinygltf::Model& model, const Run& run, int accessor) {
    const Layout layout = lay_out(model, run, accessor);
    const int type = run.component_type;
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) return convert<Out, std::uint8_t>(run, layout);
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) return convert<Out, std::uint16_t>(run, layout);
    if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) return convert<Out, std::uint32_t>(run, layout);
    if constexpr (std::is_floating_point_v<Out>) {
        if (type == TINYGLTF_COMPONENT_TYPE_BYTE) return convert<Out, std::int8_t>(run, layout);
        if (type == TINYGLTF_COMPONENT_TYPE_SHORT) return convert<Out, std::int16_t>(run, layout);
        if (type == TINYGLTF_COMPONENT_TYPE_FLOAT) return convert<Out, float>(run, layout);
    }
    refuse(name_of(accessor) + " has a component type that does not suit its use");
}

template <class Out>
void apply_sparse(const tinygltf::Model& model, int index, std::vector<Out>& values) {
    const tinygltf::Accessor& accessor = element(model.accessors, index, "accessor");
    const auto& sparse = accessor.sparse;
    const Run targets_run{.view = sparse.indices.bufferView,
                          .offset = static_cast<std::size_t>(sparse.indices.byteOffset),
                          .count = static_cast<std::size_t>(sparse.count),
                          .component_type = sparse.indices.componentType};
    Run run = run_of(accessor);
    run.view = sparse.values.bufferView;
    run.offset = static_cast<std::size_t>(sparse.values.byteOffset);
    run.count = targets_run.count;

    const auto targets = read_run<std::uint32_t>(model, targets_run, index);
    const auto replacements = read_run<Out>(model, run, index);
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (targets[i] >= accessor.count) refuse(name_of(index) + " has a sparse index out of range");
        std::copy_n(&replacements[i * run.width], run.width, &values[targets[i] * run.width]);
    }
}

template <class Out>
std::vector<Out> read_accessor(const tinygltf::Model& model, int index, const Budget& budget) {
    const tinygltf::Accessor& accessor = checked_accessor(model, index);
    const Run run = run_of(accessor);
    budget.require(run.count, run.width * sizeof(Out));
    std::vector<Out> values = run.view < 0 ? std::vector<Out>(run.count * run.width) : read_run<Out>(model, run, index);
    if (accessor.sparse.isSparse) apply_sparse(model, index, values);
    return values;
}

}  // namespace

const tinygltf::Accessor& checked_accessor(const tinygltf::Model& model, int index) {
    const tinygltf::Accessor& accessor = element(model.accessors, index, "accessor");
    if (accessor.bufferView >= 0) check_run(model, run_of(accessor), index);
    if (accessor.count > 3 * max_triangles) {
        refuse(name_of(index) + " has a count of " + std::to_string(accessor.count) +
                   ", more than the limit of 20 million triangles can use",
               ErrorCode::limit_exceeded);
    }
    return accessor;
}

Numbers read_numbers(const tinygltf::Model& model, int index, const Budget& budget) {
    return {read_accessor<float>(model, index, budget), run_of(element(model.accessors, index, "accessor")).width};
}

Numbers read_numbers(const tinygltf::Model& model, int index, std::size_t width, const Budget& budget) {
    Numbers numbers = read_numbers(model, index, budget);
    if (numbers.width != width) refuse(name_of(index) + " should have " + std::to_string(width) + " components");
    return numbers;
}

std::vector<std::uint32_t> read_indices(const tinygltf::Model& model, int index, const Budget& budget) {
    if (checked_accessor(model, index).type != TINYGLTF_TYPE_SCALAR) refuse(name_of(index) + " should hold scalars");
    return read_accessor<std::uint32_t>(model, index, budget);
}

}  // namespace sunder::io::detail
