# One test program for each folder of src: tests/ide/graph becomes ide_graph_tests.

include(GoogleTest)
add_custom_target(tests)

# The code under test is optimized. Optimizing the tests too would take longer than running them.
add_compile_options(-O0)
precompiled_header(test_headers HEADERS <gmock/gmock.h> <gtest/gtest.h> LIBRARIES GTest::gmock)

function(test_folder folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "QT" "" "USES")
    string(REPLACE "/" "_" library "${folder}")
    set(name ${library}_tests)
    sources_in(sources "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
    if(NOT sources)
        return()
    endif()
    add_executable(${name} EXCLUDE_FROM_ALL ${sources})
    add_dependencies(tests ${name})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    target_include_directories(${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${name} PRIVATE sandtable::${library} ${arg_USES} GTest::gmock)
    if(arg_QT)
        target_link_libraries(${name} PRIVATE qt_test_main)
        reuse_precompiled_header(${name} qt_test_headers)
        # Windows on one display would take the focus from each other.
        set(lock RESOURCE_LOCK display)
    else()
        target_link_libraries(${name} PRIVATE GTest::gtest_main)
        reuse_precompiled_header(${name} test_headers)
    endif()
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES TIMEOUT 600 ${lock})
endfunction()

add_test(NAME CheckLayers COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/tools/check_layers_test.py")
foreach(script program slurm)
    add_test(NAME Study.${script} COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/batch/${script}_test.py")
    set_tests_properties(Study.${script} PROPERTIES TIMEOUT 600
                         ENVIRONMENT "SANDTABLE_PROGRAM=$<TARGET_FILE:sandtable>")
endforeach()

add_test(NAME OutsideAgents COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/remote/protocol_test.py")
set_tests_properties(OutsideAgents PROPERTIES TIMEOUT 600
                     ENVIRONMENT "SANDTABLE_PROGRAM=$<TARGET_FILE:sandtable>")

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     interop/*_test.py release/*_test.py)
if(NOT SANDTABLE_GEO)
    list(REMOVE_ITEM scripts interop/terrain_test.py)
endif()
foreach(script ${scripts})
    add_test(NAME ${script} COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" -v)
    set_tests_properties(${script} PROPERTIES TIMEOUT 600 ENVIRONMENT
        "SANDTABLE_PROGRAM=$<TARGET_FILE:sandtable>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
endforeach()

test_folder(core)
test_folder(expr)
test_folder(model)
test_folder(terrain)
test_folder(world)
test_folder(tasks USES study)
test_folder(compile USES study)
test_folder(minds USES study)
test_folder(transfer USES study)
test_folder(sim USES study)
test_folder(study)
test_folder(record USES study)
test_folder(debug)
test_folder(share)
test_folder(batch)
test_folder(train)
test_folder(cli)

# Every reader of ours. The tests replay what the fuzzer found, and tools/fuzz looks for more.
file(GLOB subjects CONFIGURE_DEPENDS fuzz/*.cpp)
list(FILTER subjects EXCLUDE REGEX "/main\\.cpp$")
if(NOT SANDTABLE_GEO)
    list(FILTER subjects EXCLUDE REGEX "/map_skims\\.cpp$")
endif()
add_executable(fuzz_tests EXCLUDE_FROM_ALL ${subjects})
add_dependencies(tests fuzz_tests)
target_link_libraries(fuzz_tests PRIVATE GTest::gtest_main)
gtest_discover_tests(fuzz_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

list(FILTER subjects EXCLUDE REGEX "_test\\.cpp$")
add_executable(fuzzer EXCLUDE_FROM_ALL ${subjects} fuzz/main.cpp)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
foreach(program fuzz_tests fuzzer)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    target_include_directories(${program} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${program} PRIVATE sandtable::cli)
    if(SANDTABLE_GEO)
        target_link_libraries(${program} PRIVATE sandtable::geo)
        target_compile_definitions(${program} PRIVATE SANDTABLE_GEO)
    endif()
endforeach()

add_dependencies(cli_tests skirmish)
set_target_properties(skirmish PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

if(SANDTABLE_IDE)
    precompiled_header(qt_test_headers HEADERS ${QT_HEADERS} <gmock/gmock.h> <gtest/gtest.h>
                       LIBRARIES Qt6::Test Qt6::Widgets GTest::gmock)
    add_library(qt_test_main STATIC EXCLUDE_FROM_ALL ide/main.cpp)
    target_link_libraries(qt_test_main PUBLIC Qt6::Test Qt6::Widgets GTest::gmock ide_look)

    test_folder(ide/look QT)
    test_folder(ide/state QT)
    test_folder(ide/graph QT)
    test_folder(ide/viewport QT)
    test_folder(ide/panels QT)
    test_folder(ide/debugger QT)
    test_folder(ide/scripts QT)
    test_folder(ide/shell QT)
    add_dependencies(ide_shell_tests sandtable-ide) # One test kills the real program.
endif()
