find_package(nlohmann_json REQUIRED)
find_package(meshoptimizer REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sunder_fuzz ${sources})
set_target_properties(sunder_fuzz PROPERTIES OUTPUT_NAME sunder-fuzz)
sunder_compile_options(sunder_fuzz)
target_compile_definitions(sunder_fuzz PRIVATE SUNDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(sunder_fuzz
    PRIVATE sunder_checks sunder_script sunder::io nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer)
target_link_options(sunder_fuzz PRIVATE -fsanitize=fuzzer)

# Only the product guides the search. Tracing comparisons as well would slow the geometry several times over.
foreach(target sunder sunder_rig sunder_io sunder_script)
    target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()
