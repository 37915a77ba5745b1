cmake_minimum_required(VERSION 3.25)
project(tempolearn VERSION 0.2.0 LANGUAGES CXX)

option(TEMPOLEARN_TESTS "Build the GoogleTest suite, with sanitizers" OFF)
option(TEMPOLEARN_SIMD "Use 128-bit SIMD in WebAssembly" ON)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(GNUInstallDirs)
find_package(Eigen3 REQUIRED NO_MODULE)

# With CMAKE_UNITY_BUILD each folder compiles as one unit, so Eigen and the standard library are parsed once for it.
function(add_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP "${group}")
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  if(NOT MSVC)
    # Fused multiply-adds would round differently from WebAssembly.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-sign-compare -Wno-missing-field-initializers
                                             -ffp-contract=off $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
endfunction()

function(add_source_tree target top)
  file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${top}/*.cpp")
  list(TRANSFORM folders REPLACE "/[^/]*$" "")
  list(REMOVE_DUPLICATES folders)
  add_sources(${target} ${folders})
endfunction()

add_library(tempolearn_core STATIC)
add_library(tempolearn::core ALIAS tempolearn_core)
add_source_tree(tempolearn_core core)
set_target_properties(tempolearn_core PROPERTIES EXPORT_NAME core OUTPUT_NAME tempolearn)
target_include_directories(tempolearn_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core>"
                                                  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(tempolearn_core PUBLIC cxx_std_20)
target_link_libraries(tempolearn_core PUBLIC Eigen3::Eigen)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tempolearn")
file(CONFIGURE OUTPUT tempolearnConfig.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(Eigen3 NO_MODULE)
include("${CMAKE_CURRENT_LIST_DIR}/tempolearnTargets.cmake")
]])
include(CMakePackageConfigHelpers)
write_basic_package_version_file(tempolearnConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS tempolearn_core EXPORT tempolearnTargets)
install(EXPORT tempolearnTargets NAMESPACE tempolearn:: DESTINATION "${package_folder}")
install(FILES "${PROJECT_BINARY_DIR}/tempolearnConfig.cmake" "${PROJECT_BINARY_DIR}/tempolearnConfigVersion.cmake"
        DESTINATION "${package_folder}")
install(DIRECTORY core/tempolearn TYPE INCLUDE FILES_MATCHING PATTERN "*.h")

if(EMSCRIPTEN)
  # Inlining less than usual makes the download smaller, and is about as fast.
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG -mllvm -inline-threshold=60")
  set(CMAKE_CXX_FLAGS_MINSIZEREL "-Oz -DNDEBUG")
  # Only when compiling: at the link it would have Emscripten rebuild its own libraries, for minutes.
  target_compile_options(tempolearn_core PUBLIC $<$<CONFIG:MinSizeRel>:-flto>)
  target_compile_options(tempolearn_core PUBLIC -fwasm-exceptions -fno-rtti -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  target_link_options(tempolearn_core PUBLIC -fwasm-exceptions -fno-rtti -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                      -Wno-version-check)
  if(TEMPOLEARN_SIMD)
    # Eigen stays scalar under -msimd128 alone; -msse2 maps its SSE kernels onto WebAssembly SIMD.
    target_compile_options(tempolearn_core PUBLIC -msimd128 -msse2)
  endif()

  add_library(tempolearn_apply_bindings OBJECT)
  add_sources(tempolearn_apply_bindings bindings/support bindings/apply)
  target_link_libraries(tempolearn_apply_bindings PUBLIC tempolearn::core)
  target_compile_definitions(tempolearn_apply_bindings PRIVATE $<$<CONFIG:MinSizeRel>:TEMPOLEARN_NO_DECLARATIONS>)

  # The linker keeps only what the bindings reach, so `predict` has no training in it.
  add_executable(predict)
  add_executable(core)
  add_sources(core bindings)
  target_link_options(predict PRIVATE $<$<CONFIG:MinSizeRel>:-sMALLOC=emmalloc>)
  # The bindings only copy values, and inlining makes that larger but no faster.
  target_compile_options(tempolearn_apply_bindings PRIVATE -Oz)
  target_compile_options(core PRIVATE -Oz)
  foreach(module predict core)
    target_link_libraries(${module} PRIVATE tempolearn_apply_bindings)
    set_target_properties(${module} PROPERTIES SUFFIX .mjs)
    # Linking at -Oz would bring a smaller exp and log, whose last digits differ.
    target_link_options(${module} PRIVATE $<$<BOOL:${CMAKE_UNITY_BUILD}>:-Os>)
    target_link_options(${module} PRIVATE -lembind -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker
                        -sINCOMING_MODULE_JS_API=instantiateWasm -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sASSERTIONS=0
                        -sMIN_SAFARI_VERSION=160400)
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_executable(tempolearn_kernels EXCLUDE_FROM_ALL tests/bench/kernels.cpp)
  target_link_libraries(tempolearn_kernels PRIVATE tempolearn::core)
  if(EMSCRIPTEN)
    set_target_properties(tempolearn_kernels PROPERTIES SUFFIX .cjs)
  endif()
endif()

if(TEMPOLEARN_TESTS)
  find_package(GTest REQUIRED)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(tempolearn_core PUBLIC ${sanitizers})
  target_link_options(tempolearn_core PUBLIC ${sanitizers})

  add_executable(tempolearn_tests)
  add_source_tree(tempolearn_tests tests/core)
  target_link_libraries(tempolearn_tests PRIVATE tempolearn::core GTest::gtest_main)
  # Test bodies are mostly macros, slow to optimise and quick to run.
  target_compile_options(tempolearn_tests PRIVATE -O0)
endif()
