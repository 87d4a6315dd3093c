// The numbers behind an accessor, whether they are packed, interleaved, quantised or sparse.
#pragma once

#include "limits.hpp"

#include <tiny_gltf.h>

#include <cstdint>
#include <vector>

namespace sunder::io::detail {

/// Elements of `width` numbers each, one after another.
struct Numbers {
    std::vector<float> values;
    std::size_t width = 1;

    std::size_t count() const { return values.size() / width; }
    const float* at(std::size_t element) const { return &values[element * width]; }
};

/// The accessor, once its count is known to fit its view and the limits.
const tinygltf::Accessor& checked_accessor(const tinygltf::Model& model, int index);

Numbers read_numbers(const tinygltf::Model& model, int index, const Budget& budget);

/// The same, but refuses elements of another width.
Numbers read_numbers(const tinygltf::Model& model, int index, std::size_t width, const Budget& budget);

std::vector<std::uint32_t> read_indices(const tinygltf::Model& model, int index, const Budget& budget);

}  // namespace sunder::io::detail
