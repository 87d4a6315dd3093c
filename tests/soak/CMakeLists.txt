find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sunder_soak ${sources})
set_target_properties(sunder_soak PROPERTIES OUTPUT_NAME sunder-soak)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
sunder_compile_options(sunder_soak)
sunder_optimise_lightly(sunder_soak)
target_link_libraries(sunder_soak PRIVATE sunder_checks sunder::io CLI11::CLI11 fmt::fmt)

add_test(NAME Soak.FindsNoFault COMMAND sunder_soak --rounds 300)
add_test(NAME Soak.FindsNoFaultWithHarm COMMAND sunder_soak --harm --rounds 100)
add_test(NAME Soak.FindsNoFaultInScenes COMMAND sunder_soak --scenes --first 100 --rounds 8)

# Rounds that reach rare paths of the colliders.
add_test(NAME Soak.EightPointsHoldAThinArc COMMAND sunder_soak --first 32164 --rounds 1)
add_test(NAME Soak.AShardsHullHasNoFlap COMMAND sunder_soak --first 33743 --rounds 1)
add_test(NAME Soak.ANeedleKeepsItsVolume COMMAND sunder_soak --first 40148 --rounds 1)
add_test(NAME Soak.AThickSheetsHullHoldsItsSharpCorner COMMAND sunder_soak --first 59390 --rounds 1)
add_test(NAME Soak.AThinPlateKeepsItsVolume COMMAND sunder_soak --first 85692 --rounds 1)

# Rounds that reach rare paths of harm.
add_test(NAME Soak.AnIslandThatIsOneChunkLosesItsAnchor COMMAND sunder_soak --harm --first 590 --rounds 1)
add_test(NAME Soak.ACrackAlongASeamLeavesNoneAcrossIt COMMAND sunder_soak --harm --first 17224 --rounds 1)
add_test(NAME Soak.ShellsThatOnlyTouchedTakeNoEnergyToPart COMMAND sunder_soak --harm --first 21546 --rounds 1)

# A round that reaches a rare path of assemblies.
add_test(NAME Soak.AFragmentLeftAloneIsDrawnAgain COMMAND sunder_soak --assemblies --first 2598 --rounds 1 --cuts 12)
