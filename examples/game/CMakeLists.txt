# A project of its own: copy this folder anywhere.
#
#   cmake -B build -DCMAKE_PREFIX_PATH=WHERE_SUNDER_IS_INSTALLED
#   cmake --build build && build/game
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

if(NOT TARGET sunder::bullet)
    find_package(sunder REQUIRED COMPONENTS bullet)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE sunder::bullet)
