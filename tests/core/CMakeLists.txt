find_package(Eigen3 REQUIRED NO_MODULE)

sunder_add_tests(sunder_core_tests sunder_checks sunder_reference sunder_script rapidcheck Eigen3::Eigen)
target_sources(sunder_core_tests PRIVATE ../counted_heap.cpp)
