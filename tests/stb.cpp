// The tests' own copy of stb, as a game would have one. It must not clash with that of sunder::io.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
