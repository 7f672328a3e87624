/// @file
/// Which side may use which of the libraries' names. The stand-in headers and the host's own do not say.
#pragma once

#include "emulator/rewrite/parse/program.hpp"

namespace fftbook::rewrite {

/// Whether the token is a use of something, such as `rand` or `std::vector`, that device code cannot have.
bool is_host_library(const Program& program, const Source& source, int token);

/// Whether the token is a use of something, such as `__brev`, that nvcc refuses in a function of this side.
bool is_device_library(const Program& program, const Source& source, int token, Side side);

/// Whether the token names something constexpr that rests on the host compiler's built-ins, such as `std::complex`.
/// nvcc accepts it in device code, and leaves out the parts that it cannot compile with no warning.
bool is_dropped_on_device(const Program& program, const Source& source, int token);

/// Whether a call by this name may mean a library's function, even where the program has its own overloads.
bool is_library_name(std::string_view name);

}  // namespace fftbook::rewrite
