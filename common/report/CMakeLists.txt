# It compiles while the precompiled headers do, since it is slow and gains little from them.
add_library(fftbook_options_object OBJECT options.cpp)
target_include_directories(fftbook_options_object PRIVATE ..)
target_compile_options(fftbook_options_object PRIVATE ${FFTBOOK_WARNINGS})
target_link_libraries(fftbook_options_object PRIVATE fftbook::cli11 fftbook::fmt)
fftbook_add_library(fftbook_options SOURCES $<TARGET_OBJECTS:fftbook_options_object> LINK fftbook_support)
fftbook_add_library(fftbook_chart SOURCES chart.cpp LINK fftbook_support)
fftbook_add_library(fftbook_report SOURCES program.cpp report.cpp spectra.cpp spectrogram_picture.cpp text_charts.cpp
                    LINK fftbook_options fftbook_chart fftbook::json)
foreach(variant IN LISTS FFTBOOK_GPU_VARIANTS)
  fftbook_add_library(fftbook_device_program_${variant} SOURCES gpu_program.cpp
                      LINK fftbook_device_${variant} fftbook_report fftbook_timing)
endforeach()
