# The finished transforms as a library: docs/library.md. Nothing that a student's commands build depends on it.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_custom_target(fftbook_library)
set(common "${PROJECT_SOURCE_DIR}/common")
set(chapters "${PROJECT_SOURCE_DIR}/chapters")
set(headers "${CMAKE_INSTALL_INCLUDEDIR}/fftbook")
set(package "${CMAKE_INSTALL_LIBDIR}/cmake/fftbook")
set(as_component COMPONENT library EXCLUDE_FROM_ALL)

# Compiles `target` with settings that its users never see. {fmt} is compiled in, so that they need not have it, and under
# another name, so that it cannot be taken for theirs.
function(fftbook_library_settings target)
  target_include_directories(${target} PRIVATE . include "${common}" "${chapters}" "${CMAKE_CURRENT_BINARY_DIR}")
  target_include_directories(${target} SYSTEM PRIVATE "${FFTBOOK_GENERATED_DIR}" "${FFTBOOK_fmt_INCLUDE_DIR}"
                                                      "${FFTBOOK_json_INCLUDE_DIR}")
  target_compile_definitions(${target} PRIVATE FMT_HEADER_ONLY fmt=fftbook_fmt)
  target_compile_options(${target} PRIVATE ${FFTBOOK_WARNINGS} ${ARGN})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
endfunction()

