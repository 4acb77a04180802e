#include "host/cli/parallel.h"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace hlocheck {
namespace {

constexpr size_t kMostWaitingPerThread = 32;

class OrderedWork {
 public:
  OrderedWork(size_t count, size_t threads, const std::function<FileReport(size_t)>& produce,
              const std::function<void(FileReport)>& consume)
      : count_(count),
        window_(threads * kMostWaitingPerThread),
        produce_(produce),
        consume_(consume) {}

  void Work() {
    try {
      for (size_t index = Claim(); index < count_; index = Claim()) Deliver(index, produce_(index));
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!exception_) exception_ = std::current_exception();
      advanced_.notify_all();
    }
  }

  void Rethrow() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  size_t Claim() {
    std::unique_lock lock(mutex_);
    advanced_.wait(lock, [&] { return exception_ || claimed_ < consumed_ + window_; });
    return exception_ || claimed_ == count_ ? count_ : claimed_++;
  }

  // The thread that finds the next result consumes it, outside the lock, so that the others go on
  // producing. They cannot find a next one until `consumed_` has grown.
  void Deliver(size_t index, FileReport report) {
    std::unique_lock lock(mutex_);
    waiting_.emplace(index, std::move(report));
    while (auto next = waiting_.extract(consumed_)) {
      lock.unlock();
      consume_(std::move(next.mapped()));
      lock.lock();
      ++consumed_;
      advanced_.notify_all();
    }
  }

  const size_t count_;
  const size_t window_;
  const std::function<FileReport(size_t)>& produce_;
  const std::function<void(FileReport)>& consume_;

  std::mutex mutex_;
  std::condition_variable advanced_;
  size_t claimed_ = 0;
  size_t consumed_ = 0;
  std::map<size_t, FileReport> waiting_;
  std::exception_ptr exception_;
};

}  // namespace

void ProduceInOrder(size_t count, unsigned jobs, const std::function<FileReport(size_t)>& produce,
                    const std::function<void(FileReport)>& consume) {
  if (jobs == 0 && count > 1) jobs = std::thread::hardware_concurrency();
  const size_t threads = std::max<size_t>(1, std::min<size_t>(jobs, count));
  OrderedWork work(count, threads, produce, consume);
  {
    std::vector<std::jthread> others;
    for (size_t i = 1; i < threads; ++i) others.emplace_back([&work] { work.Work(); });
    work.Work();
  }
  work.Rethrow();
}

}  // namespace hlocheck
