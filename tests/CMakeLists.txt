# Optimising the tests themselves any further takes longer than it saves.
function(sunder_optimise_lightly target)
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
endfunction()

# Shapes made in code, and audits of assets and bodies.
add_library(sunder_checks STATIC core/body_checks.cpp core/checks.cpp core/shapes.cpp)
sunder_compile_options(sunder_checks)
sunder_optimise_lightly(sunder_checks)
target_include_directories(sunder_checks PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sunder_checks PUBLIC sunder_subjects)

add_subdirectory(platforms)
if(NOT SUNDER_BUILD_TESTS)
    return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# One executable from the sources of the calling folder, linked with the given libraries.
function(sunder_add_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/core/(body_checks|checks|shapes)[.]cpp$")
    add_executable(${name} ${sources})
    sunder_compile_options(${name})
    sunder_optimise_lightly(${name})
    target_link_libraries(${name} PRIVATE GTest::gtest_main GTest::gmock ${ARGN})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(${name} PRIVATE SUNDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Under ctest the property tests are seeded. Run alone, the executable takes a new seed each time.
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

add_subdirectory(core)
add_subdirectory(races)
if(SUNDER_BUILD_IO)
    add_subdirectory(io)
endif()
if(SUNDER_BUILD_BULLET)
    add_subdirectory(adapters)
endif()
if(TARGET sunder::jolt)
    add_subdirectory(jolt)
endif()
if(SUNDER_BUILD_APPS)
    add_subdirectory(cli)
endif()
if(SUNDER_BUILD_VIEW)
    add_subdirectory(view)
endif()
