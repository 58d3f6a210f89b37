# Installing the tools and the libraries, and packaging them.

include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Loco)

install(TARGETS loco loco-opt loco-translate loco-lsp-server COMPONENT tools)
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT tools)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS COMPONENT tools)

get_property(libraries GLOBAL PROPERTY LOCO_LIBRARIES)
foreach(library IN LISTS libraries)
  target_compile_features(${library} INTERFACE cxx_std_20)
endforeach()
install(TARGETS ${libraries} EXPORT Loco ARCHIVE COMPONENT dev
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/loco ${PROJECT_BINARY_DIR}/include/loco TYPE INCLUDE COMPONENT dev
        FILES_MATCHING PATTERN "*.h" PATTERN "*.h.inc" PATTERN "*.td"
        PATTERN "*_generated.h" EXCLUDE PATTERN "*.pb.h" EXCLUDE)
install(EXPORT Loco NAMESPACE Loco:: FILE LocoExports.cmake DESTINATION ${package_folder}
        COMPONENT dev)
install(FILES cmake/LocoConfig.cmake cmake/LocoDependencies.cmake cmake/LocoMLIR.cmake
        DESTINATION ${package_folder} COMPONENT dev)

# `cpack -B build --config build/CPackConfig.cmake` makes loco and loco-dev.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The loco developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_TOOLS_PACKAGE_NAME loco)
set(CPACK_DEBIAN_TOOLS_PACKAGE_RECOMMENDS graphviz)
set(CPACK_DEBIAN_DEV_PACKAGE_NAME loco-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS
    "libflatbuffers-dev, libmlir-22-dev, libprotobuf-dev, llvm-22-dev, mlir-22-tools")
include(CPack)
