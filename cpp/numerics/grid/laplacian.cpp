#include "numerics/grid/laplacian.h"

namespace decant {

void Laplacian::findEvenRows(ThreadPool& threads) {
  const auto work = [faces = dataOf(weights), diagonals = diagonal.data(), to = isEven.data(),
                     strides = grid.strides(), dimensions = grid.dimensions()](const Row& row) {
    const auto isUnknown = [diagonals](Index i) { return Float4() < fourAt(diagonals, i); };
    bool even = true;
    for (Index i = row.first; i < row.end && even; i += Grid::kGroup) {
      if (!Float4::any(isUnknown(i))) continue;
      Float4::Mask isUneven{};
      for (int axis = 0; axis < dimensions; ++axis) {
        const Index next = strides[axis];
        isUneven |= (isUnknown(i - next) & ~equal(fourAt(faces[axis], i), 1.0F)) |
                    (isUnknown(i + next) & ~equal(fourAt(faces[axis], i + next), 1.0F));
      }
      even = !Float4::any(isUneven & isUnknown(i));
    }
    to[row.first / Grid::kGroup] = even ? 1 : 0;
  };
  grid.forEachRow(threads, grid.interior(), work);
}

}  // namespace decant
