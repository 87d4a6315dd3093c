find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(sunder_common STATIC ${sources})
sunder_compile_options(sunder_common)
target_link_libraries(sunder_common
    PUBLIC sunder_script sunder::io CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
