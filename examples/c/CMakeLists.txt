enable_language(C)

add_executable(shoot_crate shoot_crate.c)
set_target_properties(shoot_crate PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
sunder_warnings(shoot_crate)
target_link_libraries(shoot_crate PRIVATE sunder::c)
