# Every outside library, as a target that a folder can name.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(SQLite3 3.31 REQUIRED)
# This build of Lua raises its errors as exceptions, so destructors run.
pkg_check_modules(Lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(GeographicLib REQUIRED IMPORTED_TARGET geographiclib)
pkg_check_modules(pcap REQUIRED IMPORTED_TARGET libpcap)

# Debian's Recast has neither a CMake package nor a pkg-config file.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
add_library(Recast::Recast INTERFACE IMPORTED)
target_include_directories(Recast::Recast INTERFACE "${RECAST_INCLUDE_DIR}")
target_link_libraries(Recast::Recast INTERFACE "${RECAST_LIBRARY}" "${DETOUR_LIBRARY}")

if(SANDTABLE_GEO)
    find_package(GDAL REQUIRED)
    find_package(EXPAT REQUIRED)
    find_package(ZLIB REQUIRED)
    # libosmium is all headers.
    find_path(OSMIUM_INCLUDE_DIR osmium/osm.hpp REQUIRED)
    add_library(Osmium::Osmium INTERFACE IMPORTED)
    target_include_directories(Osmium::Osmium INTERFACE "${OSMIUM_INCLUDE_DIR}")
    target_link_libraries(Osmium::Osmium INTERFACE EXPAT::EXPAT ZLIB::ZLIB)
endif()

if(SANDTABLE_IDE)
    set(OpenGL_GL_PREFERENCE GLVND)
    find_package(OpenGL REQUIRED)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets Svg Test)
    # The engine has signals and slots of its own, so Qt's are spelled Q_SIGNALS and Q_SLOTS.
    set_property(TARGET Qt6::Core APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS
                 QT_NO_SIGNALS_SLOTS_KEYWORDS)
    find_package(OpenSceneGraph REQUIRED COMPONENTS osgViewer osgGA osgUtil osgDB)
    pkg_check_modules(ImGui REQUIRED IMPORTED_TARGET imgui)
    add_library(OpenSceneGraph::OpenSceneGraph INTERFACE IMPORTED)
    target_include_directories(OpenSceneGraph::OpenSceneGraph
                               INTERFACE ${OPENSCENEGRAPH_INCLUDE_DIRS})
    target_link_libraries(OpenSceneGraph::OpenSceneGraph
                          INTERFACE ${OPENSCENEGRAPH_LIBRARIES} OpenGL::GL)
endif()

# Only tools/bench and tools/lint need it.
find_package(benchmark QUIET)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd)

if(SANDTABLE_TESTS)
    find_package(GTest REQUIRED)
endif()
