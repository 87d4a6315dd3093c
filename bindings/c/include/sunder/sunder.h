// The whole of Sunder's runtime for C99, and for any language that can call C. A program that was built against one
// release runs with every later one. These rules hold throughout:
//
// Status   Every call returns one, and nothing is thrown. `sunder_last_error` then gives the cause.
// Handles  They are tokens, not addresses. One that is null, destroyed or of another type gets an error. Each is yours
//          to destroy, in any order, and destroying null does nothing. A call that makes one leaves null if it fails.
// Structs  Set `size` to the struct's size before you pass it, whether it is read or filled. In an array, set the
//          first's. Vectors, matrices, views, masses, vertices and ids will never grow, and have no size.
// Options  Null means the defaults. To change one, fill the struct with its `_defaults` call first.
// Lists    A call that ends in `out, capacity, count` fills at most `capacity` items, and sets `count` to how many
//          there are. Pass a capacity of 0 to ask.
// Memory   Nothing that you pass is kept after the call, but for callbacks and their contexts.
// Threads  Any threads may use an asset, modes or a progress at once, and may make the calls that take a const body or
//          scene while none changes it. Every other object is for one thread at a time. Handles share no lock.
#ifndef SUNDER_SUNDER_H
#define SUNDER_SUNDER_H

#include <sunder/c/assembly.h>
#include <sunder/c/asset.h>
#include <sunder/c/bake.h>
#include <sunder/c/base.h>
#include <sunder/c/batch.h>
#include <sunder/c/blood.h>
#include <sunder/c/blow.h>
#include <sunder/c/body.h>
#include <sunder/c/cut.h>
#include <sunder/c/decals.h>
#include <sunder/c/fragment.h>
#include <sunder/c/harm.h>
#include <sunder/c/interior.h>
#include <sunder/c/material.h>
#include <sunder/c/mesh.h>
#include <sunder/c/modes.h>
#include <sunder/c/motion.h>
#include <sunder/c/outcome.h>
#include <sunder/c/ribbons.h>
#include <sunder/c/scene.h>
#include <sunder/c/scene_changes.h>
#include <sunder/c/services.h>
#include <sunder/c/spatter.h>
#include <sunder/c/stress.h>

#endif
