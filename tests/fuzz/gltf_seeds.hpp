#pragma once

#include "fuzz/target.hpp"

namespace sunder::test {

/// A GLB taken apart.
struct GlbChunks {
    /// Both are empty if the bytes are not laid out as `join` leaves them.
    static GlbChunks split(Input glb);
    Bytes join() const;

    std::string json;
    std::string binary;
};

/// Small GLBs that between them use all that our glTF layer reads, but for Draco, whose decoder is not ours.
std::vector<Bytes> gltf_seeds();

}  // namespace sunder::test
