loco_executable(loco-unit-tests PCH circle LINK LocoPipeline GTest::gtest GTest::gtest_main)
