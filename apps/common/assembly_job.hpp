// Baking a script's assembly: each of its models once, and then the whole.
#pragma once

#include "common/job.hpp"
#include "script/assembly_plan.hpp"

#include <string>

namespace sunder::app {

/// An error's message starts with `name`, and then the entry that it is about.
Result<Baked> bake_assembly(const std::string& name, const script::AssemblyPlan& plan, const Services& services);

}  // namespace sunder::app
