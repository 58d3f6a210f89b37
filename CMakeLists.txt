cmake_minimum_required(VERSION 3.25)

if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER clang-22)
  set(CMAKE_CXX_COMPILER clang++-22)
endif()

project(Loco VERSION 0.2.0 DESCRIPTION "A compiler for on-device neural networks" LANGUAGES C CXX)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(LocoOptions)
include(LocoDependencies)
include(LocoTargets)

add_subdirectory(lib)
add_subdirectory(tools)
include(LocoReference)
include(LocoInstall)
if(LOCO_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
