# Checks that the file SOURCE is as short as the README says, and that the program GAME does what it sets out to.
file(READ ${SOURCE} text)
string(REGEX REPLACE "[^\n]" "" line_ends "${text}")
string(LENGTH "${line_ends}" lines)
if(NOT lines LESS 80)
    message(SEND_ERROR "${SOURCE} has ${lines} lines, and should have under 80.")
endif()

execute_process(COMMAND ${GAME} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)

# Each line tells of the first such event, so nothing is hit or broken before its time.
foreach(expected
        "0[.]50 s: the vase is hit"
        "0[.]50 s: the wall is hit"
        "1[.]1. s: the window breaks"
        "2[.]0. s: the wall breaks"
        "2[.].. s: the vase breaks"
        "3[.].. s: the walker breaks"
        "The rock is [1-9][0-9]+ m past the window"
        "[1-9][0-9]+ pieces of rubble and [1-9][0-9]+ stains")
    if(NOT output MATCHES "${expected}")
        message(SEND_ERROR "Nothing matches \"${expected}\" in:\n${output}")
    endif()
endforeach()
