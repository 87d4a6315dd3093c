add_executable(jolt_wall wall.cpp)
sunder_compile_options(jolt_wall)
target_link_libraries(jolt_wall PRIVATE sunder::jolt)
