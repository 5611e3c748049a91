# What is installed besides the programs, and the Debian packages that `cpack` makes in the build
# folder: `sandtable` with the IDE, `sandtable-headless` without it, and `sandtable-geo` for either.

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)

# As install(), for what the headless package has too.
function(install_in_both)
    install(${ARGV} COMPONENT main)
    install(${ARGV} COMPONENT headless EXCLUDE_FROM_ALL)
endfunction()

install(DIRECTORY ${BUNDLED_FOLDERS} DESTINATION share/sandtable PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ${BUNDLED_FOLDERS} DESTINATION share/sandtable
        COMPONENT headless EXCLUDE_FROM_ALL PATTERN __pycache__ EXCLUDE)
install_in_both(FILES LICENSE DESTINATION share/doc/sandtable RENAME copyright)
install_in_both(FILES tools/packaging/sandtable.1 DESTINATION share/man/man1)
install_in_both(FILES tools/packaging/sandtable.bash DESTINATION share/bash-completion/completions
                RENAME sandtable)

# These libraries are compiled into the programs, so their notices go with them. The rest are
# packages of their own, which bring theirs.
foreach(library libboost${Boost_MAJOR_VERSION}.${Boost_MINOR_VERSION}-dev libcli11-dev libfmt-dev
                libglm-dev libimgui-dev libosmium2-dev libprotozero-dev libstb-dev libxxhash-dev
                nlohmann-json3-dev)
    if(EXISTS /usr/share/doc/${library}/copyright)
        file(REAL_PATH /usr/share/doc/${library}/copyright notice)
        install_in_both(FILES "${notice}" DESTINATION share/doc/sandtable/notices RENAME ${library})
    endif()
endforeach()

set(CPACK_COMPONENTS_ALL main)
if(SANDTABLE_IDE)
    install(FILES tools/packaging/sandtable.desktop DESTINATION share/applications)
    install(FILES tools/packaging/sandtable.xml DESTINATION share/mime/packages)
    install(FILES tools/packaging/sandtable.1 DESTINATION share/man/man1 RENAME sandtable-ide.1)
    install(FILES assets/icons/sandtable.svg DESTINATION share/icons/hicolor/scalable/apps)

    # These are loaded at run time, so dpkg-shlibdeps does not see them.
    set(CPACK_DEBIAN_MAIN_PACKAGE_DEPENDS
        "qt6-qpa-plugins, libgl1, libgl1-mesa-dri, fonts-inter | fonts-dejavu-core")
    list(APPEND CPACK_COMPONENTS_ALL headless)
    set(CPACK_DEBIAN_HEADLESS_PACKAGE_CONFLICTS sandtable)
    set(CPACK_DEBIAN_HEADLESS_PACKAGE_REPLACES sandtable)
    set(CPACK_COMPONENT_HEADLESS_DESCRIPTION "The command line alone, with no graphics library.")
endif()
if(SANDTABLE_GEO)
    list(APPEND CPACK_COMPONENTS_ALL geo)
    set(CPACK_DEBIAN_GEO_PACKAGE_DEPENDS "sandtable | sandtable-headless")
    set(CPACK_COMPONENT_GEO_DESCRIPTION "Lets Sandtable import elevation and maps.")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_PACKAGE_NAME sandtable)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME sandtable)
set(CPACK_PACKAGE_CONTACT "The Sandtable project")
set(CPACK_COMPONENT_MAIN_DESCRIPTION
    "Draw behavior trees, watch them run in 3D, rewind, and export hierarchical
task networks. The sandtable command does the same without a display.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, jython, sandtable-geo")
include(CPack)
