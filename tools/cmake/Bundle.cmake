# The programs look for their prefabs, samples and manual in ../share/sandtable. A build links
# that folder to the checkout; an installation copies it.

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/sandtable")
set(BUNDLED_FOLDERS assets docs scenes studies trees)
foreach(folder ${BUNDLED_FOLDERS})
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}"
         "${PROJECT_BINARY_DIR}/share/sandtable/${folder}" SYMBOLIC)
endforeach()
