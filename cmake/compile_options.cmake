function(sunder_warnings target)
    # Functions that pass wide lanes are always inlined, so they have no ABI to warn of.
    target_compile_options(${target} PRIVATE "$<IF:$<BOOL:${MSVC}>,/W4,-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-psabi>")
    if(SUNDER_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
    endif()
endfunction()

# The options that every C++ target of ours is compiled with: C++20, warnings, and arithmetic that is never contracted,
# since a fused multiply-add would change bits from one CPU to the next.
function(sunder_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    sunder_warnings(${target})
    if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        target_compile_options(${target} PRIVATE /fp:precise /clang:-ffp-contract=off)
    elseif(MSVC)
        target_compile_options(${target} PRIVATE /fp:precise)
    else()
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math)
    endif()
    # GCC 12.2 changes results when it vectorises: straight-line code loses a rounding to float and back, and what looks
    # like a product of complex numbers is fused in spite of -ffp-contract=off. Later versions are not known to be safe.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
            target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize -mno-fma -mno-fma4 -mno-avx512f)
        else()
            target_compile_options(${target} PRIVATE -fno-tree-vectorize)
        endif()
    endif()
    # Most of a file's compile time goes to its headers, so several are compiled as one.
    if(NOT DEFINED CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
    endif()
endfunction()
