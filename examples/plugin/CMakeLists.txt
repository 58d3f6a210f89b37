# A project of its own that uses an installed loco:
#   cmake -S . -B build -G Ninja -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.25)
project(CapRelu LANGUAGES C CXX)

find_package(Loco REQUIRED)
add_executable(cap-relu CapRelu.cpp)
target_link_libraries(cap-relu PRIVATE Loco::LocoPipeline)
