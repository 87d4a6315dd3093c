# A game's project, which builds the file SOURCE on an installed sunder::jolt.
cmake_minimum_required(VERSION 3.21)
project(with_jolt LANGUAGES CXX)

find_package(sunder REQUIRED COMPONENTS jolt)

add_executable(program ${SOURCE})
target_link_libraries(program PRIVATE sunder::jolt)
