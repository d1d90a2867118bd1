#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "base/archive.h"
#include "base/id.h"

namespace decant {

/// Something that took long to prepare, and that a keyframe shares with its world.
struct Attachment {
  std::shared_ptr<const void> thing;
  std::size_t size = 0;  ///< In bytes, if the world would soon have let go of it; otherwise 0.
};

/// A world at one moment, for going back to within the module. It is a snapshot less what is
/// attached, so it is small, and opening it prepares nothing again.
struct Keyframe {
  Bytes sections;
  std::vector<Attachment> attachments;
  Id reservedIds = kNoId;
};

}  // namespace decant
