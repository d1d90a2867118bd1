#pragma once

#include <algorithm>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

// Long work that can be put down and taken up again, so that a page need not wait for it. It is
// written as coroutines, and done in short steps. Where those end has no effect on the result.

namespace decant {

/// What is to be done next in some work. That is the innermost task, and the loop that it is in.
struct Progress {
  std::coroutine_handle<> task;
  void (*runSlice)(void* loop, Progress& progress) = nullptr;
  void* loop = nullptr;

  /// Does one step, and returns whether that was the last. What a task throws comes out of here.
  bool step() {
    if (loop != nullptr) {
      runSlice(loop, *this);
    } else if (task) {
      task.resume();
    }
    return !task;
  }
};

/// What every task's coroutine has, whatever its result.
struct TaskPromise {
  Progress* progress = nullptr;
  std::coroutine_handle<> caller;

  // NOLINTBEGIN(readability-identifier-naming, *-to-static): the language looks for these.
  std::suspend_always initial_suspend() noexcept { return {}; }
  [[nodiscard]] std::suspend_always final_suspend() const noexcept {
    progress->task = caller;
    return {};
  }
  [[noreturn]] void unhandled_exception() { throw; }
  // NOLINTEND(readability-identifier-naming, *-to-static)
};

// NOLINTBEGIN(readability-identifier-naming): as above.
template <class Result>
struct TaskResult : TaskPromise {
  std::optional<Result> result;

  void return_value(Result&& value) { result.emplace(std::move(value)); }
  Result take() { return std::move(*result); }  // NOLINT(*-optional-access): it has finished.
};

template <>
struct TaskResult<void> : TaskPromise {
  void return_void() {}
  void take() {}
};

/// Work that gives a `Result`. Nothing is done until it is awaited, finished or begun, and whatever
/// it refers to must last until it ends. A step ends wherever one task starts or ends another.
template <class Result = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : TaskResult<Result> {
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  /// Makes it the work that `progress` steps through.
  void begin(Progress& progress) {
    handle_.promise().progress = &progress;
    progress.task = handle_;
  }

  /// Does all of it now.
  Result finish() && {
    Progress progress;
    begin(progress);
    while (!progress.step()) {
    }
    return await_resume();
  }

  [[nodiscard]] bool await_ready() const { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> caller) {
    handle_.promise().caller = caller;
    begin(*caller.promise().progress);
  }
  Result await_resume() { return handle_.promise().take(); }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

/// Awaited, it ends a step.
using Pause = std::suspend_always;

/// A loop that is no coroutine, which keeps it small and fast.
template <class Advance>
struct [[nodiscard]] Repeat {
  std::uint32_t stride;
  Advance advance;

  [[nodiscard]] bool await_ready() const { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> task) {
    task.promise().progress->loop = this;
    task.promise().progress->runSlice = [](void* loop, Progress& progress) {
      auto* const self = static_cast<Repeat*>(loop);
      for (std::uint32_t left = self->stride; left > 0; --left) {
        if (self->advance()) continue;
        progress.loop = nullptr;
        return;
      }
    };
  }
  void await_resume() const {}
};
// NOLINTEND(readability-identifier-naming)

/// How many turns of a loop make a step, if each is a few sums, and if each searches a mesh.
inline constexpr std::uint32_t kLightStride = 8192;
inline constexpr std::uint32_t kHeavyStride = 128;

/// Awaited, it calls `advance()` until that returns false, `stride` times in a step.
template <class Advance>
Repeat<Advance> repeatWhile(Advance advance, std::uint32_t stride = kLightStride) {
  return {.stride = stride, .advance = advance};
}

/// Awaited, it calls `visit(i)` for each `i` under `count`, in order.
auto forEach(std::size_t count, auto visit, std::uint32_t stride = kLightStride) {
  const auto advance = [count, visit, i = std::uint32_t{0}]() mutable {
    if (i == count) return false;
    visit(i++);
    return true;
  };
  return repeatWhile(advance, stride);
}

/// How much new memory is written in a step. The system maps each page when it is first touched,
/// which takes up to 3 ms a megabyte in a virtual machine.
inline constexpr std::size_t kBytesInStep = std::size_t{1} << 19U;

/// Awaited, it lengthens a list to `count`, with copies of a `filler` if there is one.
template <class Item>
auto lengthen(std::vector<Item>& list, std::size_t count, auto... filler) {
  list.reserve(count);
  const auto advance = [&list, count, filler...] {
    list.resize(std::min(count, list.size() + kBytesInStep / sizeof(Item)), filler...);
    return list.size() < count;
  };
  return repeatWhile(advance, 1);
}

}  // namespace decant
