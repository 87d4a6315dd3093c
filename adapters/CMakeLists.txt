add_subdirectory(rigid)
add_subdirectory(bullet)
