// A glTF file, loaded: tinygltf's model of its structure, its buffers, and its appearance.
#pragma once

#include "appearance.hpp"
#include "files.hpp"
#include "reading.hpp"
#include "refusal.hpp"

#include <tiny_gltf.h>

#include <string>
#include <vector>

namespace sunder::io::detail {

struct Document {
    /// Its meshopt views are decoded, and every view lies within its buffer. It has no materials or images.
    tinygltf::Model model;
    Appearance appearance;
};

Document load_document(const InputFile& file, Reading& reading);

/// One of a document's nodes, accessors or the like, as `what` says. Refuses an index out of range.
template <class T>
const T& element(const std::vector<T>& elements, int index, const char* what) {
    if (index < 0 || static_cast<std::size_t>(index) >= elements.size()) {
        refuse("has an index out of range: there is no " + std::string(what) + ' ' + std::to_string(index));
    }
    return elements[static_cast<std::size_t>(index)];
}

/// Refuses a view that runs past its buffer.
ByteView view_bytes(const tinygltf::Model& model, const tinygltf::BufferView& view);

inline ByteView view_bytes(const tinygltf::Model& model, int view) {
    return view_bytes(model, element(model.bufferViews, view, "buffer view"));
}

/// The named extension, or a value with no members.
const tinygltf::Value& extension_of(const tinygltf::ExtensionMap& extensions, const char* name);

/// A member of an extension that is a whole number, or `fallback` if it is absent.
int integer_or(const tinygltf::Value& object, const std::string& key, int fallback);

}  // namespace sunder::io::detail
