// Whether the compiler has the vector extensions and built-ins of GCC, and how code on lanes is declared.
#pragma once

// clang-cl has them too, but does not define __GNUC__.
#if defined(__GNUC__) || defined(__clang__)
#define SUNDER_HAS_GNU_EXTENSIONS 1
#endif

// Lane code takes on the instruction set of the function that it is inlined into, so it must always be inlined.
#ifdef SUNDER_HAS_GNU_EXTENSIONS
#define SUNDER_LANE_CODE __attribute__((always_inline)) inline
#else
#define SUNDER_LANE_CODE inline
#endif
