// Compiler detection: whether GCC's vector extensions and built-ins exist, and how to force inlining.
#pragma once

// clang-cl has them too, but does not define __GNUC__.
#if defined(__GNUC__) || defined(__clang__)
#define SUNDER_HAS_GNU_EXTENSIONS 1
#endif

// A SIMD helper is compiled for the instruction set of the function that it is inlined into. It must always be inlined,
// or an AVX2 kernel would call a copy that was compiled for the baseline.
#ifdef SUNDER_HAS_GNU_EXTENSIONS
#define SUNDER_FORCE_INLINE __attribute__((always_inline)) inline
#else
#define SUNDER_FORCE_INLINE inline
#endif
