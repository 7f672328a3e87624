#include "emulator/rewrite/support.hpp"

#include <cctype>

#include "emulator/rewrite/syntax.hpp"

namespace fftbook::rewrite {
namespace {

/// Every word of the stand-in headers that could be CUDA's. The build extracts them, so the list cannot go stale.
constexpr std::string_view provided =
#include "provided_names.inc"
    ;

bool starts_with_any(std::string_view word, std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (word.starts_with(prefix)) return true;
  }
  return false;
}

bool is_missing_header(std::string_view header) {
  if (among(header, "cuda_runtime.h cuda_runtime_api.h cufft.h")) return false;
  return among(header, "mma.h cufftXt.h cufftw.h cufftdx.hpp nccl.h device_functions.h") ||
         starts_with_any(header, {"thrust/", "cub/", "cuda/", "cuda_", "cooperative_groups/", "cublas", "curand",
                                  "cusparse", "cusolver", "nvtx3/", "nvToolsExt", "nvrtc", "texture_", "surface_"});
}

/// Whether `word` is `prefix` and then a capital, as in cudaMalloc.
bool in_family(std::string_view word, std::string_view prefix) {
  return word.size() > prefix.size() && word.starts_with(prefix) &&
         std::isupper(static_cast<unsigned char>(word[prefix.size()])) != 0;
}

bool is_cuda_name(const Tokens& tokens, int i) {
  const std::string_view word = tokens[i].text;
  const bool called = tokens.is(i + 1, "(") || tokens.is(i + 1, "<");
  if (among(word, "__managed__ __cluster_dims__ __maxnreg__ __half __half2 __nv_bfloat16")) return true;
  if (among(word, "thrust cub nvcuda")) return tokens.is(i + 1, "::");
  if (among(word, "this_grid grid_group this_cluster cluster_group coalesced_threads coalesced_group thread_group")) {
    return true;
  }
  // The form that takes the tile's size at run time.
  if (word == "tiled_partition") return tokens.is(i + 1, "(");
  if (starts_with_any(word, {"cudaDevAttr", "cudaFuncAttribute", "cudaLimit", "cudaStreamPerThread", "cudaStreamLegacy",
                             "CUDART_"})) {
    return tokens[i].directive == 0;
  }
  if (in_family(word, "cuda") || in_family(word, "cufft"))
    return called || tokens[i + 1].is_name() || word.ends_with("_t");
  if (!called) return false;
  return in_family(word, "cu") || in_family(word, "atomic") ||
         among(word,
               "clock64 __trap __brkpt __nanosleep __byte_perm __fns __sad __usad __hadd __rhadd __mul64hi __ldlu "
               "__ldcv __stwb __isGlobal __isShared __dp4a rhypot rhypotf rcbrt rcbrtf norm3d norm3df erfinv "
               "erfinvf normcdf normcdff cyl_bessel_i0 cyl_bessel_i0f") ||
         starts_with_any(
             word,
             {"tex1D",       "tex2D",          "tex3D",   "surf1D",   "surf2D",    "surf3D",  "__shfl",  "__match_",
              "__pipeline_", "__funnelshift_", "__cvta_", "__float2", "__double2", "__int2",  "__uint2", "__ll2",
              "__ull2",      "__fadd_",        "__fsub_", "__fmul_",  "__fdiv_",   "__fmaf_", "__fma_",  "__frcp_",
              "__fsqrt_",    "__dadd_",        "__dsub_", "__dmul_",  "__ddiv_",   "__drcp_", "__dsqrt_"});
}

/// The header that `#include` names from token `i` on, without its quotes or brackets.
std::string header_name(const Tokens& tokens, int i) {
  std::string name;
  for (const int directive = tokens[i].directive; directive != 0 && tokens[i].directive == directive; ++i)
    name += tokens[i].text;
  return name.size() < 2 ? name : name.substr(1, name.size() - 2);
}

}  // namespace

int skip_disabled(const Tokens& tokens, int i) {
  const bool is_for_real_gpus = tokens.starts_directive(i, "ifndef") && tokens.is(i + 2, "FFTBOOK_EMULATED");
  if (!is_for_real_gpus && !(tokens.starts_directive(i, "if") && tokens.is(i + 2, "0"))) return i;
  for (int depth = 0; i < tokens.size(); ++i) {
    if (!tokens.is(i, "#")) continue;
    const std::string_view word = tokens[i + 1].text;
    if (among(word, "if ifdef ifndef")) ++depth;
    if ((depth == 1 && among(word, "else elif")) || (word == "endif" && --depth == 0)) break;
  }
  return i;
}

void collect_declared(const Tokens& tokens, Names& declared) {
  for (int i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is_name()) continue;
    int before = i - 1;
    while (among(tokens[before].text, "* &")) --before;
    const Token& type = tokens[before];
    const bool after_type = type.is_name() && type.directive == tokens[i].directive &&
                            !tokens.starts_directive(before - 2, "define") &&
                            !among(type.text, "return else do case const static extern inline constexpr volatile") &&
                            !type.text.starts_with("__") && !tokens.is(before - 1, "using");
    // `a * f(x);` is a product, unless a body follows.
    const bool has_body = tokens.is(i + 1, "(") && tokens.is(tokens.partner(i + 1) + 1, "{");
    const bool product = before != i - 1 && tokens.is(i + 1, "(");
    if (has_body || (after_type && !product) || (type.text == ">" && !tokens.is(i + 1, "(")))
      declared.emplace(tokens[i].text);
  }
}

void require_supported(const Tokens& tokens, const Names& declared) {
  for (int i = 0; i < tokens.size(); ++i) {
    i = skip_disabled(tokens, i);
    const Token& token = tokens[i];
    if (tokens.starts_directive(i, "include")) {
      const std::string header = header_name(tokens, i + 2);
      if (is_missing_header(header) && !declared.contains(header)) throw Unsupported{token.line, "<" + header + ">"};
    }
    if (!token.is_name() || among(tokens[i - 1].text, ". ->")) continue;
    if (among(token.text, "asm __asm__ __asm")) throw Unsupported{token.line, "inline PTX"};
    if (is_cuda_name(tokens, i) && !among(token.text, provided) && !declared.contains(token.text)) {
      throw Unsupported{token.line, std::string(token.text)};
    }
  }
}

}  // namespace fftbook::rewrite
