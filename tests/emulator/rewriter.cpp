// The rewriter as the build runs it: what it refuses by name, and what it must leave alone.
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "harness.hpp"

using namespace fftbook::emulator;

namespace {

/// Rewrites a file that holds `source`. On success the output is the rewritten text.
Ending rewrite(const std::string& source) {
  const auto path = std::filesystem::temp_directory_path() / ("fftbook rewriter " + std::to_string(getpid()) + ".cu");
  std::ofstream(path) << source;
  Ending ending = ending_of([&] { execl(FFTBOOK_REWRITE, FFTBOOK_REWRITE, path.c_str(), "/dev/stdout", nullptr); });
  std::filesystem::remove(path);
  return ending;
}

std::string without_host_checks(std::string text) {
  const std::string check = " FFTBOOK_ON_HOST;";
  for (std::size_t at = 0; (at = text.find(check)) != std::string::npos;) text.erase(at, check.size());
  return text;
}

}  // namespace

TEST_CASE("unsupported CUDA is named, with its line and an exit status of its own") {
  const std::pair<std::string, std::string> cases[] = {
      {"#include <thrust/device_vector.h>", "<thrust/device_vector.h>"},
      {"#include <cub/cub.cuh>", "<cub/cub.cuh>"},
      {"#include <cuda/std/complex>", "<cuda/std/complex>"},
      {"#include \"cuda_fp16.h\"", "<cuda_fp16.h>"},
      {"#include <cooperative_groups/reduce.h>", "<cooperative_groups/reduce.h>"},
      {"void f() { thrust::sort(a, b); }", "thrust"},
      {"__global__ void k() { cg::this_grid().sync(); }", "this_grid"},
      {"__global__ void k() { auto tile = cg::tiled_partition(block, 4); }", "tiled_partition"},
      {"void f() { CUDA_CHECK(cudaStreamBeginCapture(stream, mode)); }", "cudaStreamBeginCapture"},
      {"cudaTextureObject_t texture;", "cudaTextureObject_t"},
      {"void f() { cufftXtExec(plan, in, out, 1); }", "cufftXtExec"},
      {"__managed__ int x;", "__managed__"},
      {"__global__ void k(int* x) { *x = __shfl_xor(1, 1); }", "__shfl_xor"},
      {"__global__ void k() { asm(\"exit;\"); }", "inline PTX"},
      {"__global__ void k() { int* p = new int[4]; }", "allocating memory in a kernel"},
      {"__device__ int f() { static int calls; return ++calls; }", "static variables in device code"},
  };
  for (const auto& [source, name] : cases) {
    const Ending ending = rewrite("// A first line.\n" + source + "\n");
    CHECK(ending.status == 3);
    expect_phrase(ending.output, ".cu:2: the emulator does not support " + name + "\n");
  }
}

TEST_CASE("a launch in device code is left as an error for the compiler, since nvcc refuses it too") {
  for (const std::string qualifier : {"__global__", "__device__"}) {
    const Ending ending = rewrite(qualifier + " void f() {\n  other<<<1, 1>>>();\n}\n");
    CHECK(ending.status == 0);
    expect_phrase(ending.output, "static_assert(false, \"this is device code, and line 2 launches a kernel.");
  }
}

TEST_CASE("a program's own names, comments, strings and disabled code are not taken for CUDA") {
  for (const std::string source : {
           "void cudaCheck(int error) {}\nvoid f() { cudaCheck(0); }",
           "#define cudaCheckError(call) call\nvoid f() { cudaCheckError(0); }",
           "float2 cuCexpf(float angle) { return {}; }\nfloat2 w = cuCexpf(1);",
           "int f() { int cudaStatus = 0, thrust = 1; return cudaStatus * thrust; }",
           "// thrust::sort(a, b); k<<<1, 1>>>();\n/* __shared__ int x; */",
           "const char* text = R\"(__shared__ \" cudaGraphLaunch(g))\";",
           "#if 0\n#include <thrust/sort.h>\n#endif",
           "#ifndef FFTBOOK_EMULATED\nauto cluster = cg::this_cluster();\n#endif",
           "int big = 1'000'000; std::vector<std::vector<std::pair<int, int>>> nested;",
       }) {
    const Ending ending = rewrite(source + "\n");
    CHECK(ending.status == 0);
    expect_phrase(without_host_checks(ending.output), source);
  }
}

TEST_CASE("a function that a macro may qualify is not taken for host code") {
  for (const char* source :
       {"HD float f() { return 1; }", "#define both __host__ __device__\nboth float f() { return 1; }",
        "#ifdef __CUDACC__\n__host__ __device__\n#endif\nfloat f() { return 1; }",
        "float Tile::f() const { return 1; }"}) {
    const Ending ending = rewrite(source);
    expect_phrase(ending.output, "{ return 1; }");
  }
}

TEST_CASE("lines keep their numbers") {
  const Ending ending = rewrite("void f() {\r\n  k\r\n  <<<1,\r\n  2>>>\r\n  (x);\r\n#pragma unroll\r\n}\r\n");
  CHECK(ending.output.substr(ending.output.find('\n') + 1) ==
        "void f() { FFTBOOK_ON_HOST;\r\n  FFTBOOK_LAUNCH(k\r\n  ).on(1,\r\n  2)\r\n  (x);\r\n \r\n}\r\n");
}

TEST_CASE("a half-written file is left for the compiler to explain") {
  for (const char* source :
       {"", "k<<<1, 1>>(x);", "<<<", ">>>", "__global__ void k( {", "__shared__", "__device__",
        "__global__ void k() { __shared__ float x[", "/* open", "\"open", "} ) ] __constant__ ;"}) {
    INFO(std::string(source));
    CHECK(rewrite(source).status == 0);
  }
}
