# It needs no other library, so that it builds for any platform.
add_executable(same_bits main.cpp workloads.cpp)
sunder_compile_options(same_bits)
sunder_optimise_lightly(same_bits)
target_link_libraries(same_bits PRIVATE sunder_checks)

# It only has to compile, and by itself.
target_sources(same_bits PRIVATE host_macros.cpp)
set_source_files_properties(host_macros.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
foreach(folder io adapters/bullet bindings/c)
    target_include_directories(same_bits PRIVATE ${PROJECT_SOURCE_DIR}/${folder}/include)
endforeach()

if(EMSCRIPTEN)
    target_link_options(same_bits PRIVATE -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME)
    # Optimising the linked module takes over a minute. The npm package's tests check the digests of one that is.
    target_link_options(same_bits PRIVATE -O1)
endif()

add_test(NAME Platform.GivesTheSameBits COMMAND same_bits ${CMAKE_CURRENT_SOURCE_DIR}/digests.txt)
