# How a native program links an installed copy of the core. It needs nothing from Node or Emscripten.
cmake_minimum_required(VERSION 3.25)
project(uses_tempolearn LANGUAGES CXX)

find_package(tempolearn 0.2 REQUIRED)
add_executable(cross_validate cross_validate.cpp)
target_link_libraries(cross_validate PRIVATE tempolearn::core)
