#pragma once

#include <algorithm>
#include <functional>

namespace decant {

/// Sorts a list that is short or seldom sorted. It takes about twice as long as `std::sort`, each
/// use of which adds some kilobytes to the download.
template <class Less = std::ranges::less, class Key = std::identity>
void heapSort(auto& list, Less less = {}, Key key = {}) {
  std::ranges::make_heap(list, less, key);
  std::ranges::sort_heap(list, less, key);
}

}  // namespace decant
