find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# One executable from the sources of the calling folder, linked with the given libraries.
function(sunder_add_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name} ${sources})
    sunder_compile_options(${name})
    # Optimising the tests themselves any further takes longer than it saves.
    target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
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
if(SUNDER_BUILD_APPS)
    add_subdirectory(cli)
endif()
if(SUNDER_BUILD_VIEW)
    add_subdirectory(view)
endif()
