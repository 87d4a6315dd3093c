#include "support.hpp"

#include <cmath>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace sunder::io::testing {
namespace {

Point transformed(const Matrix& m, Vec3 p) {
    Point point{};
    for (std::size_t k = 0; k < 3; ++k) {
        point[k] = double{m[k]} * p.x + double{m[4 + k]} * p.y + double{m[8 + k]} * p.z + m[12 + k];
    }
    return point;
}

Point difference(const Point& a, const Point& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

bool is_near(const Triangle& a, const Triangle& b, double tolerance) {
    for (std::size_t start = 0; start < 3; ++start) {
        bool matches = true;
        for (std::size_t i = 0; i < 3; ++i) {
            const Point gap = difference(a[(start + i) % 3], b[i]);
            matches = matches && std::hypot(gap[0], gap[1], gap[2]) <= tolerance;
        }
        if (matches) return true;
    }
    return false;
}

}  // namespace

std::vector<Triangle> triangles_of(const Model& model) {
    std::vector<Triangle> triangles;
    for (const Part& part : model.parts) {
        const auto corner = [&](std::size_t i) { return transformed(part.transform, part.positions[part.indices[i]]); };
        for (std::size_t i = 0; i < part.indices.size(); i += 3) {
            triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
        }
    }
    return triangles;
}

double area_of(const Model& model) {
    double area = 0;
    for (const Triangle& triangle : triangles_of(model)) {
        const Point u = difference(triangle[1], triangle[0]);
        const Point v = difference(triangle[2], triangle[0]);
        area += std::hypot(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]) / 2;
    }
    return area;
}

void expect_triangles(const Model& model, const std::vector<Triangle>& expected, double tolerance) {
    const std::vector<Triangle> actual = triangles_of(model);
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i) {
        ASSERT_TRUE(is_near(actual[i], expected[i], tolerance))
            << "triangle " << i << " is " << ::testing::PrintToString(actual[i]) << ", not "
            << ::testing::PrintToString(expected[i]);
    }
}

std::string contents_of(const std::filesystem::path& path) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return contents.str();
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

std::string in_utf16(std::string_view ascii) {
    std::string wide;
    for (const char letter : ascii) {
        wide += {letter, '\0'};
    }
    return wide;
}

InFolder::InFolder() {
    std::random_device random;
    do {
        folder_ = std::filesystem::temp_directory_path() / ("sunder-io-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(folder_));
}

InFolder::~InFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path InFolder::write(const std::string& name, std::string_view content) const {
    std::filesystem::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
}

Model InFolder::read(const std::string& name, std::string_view content, const ReadOptions& options) const {
    Result<Model> model = read_model(write(name, content), options);
    if (!model) throw std::runtime_error(model.error().message);
    return *std::move(model);
}

void InFolder::expect_refused(const std::string& name, std::string_view content, std::string_view cause,
                              ErrorCode code) const {
    const Result<Model> model = read_model(write(name, content));
    ASSERT_FALSE(model) << "expected: " << cause;
    const std::string& message = model.error().message;
    EXPECT_TRUE(message.starts_with(path(name).string() + ": ")) << message;
    EXPECT_NE(message.find(cause), std::string::npos) << message << "\nexpected: " << cause;
    EXPECT_EQ(message.find('\n'), std::string::npos) << message;
    EXPECT_EQ(model.error().code, code) << message;
}

}  // namespace sunder::io::testing
