# Prints where CMake finds the package NAME, and in which version.
cmake_minimum_required(VERSION 3.25)
project(find_package LANGUAGES ${LANGUAGE})
find_package(${NAME} CONFIG QUIET)
if(${NAME}_FOUND)
  message(STATUS "Found version ${${NAME}_VERSION} in ${${NAME}_DIR}")
endif()
