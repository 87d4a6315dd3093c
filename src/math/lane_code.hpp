#pragma once

// Lane code takes on the instruction set of the function that it is inlined into, so it must always be inlined.
#ifdef __GNUC__
#define SUNDER_LANE_CODE __attribute__((always_inline)) inline
#else
#define SUNDER_LANE_CODE inline
#endif
