# A project of its own: copy this folder anywhere.
#
#   cmake -B build -DCMAKE_PREFIX_PATH=WHERE_SUNDER_IS_INSTALLED     or     cmake -B build -DSUNDER_GIT_URL=URL
#   cmake --build build && build/quickstart
cmake_minimum_required(VERSION 3.21)
project(quickstart LANGUAGES CXX)

set(SUNDER_GIT_URL "$ENV{SUNDER_GIT_URL}" CACHE STRING "Where to fetch Sunder from; if empty, it must be installed")
set(SUNDER_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

if(SUNDER_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(sunder GIT_REPOSITORY ${SUNDER_GIT_URL} GIT_TAG ${SUNDER_GIT_TAG})
    FetchContent_MakeAvailable(sunder)
else()
    find_package(sunder REQUIRED)
endif()

add_executable(quickstart quickstart.cpp)
target_link_libraries(quickstart PRIVATE sunder::sunder)
