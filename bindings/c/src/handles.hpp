// A handle is the index of a slot in a table, and a generation. So a stale one is known for what it is.
#pragma once

#include "arguments.hpp"

#include <memory>
#include <string_view>
#include <tuple>

namespace sunder::c {

/// What a handle of this type stands for. Each has a `noun`, which tells the types apart and names them in messages.
template <class Handle>
struct Object;

// Any threads may call these at once. A type is known by the address of its noun.
void* add_to_table(const std::string_view* noun, void* object);
void* find_in_table(const std::string_view* noun, const void* handle);
/// Gives the object, for the caller to delete.
void* remove_from_table(const std::string_view* noun, const void* handle);

template <class Handle>
Object<Handle>& object_of(const Handle* handle) {
    return *static_cast<Object<Handle>*>(find_in_table(&Object<Handle>::noun, handle));
}

template <class Handle>
Handle* handle_for(std::unique_ptr<Object<Handle>> object) {
    auto* const handle = static_cast<Handle*>(add_to_table(&Object<Handle>::noun, object.get()));
    std::ignore = object.release();  // Adding it did not fail, so the table owns it.
    return handle;
}

/// The whole of a call that makes a handle. `make` returns the object.
template <class Handle, class Make>
sunder_status create(Handle** out, const Make& make) noexcept {
    return guarded([&] {
        required(out, "out") = nullptr;
        // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): `guarded` catches it.
        *out = handle_for<Handle>(std::unique_ptr<Object<Handle>>(new Object<Handle>(make())));
    });
}

template <class Handle>
sunder_status create_empty(Handle** out) noexcept {
    return create(out, [] { return Object<Handle>{}; });
}

template <class Handle>
sunder_status destroy(Handle* handle) noexcept {
    return guarded([&] {
        if (handle != nullptr) delete static_cast<Object<Handle>*>(remove_from_table(&Object<Handle>::noun, handle));
    });
}

}  // namespace sunder::c
