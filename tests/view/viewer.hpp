// Running the real viewer, and reading the pictures that it makes.
#pragma once

#include "tools/shell.hpp"
#include "view/demos/demo.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <stb_image.h>

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace sunder::app::view::test {

using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

/// With no display. Each setting is NAME=VALUE, for its environment.
inline tools::Finished run_viewer(const tools::ScratchFolder& folder, const Words& arguments,
                                  const Words& settings = {}) {
    Words words{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"};
    words.insert(words.end(), settings.begin(), settings.end());
    words.emplace_back(SUNDER_VIEW_BINARY);
    words.insert(words.end(), arguments.begin(), arguments.end());
    return tools::run_program(words, folder.path());
}

inline Words demo_names() {
    Words names;
    for (const Demo& demo : demos()) {
        names.emplace_back(demo.name);
    }
    return names;
}

/// Sorted.
inline Words files_in(const std::filesystem::path& folder) {
    Words names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        names.push_back(entry.path().filename().string());
    }
    std::sort(names.begin(), names.end());
    return names;
}

struct Frame {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;  ///< Four bytes each.

    std::size_t color_count() const {
        std::set<std::array<std::uint8_t, 3>> colors;
        for (std::size_t at = 0; at < pixels.size(); at += 4) {
            colors.insert({pixels[at], pixels[at + 1], pixels[at + 2]});
        }
        return colors.size();
    }
};

inline Frame read_frame(const std::filesystem::path& path) {
    Frame frame;
    stbi_uc* pixels = stbi_load(path.c_str(), &frame.width, &frame.height, nullptr, 4);
    if (pixels != nullptr) frame.pixels.assign(pixels, pixels + std::ptrdiff_t{4} * frame.width * frame.height);
    stbi_image_free(pixels);
    return frame;
}

/// How many pixels differ by more than `margin` in some channel.
inline std::size_t pixels_changed(const Frame& before, const Frame& after, int margin = 12) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < before.pixels.size(); at += 4) {
        const auto differs = [&](std::size_t i) { return std::abs(before.pixels[i] - after.pixels.at(i)) > margin; };
        if (differs(at) || differs(at + 1) || differs(at + 2)) ++count;
    }
    return count;
}

}  // namespace sunder::app::view::test
