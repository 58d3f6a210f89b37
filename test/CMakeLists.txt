find_program(LOCO_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
find_package(GTest REQUIRED)

loco_add_subdirectories()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${LOCO_LIT} -sv --no-progress-bar ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME unit COMMAND loco-unit-tests --gtest_brief=1)
