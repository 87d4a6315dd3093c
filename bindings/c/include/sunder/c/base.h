// Statuses, ids, vectors and bytes: what every other header of the C API needs.
#ifndef SUNDER_C_BASE_H
#define SUNDER_C_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifndef SUNDER_C_EXPORTS
#define SUNDER_API
#elif defined(_WIN32)
#define SUNDER_API __declspec(dllexport)
#else
#define SUNDER_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define SUNDER_BEGIN_C extern "C" {
#define SUNDER_END_C }
#else
#define SUNDER_BEGIN_C
#define SUNDER_END_C
#endif

SUNDER_BEGIN_C

/// Later releases may add more.
typedef uint32_t sunder_status;
enum {
    SUNDER_OK = 0,
    SUNDER_INVALID_INPUT = 1,    ///< A mesh, a cell, a blow, stored bytes, a pointer or a struct's size is wrong.
    SUNDER_INVALID_OPTION = 2,   ///< An option is out of its range.
    SUNDER_UNKNOWN_ID = 3,       ///< An id names nothing.
    SUNDER_LIMIT_EXCEEDED = 4,   ///< The job is past a documented limit.
    SUNDER_CANCELED = 5,         ///< The caller asked to stop.
    SUNDER_UNSUPPORTED = 6,      ///< The input is valid, but from a later release.
    SUNDER_RETIRED_ID = 7,       ///< An id names something that is gone: replaced or released.
    SUNDER_OVER_BUDGET = 8,      ///< A body would have more fragments than its budget.
    SUNDER_MISMATCH = 9,         ///< An edit or a snapshot is sound, but belongs to another asset or body.
    SUNDER_INVALID_HANDLE = 10,  ///< A handle is null, destroyed or of another type.
    SUNDER_OUT_OF_MEMORY = 11,
    SUNDER_FAILED = 12  ///< The system refused a thread, or a callback threw.
};

/// One line of UTF-8 on why this thread's latest failed call failed. It lives until the next one does.
SUNDER_API const char* sunder_last_error(void);

/// The library's release, such as "0.1.0".
SUNDER_API const char* sunder_version(void);
/// Rises whenever a release would cut the same input differently. Peers that must agree on bits compare it.
SUNDER_API uint32_t sunder_cut_version(void);
/// How many handles have been made and not destroyed, for finding leaks.
SUNDER_API uint32_t sunder_handle_count(void);

/// 0 or 1.
typedef uint32_t sunder_bool;

// A body uses no id twice.
typedef uint32_t sunder_fragment_id;
typedef uint32_t sunder_bond_id;
typedef uint32_t sunder_island_id;
/// As an id, nothing.
#define SUNDER_NONE 0xFFFFFFFFU
/// As a frontier's count of pieces, all that there are.
#define SUNDER_FINEST 0xFFFFFFFFU
#define SUNDER_NO_JOINT 0xFFFFU

typedef struct sunder_vec2 {
    float x, y;
} sunder_vec2;

typedef struct sunder_vec3 {
    float x, y, z;
} sunder_vec3;

typedef struct sunder_vec4 {
    float x, y, z, w;
} sunder_vec4;

/// An affine transform, column by column as in glTF and OpenGL: the translation is in elements 12 to 14.
typedef struct sunder_matrix {
    float elements[16];
} sunder_matrix;

/// The four joints that move a vertex, numbered as the game numbers them.
typedef struct sunder_joints {
    uint16_t joints[4];
} sunder_joints;

/// One channel of your vertex buffer, at any alignment.
typedef struct sunder_view {
    const void* first;  ///< Null if there is no such channel.
    uint32_t stride;    ///< Bytes from one element to the next. 0 means that they are packed.
} sunder_view;

/// Your index buffer. If it is empty, every three positions are a triangle.
typedef struct sunder_index_view {
    const void* first;
    uint32_t count;  ///< Three to a triangle.
    uint32_t width;  ///< Bytes in an index: 2 or 4.
} sunder_index_view;

/// A buffer that calls fill with an asset, a save, a snapshot or an edit. Filling it again reuses its memory.
typedef struct sunder_bytes sunder_bytes;

SUNDER_API sunder_status sunder_bytes_create(sunder_bytes** out);
SUNDER_API sunder_status sunder_bytes_destroy(sunder_bytes* bytes);
/// The data lives until the buffer is next filled.
SUNDER_API sunder_status sunder_bytes_read(const sunder_bytes* bytes, const uint8_t** data, uint32_t* count);

SUNDER_END_C

#endif