# fftbook_add_part(<name> <source>...): the installed archive fftbook::<name>.
function(fftbook_add_part name)
  add_library(fftbook_${name} STATIC ${ARGN})
  add_library(fftbook::${name} ALIAS fftbook_${name})
  fftbook_library_settings(fftbook_${name} -O2)
  target_compile_features(fftbook_${name} PUBLIC cxx_std_20)
  target_include_directories(fftbook_${name} INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include;${common}>"
                                                       $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(fftbook_${name} PROPERTIES EXPORT_NAME ${name})
  add_dependencies(fftbook_library fftbook_${name})
  install(TARGETS fftbook_${name} EXPORT fftbook_${name} ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}" ${as_component})
  install(EXPORT fftbook_${name} NAMESPACE fftbook:: FILE ${name}.cmake DESTINATION "${package}" ${as_component})
endfunction()

# The few files of common/ that the library calls. A program of the workbook's own has them already.
fftbook_add_part(base "${common}/core/todo.cpp" "${common}/support/files.cpp" "${common}/support/processor.cpp"
                 "${common}/support/text.cpp")
target_compile_options(fftbook_base PRIVATE -O0)
set(link_base $<BUILD_INTERFACE:$<LINK_ONLY:fftbook_support>> $<INSTALL_INTERFACE:fftbook::base>)

add_executable(fftbook_codelet_generator generator/graph.cpp generator/main.cpp)
fftbook_library_settings(fftbook_codelet_generator -DFFTBOOK_CHECKED)
add_dependencies(fftbook_codelet_generator ch11_generated)
add_custom_command(OUTPUT codelets.inc COMMAND fftbook_codelet_generator codelets.inc DEPENDS fftbook_codelet_generator
                   COMMENT "Generating codelets.inc" VERBATIM)
add_custom_target(fftbook_codelets DEPENDS codelets.inc)

# One table of kernels for each precision and width. Most x86 processors use the narrow tables only for odds and ends,
# so those take the level that compiles in half the time and runs 3% slower.
set(tables float_16 double_16 float_8)
set(flags_32 -O2 -mavx2 -mfma)
set(flags_64 -O2 -mavx512f -mfma)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(PREPEND tables float_64 double_64 float_32 double_32)
  set(flags_8 -O1)
  set(flags_16 -O1)
else()
  set(flags_8 -O2)
  set(flags_16 -O2)
endif()
set(kernels "")
foreach(table IN LISTS tables)
  string(REGEX MATCH "(.*)_(.*)" table ${table})
  add_library(fftbook_kernels_${table} OBJECT kernels/kernels.cpp)
  # Clang fuses a product that has two uses only if it does so as it reads the source. GCC 12's own AVX-512 header trips
  # its warning.
  fftbook_library_settings(fftbook_kernels_${table} ${flags_${CMAKE_MATCH_2}}
                           "$<IF:$<CXX_COMPILER_ID:GNU>,-ffp-contract=fast$<SEMICOLON>-Wno-maybe-uninitialized,-ffp-contract=on>")
  target_compile_definitions(fftbook_kernels_${table} PRIVATE FFTBOOK_REAL=${CMAKE_MATCH_1} FFTBOOK_BYTES=${CMAKE_MATCH_2})
  add_dependencies(fftbook_kernels_${table} fftbook_codelets)
  if(NOT table MATCHES "double_(16|32)")
    set_target_properties(fftbook_kernels_${table} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
  list(APPEND kernels $<TARGET_OBJECTS:fftbook_kernels_${table}>)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS planner/*.cpp plans/*.cpp transforms/*.cpp)
set(saved_plans "${chapters}/14_simd/given/saved_plans.cpp")
fftbook_add_part(fft kernels/dispatch.cpp ${sources} "${saved_plans}" ${kernels})
fftbook_compile_as_one(fftbook_fft)
# These two may be in a program twice, so each is a member of the archive by itself.
set_source_files_properties("${saved_plans}" plans/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
target_link_libraries(fftbook_fft INTERFACE ${link_base})
if(TARGET fftbook::openmp)
  target_compile_options(fftbook_fft PRIVATE ${FFTBOOK_FLAGS_openmp})
  # By name where any compiler can find it, so that the package holds no path of this machine.
  if("gomp" IN_LIST OpenMP_CXX_LIB_NAMES)
    target_link_libraries(fftbook_fft INTERFACE ${OpenMP_CXX_LIB_NAMES})
  else()
    target_link_libraries(fftbook_fft INTERFACE ${OpenMP_CXX_LIBRARIES})
  endif()
endif()
install(FILES include/fftbook/effort.hpp include/fftbook/fft.hpp DESTINATION "${headers}" ${as_component})
install(FILES "${common}/core/aligned.hpp" "${common}/core/direction.hpp" "${common}/core/error.hpp"
              "${common}/core/lengths.hpp" DESTINATION "${headers}/core" ${as_component})

if(TARGET fftbook::mpi)
  fftbook_add_part(fft_mpi mpi/exchange.cpp mpi/plan.cpp)
  fftbook_compile_as_one(fftbook_fft_mpi)
  target_link_libraries(fftbook_fft_mpi PUBLIC fftbook_fft MPI::MPI_CXX)
  install(FILES include/fftbook/fft_mpi.hpp DESTINATION "${headers}" ${as_component})
endif()

file(GLOB cuda_sources CONFIGURE_DEPENDS cuda/*.cpp "${chapters}/24_gpu_any_length/given/*.cpp")
set(cuda_includes "${chapters}" include "${FFTBOOK_GENERATED_DIR}" "${FFTBOOK_FINISHED_DIR}/15" "${FFTBOOK_FINISHED_DIR}/24")
function(fftbook_add_cuda_kernels target backend)
  fftbook_add_cuda_sources(${target} ${backend} SOURCES cuda/kernels.cu INCLUDES ${cuda_includes} FLAGS ${ARGN})
  target_include_directories(${target} PRIVATE ${cuda_includes})
  add_dependencies(${target} ch11_generated ch15_finished ch24_finished)
  fftbook_compile_as_one(${target})
endfunction()
if(TARGET ch23_solution_gpu AND TARGET ch25_solution_gpu AND TARGET CUDA::nvrtc)
  file(GLOB run_time "${common}/gpu/run_time/*.cpp")
  fftbook_add_part(fft_cuda ${cuda_sources} ${run_time} plans/arguments.cpp "${common}/gpu/check.cpp")
  set_source_files_properties("${common}/gpu/check.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
  fftbook_add_cuda_kernels(fftbook_fft_cuda gpu -Xcompiler=-fPIC)
  # That would also have passed cuFFT on, which only the chapters' peers call.
  set_target_properties(fftbook_fft_cuda PROPERTIES INTERFACE_LINK_LIBRARIES "CUDA::cudart;CUDA::nvrtc;${link_base}")
  install(FILES include/fftbook/fft_cuda.hpp DESTINATION "${headers}" ${as_component})
  install(FILES "${common}/gpu/check.hpp" "${common}/gpu/device_buffer.hpp" DESTINATION "${headers}/gpu" ${as_component})
endif()
if(TARGET ch23_solution_emulated AND TARGET ch25_solution_emulated)
  # For the tests.
  add_library(fftbook_fft_cuda_emulated STATIC EXCLUDE_FROM_ALL ${cuda_sources} plans/arguments.cpp)
  target_include_directories(fftbook_fft_cuda_emulated PUBLIC include PRIVATE .)
  target_link_libraries(fftbook_fft_cuda_emulated PUBLIC fftbook_cuda_emulated)
  fftbook_add_cuda_kernels(fftbook_fft_cuda_emulated emulated)
endif()

write_basic_package_version_file(fftbook-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES fftbook-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/fftbook-config-version.cmake" DESTINATION "${package}"
        ${as_component})

add_subdirectory(bench)
