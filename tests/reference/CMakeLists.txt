# Graphs for the stress solver, and Eigen's answers for them. The tests and the benchmarks share it.
find_package(Eigen3 REQUIRED NO_MODULE)

add_library(sunder_reference STATIC baked_graphs.cpp eigen_stress.cpp)
sunder_compile_options(sunder_reference)
target_include_directories(sunder_reference PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sunder_reference PUBLIC sunder::sunder PRIVATE Eigen3::Eigen)
