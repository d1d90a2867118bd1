#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "world/keyframe.h"
#include "world/world.h"

namespace decant {

/// Keyframes of a stretch of a world's time. Any frame between two of them is reached by making the
/// same calls again from the earlier one. So where they lie changes no result, and they are put
/// closest where frames took longest.
class Clip {
 public:
  /// Counts the places that a keyframe can be: twice the frames that have ended, and one more once
  /// the next frame's commands have been given.
  using Mark = std::uint32_t;

  /// Bytes for each frame. A clip is thinned to this, while no more than 8 frames share a keyframe.
  static constexpr std::size_t kAllowance = 4800;
  /// Bytes. It is thinned to this however far apart that leaves its keyframes.
  static constexpr std::size_t kMostSize = std::size_t{64} << 20U;

  /// It starts with the world as it is.
  explicit Clip(const World& world, std::size_t mostSize = kMostSize);

  /// Call it as each frame ends, with the seconds that it took.
  void noteFrame(const World& world, Mark mark, double work);
  /// Takes a keyframe that is never dropped.
  void keep(const World& world, Mark mark) { add(world, mark, true); }
  /// Call it after the last frame.
  void finish(std::size_t allowance = kAllowance);

  /// The last keyframe at or before a mark, and where that is.
  [[nodiscard]] Keyframe keyframeBefore(Mark mark) const;
  [[nodiscard]] Mark markBefore(Mark mark) const { return entryBefore(mark).mark; }
  /// The memory that only it holds, in bytes.
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  struct Entry {
    Mark mark = 0;
    bool isNeeded = false;  ///< What led up to it is not to be played again.
    double work = 0.0;      ///< The time that the frames since the last entry took, s.
    Keyframe keyframe;      ///< With the repeats in its sections folded.
  };

  [[nodiscard]] const Entry& entryBefore(Mark mark) const;
  [[nodiscard]] static std::size_t sizeAfter(const Entry& entry, const Entry& earlier);
  void add(const World& world, Mark mark, bool isNeeded);
  /// Drops the keyframes that save least, until it fits or they are `widestGap` marks apart.
  void thinTo(std::size_t size, Mark widestGap);
  /// Drops those that come less than `spacing_` after the last. Returns whether more could go.
  bool thinOnce(Mark widestGap);

  Bytes first_;  ///< The sections of the first keyframe, which the others are folded against.
  std::vector<Entry> entries_;
  std::size_t mostSize_;
  std::size_t size_ = 0;
  /// The work after which a keyframe is due. At first, about what it takes to open and draw one. s.
  double spacing_ = 1e-3;
  double work_ = 0.0;
  Mark lastMark_ = 0;
};

}  // namespace decant
