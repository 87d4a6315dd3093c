include(GNUInstallDirs)

# A library that users link as sunder::ALIAS. Its public headers are in the folder HEADERS, by default the calling
# folder's `include`. It is installed with the component of find_package that COMPONENT names, by default its own.
# TYPE overrides BUILD_SHARED_LIBS.
function(sunder_add_library target)
    cmake_parse_arguments(PARSE_ARGV 1 library "" "ALIAS;COMPONENT;HEADERS;TYPE" "SOURCES")
    if(NOT library_HEADERS)
        set(library_HEADERS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    endif()
    if(NOT library_COMPONENT)
        set(library_COMPONENT ${library_ALIAS})
    endif()

    add_library(${target} ${library_TYPE} ${library_SOURCES})
    add_library(sunder::${library_ALIAS} ALIAS ${target})
    sunder_compile_options(${target})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${library_HEADERS}>)

    # C++ promises source compatibility alone, so each minor release is another shared library.
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${library_ALIAS}
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        WINDOWS_EXPORT_ALL_SYMBOLS ON
        DEFINE_SYMBOL "")

    # An engine's plug-in is a shared library, so a static one must be fit to go into that, at no cost in speed.
    if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE AND NOT EMSCRIPTEN)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        target_compile_options(${target} PRIVATE -fno-semantic-interposition -fvisibility-inlines-hidden)
    endif()

    if(SUNDER_INSTALL)
        sunder_find_libraries_at(${target} .)
        install(TARGETS ${target} EXPORT sunder-${library_COMPONENT} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        install(DIRECTORY ${library_HEADERS}/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    endif()
endfunction()

function(sunder_install_program target)
    if(SUNDER_INSTALL)
        file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
        sunder_find_libraries_at(${target} ${to_libraries})
        install(TARGETS ${target})
    endif()
endfunction()

# Lets an installed file find our shared libraries by a relative path, so that the install can be moved.
function(sunder_find_libraries_at target path)
    if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH "$<IF:$<BOOL:${APPLE}>,@loader_path,$ORIGIN>/${path}")
    endif()
endfunction()
