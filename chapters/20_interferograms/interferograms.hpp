/// @file
/// Chapter 20's contract: interferograms in, spectra out, in double precision.
///
/// The first three functions are written for you: each launches one of your kernels in `stream`, and does not wait for
/// it. Their pointers are device pointers, and every array has fewer than 2^31 elements.
#pragma once

#include <deque>

#include "20_interferograms/given/conveyor.hpp"
#include "20_interferograms/given/lane.hpp"

/// A sounder's processing, from the textbook flow to a pipeline.
namespace fftbook::ch20 {

/// Step `centre`: the Centre of each of `count` interferograms of `n` samples, which lie end to end.
void find_centres(const double* samples, int n, int count, Centre* centres, cudaStream_t stream);

/// Step `apodise`: makes a row of `size` in `padded` from each interferogram.
///
/// The sample at zpd + d, less the mean and times `taper.weight(d, zpd, n)`, goes to place d mod `size`. If two land on
/// one place they are added, and a place that gets none is 0. The half-width is less than `size`, but the window may
/// reach beyond either end of the samples.
void apodise(const double* samples, int n, int count, const Centre* centres, Taper taper, double* padded, int size,
             cudaStream_t stream);

/// Step `phase`: for each of `total` bins F, the real part of F·e^(−ip), where p is the angle of the same element of
/// `phase_bins`, or 0 if that element is 0. `phase_bins` may be `bins` itself, which gives |F|.
void correct_phase(const double2* bins, const double2* phase_bins, double* spectra, int total, cudaStream_t stream);

/// Step `serial`: puts in the lane's stream all the work that takes `count` interferograms from `lane.samples` to
/// `lane.spectra`, by `lane.recipe`. It does not wait for any of it.
void launch_spectra(Lane& lane, int count);

/// Step `serial`: does the whole job, one thing after another.
void run_serial(const Job& job);

/// Step `pipeline`: takes every batch from `conveyor`, and hands each over once its spectra have arrived. The lanes
/// work at the same time. There are fewer of them than the queues have buffers.
void run_pipeline(Conveyor& conveyor, std::deque<Lane>& lanes);

}  // namespace fftbook::ch20
