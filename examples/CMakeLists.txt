# Each file is one program, which uses the public API and nothing else.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    sunder_compile_options(${name})
    target_link_libraries(${name} PRIVATE sunder::sunder)
endforeach()

if(TARGET sunder::jolt)
    add_subdirectory(jolt)
endif()
