#include "conveyor.hpp"

#include "core/error.hpp"

namespace fftbook::ch20 {

void Conveyor::Queue::push(Batch* batch) {
  const std::lock_guard lock(mutex_);
  batches_.push_back(batch);
  changed_.notify_one();
}

Batch* Conveyor::Queue::pop() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return is_closed_ || !batches_.empty(); });
  if (batches_.empty()) return nullptr;
  Batch* const first = batches_.front();
  batches_.pop_front();
  return first;
}

void Conveyor::Queue::close() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

Conveyor::Conveyor(const Job& its_job, ThreadPool pool, std::span<double> memory)
    : job(its_job), buffers_(pool.buffers) {
  const std::size_t each = pool.room_for(job) / pool.buffers;
  for (std::size_t i = 0; i < pool.buffers; ++i) {
    buffers_[i] = {&memory[i * each], &memory[i * each + job.capacity * std::size_t(job.recipe.samples)]};
    empty_.push(&buffers_[i]);
  }
  for (std::size_t i = 0; i < pool.readers; ++i) threads_.emplace_back(&Conveyor::keep_reading, this);
  for (std::size_t i = 0; i < pool.writers; ++i) threads_.emplace_back(&Conveyor::keep_writing, this);
}

Conveyor::~Conveyor() {
  next_to_read_ = job.batches;
  empty_.close();
  finished_.close();
  for (std::thread& thread : threads_) thread.join();
}

void Conveyor::keep_reading() {
  while (Batch* const batch = empty_.pop()) {
    if ((batch->number = next_to_read_++) >= job.batches) return;
    job.read(*batch);
    read_.push(batch);
  }
}

void Conveyor::keep_writing() {
  while (Batch* const batch = finished_.pop()) {
    job.write(*batch);
    empty_.push(batch);
  }
}

Batch* Conveyor::take() {
  if (taken_ == job.batches) return nullptr;
  if (held_.size() == buffers_.size()) {
    throw Error("take() would wait for ever, because you hold every buffer. Hand a finished batch over first");
  }
  ++taken_;
  return held_.emplace_back(read_.pop());
}

void Conveyor::hand_over(Batch* batch) {
  if (std::erase(held_, batch) == 0) {
    throw Error(batch == nullptr ? "hand_over() was given a null pointer"
                                 : "hand_over() was given the same batch twice");
  }
  on_hand_over(*batch);
  finished_.push(batch);
}

}  // namespace fftbook::ch20
