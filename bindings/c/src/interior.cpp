// The calls of interior.h.
#include <sunder/c/interior.h>
#include <sunder/interior.hpp>

#include "material.hpp"
#include "records.hpp"

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_interior_look_of(const sunder_material* material, sunder_interior_look* out) {
    return guarded([&] { write(out, interior_look(read_material(material))); });
}

sunder_status sunder_interior_images(sunder_interior interior, uint8_t* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        InteriorImages images = interior_images(to<Interior>(interior));
        images.color.insert(images.color.end(), images.normals.begin(), images.normals.end());
        list(out, capacity, count).fill(images.color);
    });
}
