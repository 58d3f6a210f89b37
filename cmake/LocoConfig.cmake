# For find_package(Loco). Link Loco::LocoPipeline for all of loco, or one of the layers below it.

include(${CMAKE_CURRENT_LIST_DIR}/LocoDependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/LocoExports.cmake)
# The archives are not position-independent, and hold functions that nothing calls.
set_property(TARGET Loco::LocoSupport APPEND PROPERTY INTERFACE_LINK_OPTIONS
             -no-pie -fuse-ld=lld -Wl,--gc-sections)
