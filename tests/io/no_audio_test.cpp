// Takes the place of audio_test.cpp in a build without libsndfile.
#include "support.hpp"

namespace fftbook::testing {

TEST_CASE("audio without libsndfile says what to install") {
  CHECK(refusal(std::string("RIFF\x24\0\0\0WAVEfmt \x10\0\0\0", 20)) == Mentions{"libsndfile1-dev"});
}

}  // namespace fftbook::testing
