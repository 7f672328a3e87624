/// @file
/// What the rewriter turns launches and declarations into. `k<<<g, b>>>(x)` becomes `FFTBOOK_LAUNCH(k).on(g, b)(x)`.
#pragma once

#include <type_traits>
#include <utility>

#include "../driver_types.h"

namespace fftbook::emulator::detail {

/// A launch, less its arguments.
struct Configuration {
  const char* name = nullptr;
  const char* file = nullptr;
  int line = 0;
  const void* kernel = nullptr;  ///< Null where the arguments choose among overloads or deduce a template.
  dim3 grid, block;
  std::size_t shared_bytes = 0;
  cudaStream_t stream = nullptr;
  dim3 cluster;
  bool is_cooperative = false;
};

/// For a launch by a call of the runtime, which is told neither the kernel's name nor its own line.
Configuration configuration_of(const cudaLaunchConfig_t& config, const void* kernel);

/// A kernel bound to copies of its arguments, since it runs after the launching function may have returned.
struct Closure {
  void* data;
  std::size_t bytes;
  void (*run)(void*);
  void (*destroy)(void*);
};

/// What a pointer's type says about the memory behind it, which the hooks cannot tell from an address.
struct Element {
  const volatile void* address = nullptr;
  std::size_t bytes = 0;
  std::size_t alignment = 0;
  std::size_t extents[3] = {};  ///< Of an array's first dimensions.
  bool is_real = false;         ///< Whether it is made of floating-point numbers.
};

enum class Storage { device, constant, managed };

cudaError_t launch(const Configuration& configuration, Closure closure, const Element* arguments, std::size_t count);
void* static_shared(void** slot, const char* name, std::size_t bytes, Element element);
void* dynamic_shared(const char* name, Element element);
bool declare_variable(const char* name, std::size_t bytes, Element element, Storage storage);

/// Opens each kernel. `parameters` are its own names for its arguments, with a comma after each, for use in reports.
/// The rest are the arguments of its `__launch_bounds__`.
void enter(const char* parameters, unsigned most_block_threads = ~0U, unsigned = 0, unsigned = 0);

/// Follows that in a kernel that has `__cluster_dims__`.
void enter_cluster(unsigned x, unsigned y = 1, unsigned z = 1);

/// Opens each function that is for the host alone.
void enter_host_function(const char* name, const char* file, int line);

void note_return();

/// Precedes each `return;` in device code, which tells a thread that leaves early from one that skips a barrier.
constexpr void leave() {
  if (!std::is_constant_evaluated()) note_return();
}

template <class T>
constexpr bool is_made_of_reals() {
  if constexpr (requires { requires std::is_floating_point_v<decltype(T::x)>; }) return true;
  return std::is_floating_point_v<T>;
}

template <class T>
Element element_of(const T& argument) {
  using Whole = std::remove_pointer_t<T>;
  using Pointee = std::remove_all_extents_t<Whole>;
  if constexpr (std::is_pointer_v<T> && std::is_object_v<Pointee> && requires { sizeof(Pointee); }) {
    return {argument,
            sizeof(Pointee),
            alignof(Pointee),
            {std::extent_v<Whole, 0>, std::extent_v<Whole, 1>, std::extent_v<Whole, 2>},
            is_made_of_reals<Pointee>()};
  } else {
    return {};
  }
}

template <class Kernel, class... Arguments>
cudaError_t bind_and_launch(const Configuration& configuration, Kernel kernel, Arguments... arguments) {
  auto call = [=] { kernel(arguments...); };
  using Call = decltype(call);
  const Element elements[] = {element_of(arguments)..., Element{}};
  return launch(configuration,
                {new Call(call), sizeof(Call), [](void* data) { (*static_cast<Call*>(data))(); },
                 [](void* data) { delete static_cast<Call*>(data); }},
                elements, sizeof...(Arguments));
}

/// Launches `configuration.kernel` on the arguments that an array of pointers points to.
using Unpacker = cudaError_t (*)(const Configuration& configuration, void** arguments);
void enrol_kernel(const void* kernel, Unpacker unpacker);

/// The rewriter puts a kernel through this before a cast to `void*` loses the types of its parameters.
template <class... Parameters>
auto enrolled(void (*kernel)(Parameters...)) {
  enrol_kernel(reinterpret_cast<const void*>(kernel), [](const Configuration& configuration, void** arguments) {
    const auto typed = reinterpret_cast<void (*)(Parameters...)>(const_cast<void*>(configuration.kernel));
    return [&]<std::size_t... i>(std::index_sequence<i...>) {
      return bind_and_launch(configuration, typed, *static_cast<Parameters*>(arguments[i])...);
    }
    (std::index_sequence_for<Parameters...>());
  });
  return kernel;
}

/// `Call` calls the kernel by name. `Kernel` is a pointer to it, where the name alone means one function.
template <class Call, class Kernel = void>
struct Launcher {
  Configuration configuration;
  Call call;

  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    bind_and_launch(configuration, call, arguments...);
  }
};

