# The C API as one WebAssembly module with no JavaScript of Emscripten's. `npm run build` puts it in the package.
add_executable(sunder_wasm wasm/host.cpp)
sunder_compile_options(sunder_wasm)
target_link_libraries(sunder_wasm PRIVATE sunder::c)
set_target_properties(sunder_wasm PROPERTIES OUTPUT_NAME sunder SUFFIX .wasm)

# It exports every call that the C API's headers declare.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bindings/c/include/sunder/c/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(exports "_malloc\n_free\n")
foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "\nSUNDER_API [^(]+" calls "${text}")
    foreach(call IN LISTS calls)
        string(REGEX MATCH "[a-z0-9_]+$" name "${call}")
        string(APPEND exports "_${name}\n")
    endforeach()
endforeach()
file(CONFIGURE OUTPUT exports.txt CONTENT "${exports}")
set_property(TARGET sunder_wasm APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/exports.txt)

target_link_options(sunder_wasm PRIVATE
    --no-entry
    -sSTANDALONE_WASM
    -sWASM_BIGINT
    -sALLOW_MEMORY_GROWTH
    -sMAXIMUM_MEMORY=2GB
    -sSTACK_SIZE=1MB
    -sEXPORTED_FUNCTIONS=@${CMAKE_CURRENT_BINARY_DIR}/exports.txt)
