// The memory that a bake takes, and that its input holds. Both are in megabytes.
#pragma once

#include "script/subjects.hpp"

namespace sunder::bench {

/// The most that the bake held at once from its memory resource, plus the drawn meshes and colliders.
double peak_megabytes(const script::Subject& subject);

/// Every vertex channel and index buffer of the subject.
double source_megabytes(const script::Subject& subject);

}  // namespace sunder::bench
