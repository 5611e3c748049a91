# A folder may use only those above it.

precompiled_header(standard_headers)

source_folder(core LIBRARIES fmt::fmt glm::glm nlohmann_json::nlohmann_json PkgConfig::xxHash
                             Threads::Threads)
source_folder(expr USES core)
source_folder(model USES core)
source_folder(terrain USES core LIBRARIES Recast::Recast PkgConfig::GeographicLib)
source_folder(world USES expr terrain)
source_folder(tasks USES world LIBRARIES PkgConfig::Lua ${CMAKE_DL_LIBS})
source_folder(compile USES model tasks)
source_folder(minds USES compile)
source_folder(transfer USES compile LIBRARIES pugixml::pugixml)
source_folder(sim USES minds transfer)
source_folder(study USES sim)
source_folder(record USES sim LIBRARIES SQLite::SQLite3 PkgConfig::zstd)
source_folder(debug USES study)
source_folder(share USES debug record)
source_folder(batch USES study record LIBRARIES Boost::headers)
source_folder(train USES study)
source_folder(remote USES sim LIBRARIES Boost::headers)
source_folder(interop USES debug record LIBRARIES Boost::headers PkgConfig::pcap)
source_folder(cli USES share batch train remote interop LIBRARIES CLI11::CLI11)

target_compile_definitions(record PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
target_compile_definitions(batch PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
target_compile_definitions(cli PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
add_executable(sandtable cli/main.cpp)
target_link_libraries(sandtable PRIVATE cli)
reuse_precompiled_header(sandtable standard_headers)
install_in_both(TARGETS sandtable)

if(SANDTABLE_GEO)
    source_folder(geo USES interop LIBRARIES GDAL::GDAL Osmium::Osmium)
    add_executable(sandtable-geo geo/main.cpp)
    target_link_libraries(sandtable-geo PRIVATE geo)
    add_dependencies(sandtable sandtable-geo)
    install(TARGETS sandtable-geo COMPONENT geo)
endif()


if(SANDTABLE_IDE)
    precompiled_header(qt_headers HEADERS ${QT_HEADERS} LIBRARIES Qt6::Widgets)

    source_folder(ide/look QT USES core LIBRARIES Qt6::Widgets Qt6::Svg)
    source_folder(ide/state QT USES ide/look debug record remote)
    source_folder(ide/graph QT USES ide/look sim transfer)
    source_folder(ide/viewport QT USES ide/state debug
                  LIBRARIES Qt6::OpenGLWidgets OpenSceneGraph::OpenSceneGraph PkgConfig::ImGui
                            ${CMAKE_DL_LIBS})
    source_folder(ide/brief QT USES ide/graph ide/viewport share)
    source_folder(ide/panels QT USES ide/state ide/graph)
    source_folder(ide/debugger QT USES ide/panels debug)
    source_folder(ide/scripts QT USES ide/panels)
    source_folder(ide/decisions QT USES ide/scripts train)
    source_folder(ide/pilots QT USES ide/panels)
    source_folder(ide/shell QT USES ide/brief ide/decisions ide/graph ide/viewport ide/debugger
                                    ide/pilots batch interop)

    add_executable(sandtable-model-reader ide/viewport/model_files/reader/main.cpp)
    target_include_directories(sandtable-model-reader PRIVATE "${PROJECT_SOURCE_DIR}/src")
    target_link_libraries(sandtable-model-reader PRIVATE OpenSceneGraph::OpenSceneGraph)
    add_dependencies(ide_viewport sandtable-model-reader)
    install(TARGETS sandtable-model-reader)

    add_executable(sandtable-ide ide/shell/main.cpp)
    target_link_libraries(sandtable-ide PRIVATE ide_shell)
    target_compile_definitions(sandtable-ide PRIVATE SANDTABLE_VERSION="${PROJECT_VERSION}")
    install(TARGETS sandtable-ide)
endif()
