// A handle is a token in one table, which is never given out twice. So a stale one is known for what it is.
#pragma once

#include "arguments.hpp"

#include <memory>
#include <string_view>

namespace sunder::c {

/// What a handle of this type stands for. Each has a `noun`, which tells the types apart and names them in messages.
template <class Handle>
struct Object;

void* add_to_table(std::string_view noun, std::shared_ptr<void> object);
void* find_in_table(std::string_view noun, const void* token);
void remove_from_table(std::string_view noun, const void* token);

template <class Handle>
Object<Handle>& object_of(const Handle* handle) {
    return *static_cast<Object<Handle>*>(find_in_table(Object<Handle>::noun, handle));
}

template <class Handle>
Handle* handle_for(std::shared_ptr<Object<Handle>> object) {
    return static_cast<Handle*>(add_to_table(Object<Handle>::noun, std::move(object)));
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
        if (handle != nullptr) remove_from_table(Object<Handle>::noun, handle);
    });
}

}  // namespace sunder::c
