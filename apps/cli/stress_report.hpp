// What `sunder stress` tells, in words and in JSON.
#pragma once

#include "common/job.hpp"

#include <sunder/body.hpp>
#include <sunder/stress.hpp>

#include <string>
#include <vector>

namespace sunder::app::cli {

struct Stressed {
    Baked baked;
    Body body;
    std::vector<BondStress> bonds{};  ///< Those to the ground too.
    double ms = 0;                    ///< Spent on the solve.
    std::string output{};             ///< Empty if no file was written.
};

/// The fraction of the strength that its material gives it, before any rest margin.
inline float authored_use(const BondStress& bond) {
    return bond.use * bond.strengthening;
}

void print_stressed(const Stressed& stressed, bool json);

}  // namespace sunder::app::cli
