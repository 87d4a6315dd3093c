# Included by the sanitizers' build. Optimising instrumented code takes three times as long as compiling it, which pays
# only for code that the tests spend their time in.

function(optimise_less)
    foreach(target sunder_io sunder_script sunder_core_tests sunder_c_tests sunder_fuzz)
        target_compile_options(${target} PRIVATE -O0)
    endforeach()

    # Of each inline function the linker keeps the first copy, so the optimised libraries go first. Otherwise the core
    # would call the slow copies, and take twice as long.
    set(first "--whole-archive,$<TARGET_FILE:sunder>,$<TARGET_FILE:sunder_checks>")
    foreach(target sunder_adapter_tests sunder_c_tests sunder_fuzz)
        target_link_options(${target} PRIVATE "LINKER:${first},--no-whole-archive")
    endforeach()
    target_link_options(sunder_core_tests PRIVATE "LINKER:${first},$<TARGET_FILE:sunder_reference>,--no-whole-archive")
endfunction()

cmake_language(DEFER CALL optimise_less)
