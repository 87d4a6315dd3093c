find_package(Eigen3 REQUIRED NO_MODULE)

sunder_add_tests(sunder_core_tests sunder::sunder sunder_script rapidcheck Eigen3::Eigen)
target_include_directories(sunder_core_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
