find_package(Bullet REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

sunder_add_tests(sunder_core_tests sunder::sunder sunder_script rapidcheck Eigen3::Eigen ${BULLET_LIBRARIES})
target_include_directories(sunder_core_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(sunder_core_tests SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
