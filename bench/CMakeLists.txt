if(NOT SUNDER_BUILD_APPS)
    message(FATAL_ERROR "The benchmarks run the sunder command. Turn SUNDER_BUILD_APPS on.")
endif()

if(NOT TARGET sunder::bullet)
    message(FATAL_ERROR "The benchmarks time whole shots in Bullet. Turn SUNDER_BUILD_BULLET on.")
endif()

find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(VORO_INCLUDE_DIR voro++/voro++.hh REQUIRED)
find_library(VORO_LIBRARY voro++ REQUIRED)

if(NOT TARGET sunder_reference)
    add_subdirectory(../tests/reference reference)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sunder_bench ${sources})
set_target_properties(sunder_bench PROPERTIES OUTPUT_NAME sunder-bench)
add_dependencies(sunder_bench sunder_cli)
sunder_compile_options(sunder_bench)
target_include_directories(sunder_bench PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_include_directories(sunder_bench SYSTEM PRIVATE ${VORO_INCLUDE_DIR})
target_compile_definitions(sunder_bench
    PRIVATE SUNDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SUNDER_BINARY="$<TARGET_FILE:sunder_cli>")
target_link_libraries(sunder_bench
    PRIVATE sunder_reference sunder_script sunder::io sunder::bullet benchmark::benchmark CLI11::CLI11
            fmt::fmt nlohmann_json::nlohmann_json
            ${VORO_LIBRARY})
if(TARGET sunder::jolt)
    file(GLOB town_sources CONFIGURE_DEPENDS town/*.cpp)
    target_sources(sunder_bench PRIVATE ${town_sources})
    target_link_libraries(sunder_bench PRIVATE sunder::jolt)
    target_compile_definitions(sunder_bench PRIVATE SUNDER_BENCH_JOLT)
endif()
