// The whole public API.
#pragma once

#include <sunder/anchor.hpp>
#include <sunder/asset.hpp>
#include <sunder/audit.hpp>
#include <sunder/bake.hpp>
#include <sunder/blow.hpp>
#include <sunder/body.hpp>
#include <sunder/bond.hpp>
#include <sunder/cell.hpp>
#include <sunder/cut.hpp>
#include <sunder/fragment.hpp>
#include <sunder/island.hpp>
#include <sunder/launch.hpp>
#include <sunder/material.hpp>
#include <sunder/mesh.hpp>
#include <sunder/options.hpp>
#include <sunder/outcome.hpp>
#include <sunder/part.hpp>
#include <sunder/plug.hpp>
#include <sunder/report.hpp>
#include <sunder/result.hpp>
#include <sunder/services.hpp>
#include <sunder/thread_pool.hpp>
#include <sunder/vector.hpp>
#include <sunder/version.hpp>
#include <sunder/view.hpp>
