# The functions that every folder declares its targets with.

add_custom_target(loco-generated)

# loco_tablegen(<file.td> <output> <flag>...): paths are relative to include/loco.
function(loco_tablegen source output)
  set(path ${PROJECT_BINARY_DIR}/include/loco/${output})
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${path}
    COMMAND ${LOCO_MLIR_TBLGEN} ${PROJECT_SOURCE_DIR}/include/loco/${source} ${ARGN}
            -I${PROJECT_SOURCE_DIR}/include "-I$<JOIN:${MLIR_INCLUDE_DIRS},;-I>"
            --write-if-changed -o ${path} -d ${path}.d
    DEPENDS ${PROJECT_SOURCE_DIR}/include/loco/${source}
    DEPFILE ${path}.d COMMAND_EXPAND_LISTS VERBATIM)
  string(MAKE_C_IDENTIFIER "generate_${output}" target)
  add_custom_target(${target} DEPENDS ${path})
  add_dependencies(loco-generated ${target})
endfunction()

# loco_sharded_ops(<stem> <shards> <variable> <header>...): generates the ops of
# include/loco/<stem>.td and sets <variable> to the sources that define them, one for each shard.
# The headers declare the ops' rules.
function(loco_sharded_ops stem count variable)
  loco_tablegen(${stem}.td ${stem}.h.inc -gen-op-decls -op-shard-count=${count})
  loco_tablegen(${stem}.td ${stem}.cpp.inc -gen-op-defs -op-shard-count=${count})
  cmake_path(GET stem FILENAME name)
  list(TRANSFORM ARGN REPLACE "(.+)" "#include \"loco/\\1\"\n")
  string(CONCAT includes "#include \"loco/${stem}.h\"\n" ${ARGN})
  math(EXPR last "${count} - 1")
  foreach(shard RANGE ${last})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}Shard${shard}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT
      "${includes}#define GET_OP_DEFS_${shard}\n#include \"loco/${stem}.cpp.inc\"\n")
    list(APPEND sources ${source})
  endforeach()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# loco_passes(<folder> <name>): generates include/loco/<folder>/Passes.td, with register<name>Passes.
function(loco_passes folder name)
  loco_tablegen(${folder}/Passes.td ${folder}/Passes.h.inc -gen-pass-decls -name ${name})
endfunction()

function(loco_common target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_include_directories(${target} SYSTEM PUBLIC
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
  add_dependencies(${target} loco-generated)
endfunction()

# loco_precompiled_header(<name> <header>...): a set of headers for the PCH option below.
function(loco_precompiled_header name)
  set(source ${PROJECT_BINARY_DIR}/Empty.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(loco-pch-${name} OBJECT ${source})
  loco_common(loco-pch-${name})
  list(TRANSFORM ARGN REPLACE "(.+)" "<\\1>")
  target_precompile_headers(loco-pch-${name} PRIVATE ${ARGN})
endfunction()

# Gives <target> every .cpp file of the current folder, then the options of loco_library.
function(loco_fill_target target)
  cmake_parse_arguments(ARG "" "PCH" "SOURCES;LINK" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  target_sources(${target} PRIVATE ${sources} ${ARG_SOURCES})
  target_link_libraries(${target} PUBLIC ${ARG_LINK})
  loco_common(${target})
  if(NOT ARG_PCH)
    set(ARG_PCH mlir)
  endif()
  target_precompile_headers(${target} REUSE_FROM loco-pch-${ARG_PCH})
endfunction()

# loco_library(<name> [PCH <name>] [SOURCES <generated>...] [LINK <library>...])
function(loco_library name)
  add_library(${name} STATIC)
  loco_fill_target(${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY LOCO_LIBRARIES ${name})
endfunction()

# loco_executable(<name> ...), with the options of loco_library.
function(loco_executable name)
  add_executable(${name})
  if(LOCO_SANITIZE)
    target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/SanitizerDefaults.cpp)
  endif()
  loco_fill_target(${name} ${ARGN})
endfunction()

# loco_add_subdirectories([<except>...]): adds each folder here that has a CMakeLists.txt.
function(loco_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    if(NOT folder IN_LIST ARGN)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()
