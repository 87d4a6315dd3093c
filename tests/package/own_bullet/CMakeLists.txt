# A game that brings its own Bullet, as a target of any name. Sunder must use that one, and look for no other.
cmake_minimum_required(VERSION 3.21)
project(own_bullet LANGUAGES CXX)

find_package(PkgConfig REQUIRED)
pkg_check_modules(games_bullet REQUIRED IMPORTED_TARGET GLOBAL bullet)
set(CMAKE_DISABLE_FIND_PACKAGE_Bullet ON)
set(SUNDER_BULLET_TARGET PkgConfig::games_bullet)

add_subdirectory(../../../examples/game game)
