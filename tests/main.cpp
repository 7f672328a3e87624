// The entry point of the workbook's own tests. Chapter tests have theirs in common/validate/.
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "support/skip.hpp"

int main(int argc, char** argv) { return fftbook::final_status(doctest::Context(argc, argv).run()); }
