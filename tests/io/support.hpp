// What the tests of sunder::io share: a scratch folder, and measures of a model.
#pragma once

#include <sunder/io/model.hpp>

#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::io::testing {

using Point = std::array<double, 3>;
using Triangle = std::array<Point, 3>;

/// In model space, in the order of the parts.
std::vector<Triangle> triangles_of(const Model& model);

double area_of(const Model& model);

/// Fails unless both have the same triangles in the same order, whichever corner each starts from.
void expect_triangles(const Model& model, const std::vector<Triangle>& expected, double tolerance = 1e-6);

std::string contents_of(const std::filesystem::path& path);

/// The text with the first `from` replaced. Throws if there is none.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Little-endian, with no byte-order mark.
std::string in_utf16(std::string_view ascii);

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Gives each test an empty folder of its own.
class InFolder : public ::testing::Test {
protected:
    InFolder();
    ~InFolder() override;

    std::filesystem::path path(const std::string& name) const { return folder_ / name; }

    /// Makes the folders on the way.
    std::filesystem::path write(const std::string& name, std::string_view content) const;

    /// Writes the file and reads it. Throws the error's message if it is refused.
    Model read(const std::string& name, std::string_view content, const ReadOptions& options = {}) const;

    /// Fails unless reading gives one line that starts with the file's path and holds `cause`.
    void expect_refused(const std::string& name, std::string_view content, std::string_view cause,
                        ErrorCode code = ErrorCode::invalid_input) const;

private:
    std::filesystem::path folder_;
};

}  // namespace sunder::io::testing
