#pragma once

#include <cstdint>
#include <queue>
#include <vector>

namespace decant {

/// A priority queue of indices, which gives the one of least cost first.
class MinQueue {
 public:
  struct Entry {
    double cost;
    std::uint32_t index;
  };

  [[nodiscard]] bool empty() const { return heap_.empty(); }
  void push(double cost, std::uint32_t index) { heap_.push({.cost = cost, .index = index}); }
  Entry pop() {
    const Entry least = heap_.top();
    heap_.pop();
    return least;
  }

 private:
  struct IsLater {
    [[gnu::always_inline]] bool operator()(const Entry& a, const Entry& b) const {
      return a.cost != b.cost ? a.cost > b.cost : a.index > b.index;
    }
  };

  std::priority_queue<Entry, std::vector<Entry>, IsLater> heap_;
};

}  // namespace decant
