#pragma once

#include "checks/checks.hpp"

#include <sunder/io/model.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>
#include <fstream>

namespace sunder::test {

/// Models by other authors, which are not part of the repository.
class SharedModels : public ::testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(folder / "index.tsv")) GTEST_SKIP() << "there are no models in " << folder;
    }

    std::vector<std::string> files() const {
        std::ifstream index(folder / "index.tsv");
        std::string line;
        std::getline(index, line);
        std::vector<std::string> names;
        while (std::getline(index, line)) {
            names.push_back(line.substr(0, line.find('\t')));
        }
        EXPECT_GE(names.size(), 34U);
        return names;
    }

    Asset bake_model(const std::string& file, float scale = 1) const {
        const io::Model model = must(io::read_model(folder / file, {.scale = scale}));
        return must(bake(model.parts));
    }

    /// Scaled to this diagonal.
    Asset bake_to_size(const std::string& file, float diagonal) const {
        const Asset asset = bake_model(file);
        const Vec3 low = asset.report().bounds_min;
        const Vec3 high = asset.report().bounds_max;
        const Vec3 size{high.x - low.x, high.y - low.y, high.z - low.z};
        return bake_model(file, diagonal / std::sqrt(size.x * size.x + size.y * size.y + size.z * size.z));
    }

    const std::filesystem::path folder = std::filesystem::path(SUNDER_SOURCE_DIR) / ".." / "shared" / "models";
};

}  // namespace sunder::test
