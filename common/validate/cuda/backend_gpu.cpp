#include "core/error.hpp"
#include "gpu/device.hpp"
#include "validate/backend.hpp"
#include "validate/trial.hpp"

void fftbook::prepare_backend() {
  try {
    start_device();
  } catch (const Error& error) {
    trial().skip(message::Unavailable{error.what()}, error.what());
  }
}