template <class Call, class... Parameters>
struct Launcher<Call, void (*)(Parameters...)> {
  Configuration configuration;
  Call call;
  void (*kernel)(Parameters...);

  /// Knowing the parameters, this converts each argument at the launch, as a call would.
  void operator()(Parameters... arguments) const { bind_and_launch(configuration, kernel, arguments...); }

  /// Only a call by name fills in default arguments.
  template <class... Arguments, class = std::enable_if_t<sizeof...(Arguments) < sizeof...(Parameters)>>
  void operator()(Arguments... arguments) const {
    bind_and_launch(configuration, call, arguments...);
  }
};

struct TakeAddress {
  template <class... Parameters>
  auto operator()(void (*kernel)(Parameters...)) const {
    return kernel;
  }
};

/// `address` compiles only if the kernel's name means one function. Otherwise `call` lets the arguments decide.
template <class Address, class Call>
struct NamedKernel {
  const char* name;
  const char* file;
  int line;
  Address address;
  Call call;

  auto on(dim3 grid, dim3 block, std::size_t shared_bytes = 0, cudaStream_t stream = nullptr) const {
    Configuration configuration{name, file, line, nullptr, grid, block, shared_bytes, stream, {}};
    if constexpr (std::is_invocable_v<Address, TakeAddress>) {
      auto kernel = address(TakeAddress{});
      configuration.kernel = reinterpret_cast<const void*>(kernel);
      return Launcher<Call, decltype(kernel)>{configuration, call, kernel};
    } else {
      return Launcher<Call>{configuration, call};
    }
  }
};

template <class Address, class Call>
NamedKernel<Address, Call> named_kernel(const char* name, const char* file, int line, Address address, Call call) {
  return {name, file, line, address, call};
}

/// `Holder` is a struct that the rewriter made of the declaration, so each template instance gets its own array.
template <class Holder, int index, class T>
T& shared(const char* name) {
  static void* slot = nullptr;
  return *static_cast<T*>(static_shared(&slot, name, sizeof(T), element_of<T*>(nullptr)));
}

template <class T>
auto& extern_shared(const char* name) {
  using Unbounded = std::remove_extent_t<T>[];
  return *static_cast<Unbounded*>(dynamic_shared(name, element_of<T*>(nullptr)));
}

template <class T>
bool variable(const char* name, T& object, Storage storage) {
  return declare_variable(name, sizeof(T), element_of(&object), storage);
}

}  // namespace fftbook::emulator::detail

#define FFTBOOK_ON_HOST ::fftbook::emulator::detail::enter_host_function(__func__, __FILE__, __LINE__)

#define FFTBOOK_LAUNCH(...)                                                                                \
  ::fftbook::emulator::detail::named_kernel(                                                               \
      #__VA_ARGS__, __FILE__, __LINE__,                                                                    \
      [&](auto fftbook_take) -> decltype(fftbook_take(__VA_ARGS__)) { return fftbook_take(__VA_ARGS__); }, \
      [&](auto... fftbook_arguments) { __VA_ARGS__(fftbook_arguments...); })
