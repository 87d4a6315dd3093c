file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

# This file catches what a game's memory resource throws, so it has exceptions if the game does.
list(FILTER sources EXCLUDE REGEX "/guarded_memory[.]cpp$")
add_library(sunder_guard OBJECT base/guarded_memory.cpp)
sunder_compile_options(sunder_guard)
target_include_directories(sunder_guard PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

sunder_add_library(sunder ALIAS sunder COMPONENT core HEADERS ${PROJECT_SOURCE_DIR}/include
    SOURCES ${sources} $<TARGET_OBJECTS:sunder_guard>)
get_property(is_relocatable TARGET sunder PROPERTY POSITION_INDEPENDENT_CODE)
set_property(TARGET sunder_guard PROPERTY POSITION_INDEPENDENT_CODE ${is_relocatable})
target_include_directories(sunder PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

find_package(Threads REQUIRED)
target_link_libraries(sunder PRIVATE Threads::Threads)

if(MSVC)
    target_compile_options(sunder PRIVATE /GR- /EHs-c-)
    target_compile_definitions(sunder PRIVATE _HAS_EXCEPTIONS=0)
else()
    target_compile_options(sunder PRIVATE -fno-exceptions -fno-rtti -fno-math-errno)
endif()

# Skylake and its kin do not cache the decoding of a jump that crosses 32 bytes, which costs the cutter a few percent.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    include(CheckCXXCompilerFlag)
    check_cxx_compiler_flag(-Wa,-mbranches-within-32B-boundaries SUNDER_CAN_ALIGN_JUMPS)
    if(SUNDER_CAN_ALIGN_JUMPS)
        target_compile_options(sunder PRIVATE -Wa,-mbranches-within-32B-boundaries)
    endif()
endif()

if(SUNDER_SCALAR)
    target_compile_definitions(sunder PRIVATE SUNDER_SCALAR)
endif()

# The scalar twins are the baseline of the kernel benchmarks, so the compiler must leave them scalar.
if(NOT MSVC)
    set_source_files_properties(math/kernels_scalar.cpp blood/landing_scalar.cpp PROPERTIES
        COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
endif()
