// The public headers must compile after those of a game's platform and toolkit, which define common words as macros.
#ifdef _WIN32
#include <windows.h>
#endif

// The standard library looks after itself.
#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <memory_resource>
#include <optional>
#include <ranges>
#include <span>
#include <variant>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming)
// <windows.h>, as MSVC has it.
#undef min
#undef max
#undef near
#undef far
#undef interface
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
// Qt.
#define slots
#define signals public
#define emit
#define forever for (;;)
// NOLINTEND(readability-identifier-naming)

#include <sunder/sunder.h>
#include <sunder/bullet.hpp>
#include <sunder/io/asset_file.hpp>
#include <sunder/io/materials.hpp>
#include <sunder/sunder.hpp>

#ifndef slots
#error "Sunder's headers must leave Qt's macro as they found it."
#endif

// C takes a field whose name a macro has emptied with only a warning, and every later field would then be misplaced.
static_assert(offsetof(sunder_decal_options, mark_triangles) == 2 * sizeof(uint32_t));
