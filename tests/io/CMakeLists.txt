# The tests make their own compressed meshes and images, so they link the encoders.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

sunder_add_tests(sunder_io_tests sunder::io draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
                 sunder_test_stb sunder_reference)
target_include_directories(sunder_io_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
