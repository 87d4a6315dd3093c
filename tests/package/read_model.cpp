#include <sunder/io/model.hpp>
#include <sunder/sunder.hpp>

#include <cstdlib>
#include <iostream>

namespace {

int report(const sunder::Error& error) {
    std::cerr << error.message << '\n';
    return EXIT_FAILURE;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return report({.message = "Usage: read_model MODEL"});
    const auto model = sunder::io::read_model(argv[1]);
    if (!model) return report(model.error());
    const auto asset = sunder::bake(model->parts, {.pieces = 4});
    if (!asset) return report(asset.error());
    std::cout << "Read and baked " << model->parts.size() << " parts.\n";
    return EXIT_SUCCESS;
}
