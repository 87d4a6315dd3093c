// tinygltf is compiled here rather than linked. Debian's libdraco exports a copy of another version, and which of the
// two a program got would depend on its link order.
#include <fstream>  // It uses this without including it.

#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
