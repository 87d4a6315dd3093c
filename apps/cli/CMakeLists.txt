find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sunder_cli ${sources})
set_target_properties(sunder_cli PROPERTIES OUTPUT_NAME sunder)
sunder_compile_options(sunder_cli)
target_link_libraries(sunder_cli
    PRIVATE sunder_script sunder::io CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
