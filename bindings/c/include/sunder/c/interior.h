// What to draw cut faces with: for each interior, a colour texture and a normal map that tile, generated in code.
#ifndef SUNDER_C_INTERIOR_H
#define SUNDER_C_INTERIOR_H

#include <sunder/c/material.h>

SUNDER_BEGIN_C

/// With the two images, this makes a metallic-roughness material as glTF has it.
typedef struct sunder_interior_look {
    uint32_t size;
    sunder_vec3 color;  ///< Linear RGB, by which to multiply the colour texture.
    float tile_size;    ///< The side of one tile, in metres. A cut face's UVs are in model units: divide them by this.
    float roughness;
    float metalness;
} sunder_interior_look;

/// That of its `interior`, in its `interior_color`. What bleeds is wet.
SUNDER_API sunder_status sunder_interior_look_of(const sunder_material* material, sunder_interior_look* out);

/// Two images, one after the other: the colour texture in sRGB, and the normal map with green toward the top row.
/// Each is 256 rows of 256 pixels of red, green, blue and alpha, from the top row down, where v is 0. Fibres run along
/// u. It takes some milliseconds, so keep the result.
SUNDER_API sunder_status sunder_interior_images(sunder_interior interior, uint8_t* out, uint32_t capacity,
                                                uint32_t* count);

SUNDER_END_C

#endif
