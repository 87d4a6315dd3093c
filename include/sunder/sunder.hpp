// The whole public API.
//
// A program that compiles with one release does so with every later one. Structs may gain last fields and enumerations
// may gain values. Nothing named `detail` is part of the API.
#pragma once

#include <sunder/anchor.hpp>
#include <sunder/assembly.hpp>
#include <sunder/asset.hpp>
#include <sunder/audit.hpp>
#include <sunder/bake.hpp>
#include <sunder/batch.hpp>
#include <sunder/bleeding.hpp>
#include <sunder/blood.hpp>
#include <sunder/blood_options.hpp>
#include <sunder/blow.hpp>
#include <sunder/body.hpp>
#include <sunder/bond.hpp>
#include <sunder/cell.hpp>
#include <sunder/cut.hpp>
#include <sunder/decals.hpp>
#include <sunder/feel.hpp>
#include <sunder/fragment.hpp>
#include <sunder/harm.hpp>
#include <sunder/interior.hpp>
#include <sunder/island.hpp>
#include <sunder/launch.hpp>
#include <sunder/material.hpp>
#include <sunder/mesh.hpp>
#include <sunder/modes.hpp>
#include <sunder/options.hpp>
#include <sunder/outcome.hpp>
#include <sunder/part.hpp>
#include <sunder/plug.hpp>
#include <sunder/pools.hpp>
#include <sunder/pose.hpp>
#include <sunder/report.hpp>
#include <sunder/result.hpp>
#include <sunder/ribbons.hpp>
#include <sunder/rigid.hpp>
#include <sunder/scene.hpp>
#include <sunder/scene_changes.hpp>
#include <sunder/services.hpp>
#include <sunder/spatter.hpp>
#include <sunder/stress.hpp>
#include <sunder/thread_pool.hpp>
#include <sunder/vector.hpp>
#include <sunder/version.hpp>
#include <sunder/view.hpp>
#include <sunder/wound.hpp>
