// The version, and buffers of bytes.
#include "objects.hpp"

using namespace sunder;
using namespace sunder::c;

const char* sunder_version(void) {
    return version.data();
}

uint32_t sunder_cut_version(void) {
    return cut_version;
}

sunder_status sunder_bytes_create(sunder_bytes** out) {
    return create_empty(out);
}

sunder_status sunder_bytes_destroy(sunder_bytes* bytes) {
    return destroy(bytes);
}

sunder_status sunder_bytes_read(const sunder_bytes* bytes, const uint8_t** data, uint32_t* count) {
    return guarded([&] { lend(object_of(bytes).edit.bytes, data, count); });
}
