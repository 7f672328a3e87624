fftbook_add_library(fftbook_options SOURCES options.cpp LINK fftbook_support fftbook::cli11)
fftbook_add_library(fftbook_chart SOURCES chart.cpp LINK fftbook_support)
fftbook_add_library(fftbook_report SOURCES program.cpp report.cpp LINK fftbook_options fftbook_chart fftbook::json)
foreach(variant IN LISTS FFTBOOK_GPU_VARIANTS)
  fftbook_add_library(fftbook_device_program_${variant} SOURCES gpu_program.cpp
                      LINK fftbook_device_${variant} fftbook_report fftbook_timing)
endforeach()
