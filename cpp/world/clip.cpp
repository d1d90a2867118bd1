#include "world/clip.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include "base/repeats.h"

namespace decant {
namespace {

// A browser's clock may be too coarse to see a frame. s.
constexpr double kLeastWork = 2e-5;
constexpr double kSpacingGrowth = 1.2;
constexpr Clip::Mark kUsualWidestGap = 2 * 8;

}  // namespace

Clip::Clip(const World& world, std::size_t mostSize)
    : first_(world.keyframe().sections), mostSize_(mostSize), size_(first_.size()) {
  keep(world, 0);
}

void Clip::noteFrame(const World& world, Mark mark, double work) {
  lastMark_ = mark;
  work_ += std::max(work, kLeastWork);
  if (work_ < spacing_) return;
  add(world, mark, false);
  // With room to spare, so that it is not thinned in every frame.
  if (size_ > mostSize_) thinTo(mostSize_ / 4 * 3, std::numeric_limits<Mark>::max());
}

void Clip::finish(std::size_t allowance) { thinTo(allowance * (lastMark_ / 2), kUsualWidestGap); }

Keyframe Clip::keyframeBefore(Mark mark) const {
  Keyframe keyframe = entryBefore(mark).keyframe;
  keyframe.sections = unfoldRepeats(keyframe.sections, first_);
  return keyframe;
}

// An attachment lasts through a run of keyframes, and is counted where it first comes.
std::size_t Clip::sizeAfter(const Entry& entry, const Entry& earlier) {
  const auto& [sections, attachments, reservedIds] = entry.keyframe;
  std::size_t size = sizeof(entry) + sections.size() + attachments.size() * sizeof(Attachment);
  for (const auto& [thing, bytes] : attachments) {
    const bool isCounted = bytes == 0 || std::ranges::contains(earlier.keyframe.attachments, thing,
                                                               &Attachment::thing);
    if (!isCounted) size += bytes;
  }
  return size;
}

const Clip::Entry& Clip::entryBefore(Mark mark) const {
  return *std::prev(std::ranges::upper_bound(entries_, mark, {}, &Entry::mark));
}

void Clip::add(const World& world, Mark mark, bool isNeeded) {
  Entry entry{.mark = mark, .isNeeded = isNeeded, .work = work_, .keyframe = world.keyframe()};
  entry.keyframe.sections = foldRepeats(entry.keyframe.sections, first_);
  const std::size_t size =
      entries_.empty() ? sizeAfter(entry, {}) : sizeAfter(entry, entries_.back());
  entries_.push_back(std::move(entry));
  size_ += size;
  work_ = 0.0;
}

void Clip::thinTo(std::size_t size, Mark widestGap) {
  while (size_ > size) {
    spacing_ *= kSpacingGrowth;
    if (!thinOnce(widestGap)) return;
  }
}

bool Clip::thinOnce(Mark widestGap) {
  bool canThinMore = false;
  std::size_t kept = 1;
  size_ = first_.size() + sizeAfter(entries_.front(), {});
  for (std::size_t i = 1; i < entries_.size(); ++i) {
    Entry& entry = entries_[i];
    const bool isLast = i + 1 == entries_.size();
    const Mark gap = (isLast ? lastMark_ : entries_[i + 1].mark) - entries_[kept - 1].mark;
    const bool mayGo = !entry.isNeeded && gap <= widestGap;
    if (mayGo && entry.work < spacing_) {
      (isLast ? work_ : entries_[i + 1].work) += entry.work;
      continue;
    }
    canThinMore = canThinMore || mayGo;
    size_ += sizeAfter(entry, entries_[kept - 1]);
    std::swap(entries_[kept++], entry);
  }
  entries_.resize(kept);
  return canThinMore;
}

}  // namespace decant
