# Build options, and the compiler flags that follow from them.

option(LOCO_BUILD_TESTS "Build the lit and unit tests" ON)
option(LOCO_WERROR "Treat compiler warnings as errors" ON)
set(LOCO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(LOCO_FUZZ "Instrument all code for libFuzzer; needs LOCO_SANITIZE" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
# Assertions stay on: stopping is better than writing a wrong model.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Contraction would make folded floats depend on the machine that loco runs on.
add_compile_options(-fno-exceptions -ffunction-sections -fdata-sections -ffp-contract=off
                    -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
                    "SHELL:-Xclang -fno-pch-timestamp")
# The stable_sort of libstdc++ 12 calls a function that it marks as deprecated.
add_compile_options(-U__DEPRECATED)
if(LOCO_WERROR)
  add_compile_options(-Werror)
endif()

add_link_options(-fuse-ld=lld -Wl,--gc-sections)
if(LOCO_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1")
  add_compile_options(-fsanitize=${LOCO_SANITIZE} -fno-sanitize-recover=all -gline-tables-only)
  add_link_options(-fsanitize=${LOCO_SANITIZE})
  if(LOCO_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
  endif()
else()
  # Loading and relocating shared libraries would take longer than a small conversion.
  add_compile_options(-fno-pie)
  add_link_options(-static)
endif()

find_program(LOCO_CCACHE ccache)
if(LOCO_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      ${LOCO_CCACHE})
endif()
