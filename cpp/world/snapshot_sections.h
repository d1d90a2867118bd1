#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "world/keyframe.h"
#include "world/snapshot_file.h"

// State as the sections of a snapshot. Its owner lists them once, for both directions:
//   static void sections(auto& self, auto& visit) { visit.optionalSection("RODS", self.rods); }
// A tag has four letters. A section is required only if every snapshot since format 1 has it, so
// every new section is optional.
//
// A keyframe is written in the same way. There a system attaches what it has prepared, in place of
// saving what that was made from, and takes it back in the same order.

namespace decant {

class SnapshotWriter {
 public:
  SnapshotWriter() = default;
  /// For a keyframe.
  explicit SnapshotWriter(std::vector<Attachment>& attachments) : attachments_(&attachments) {}

  [[nodiscard]] bool isKeyframe() const { return attachments_ != nullptr; }
  void attach(std::shared_ptr<const void> thing, std::size_t size = 0);

  void section(std::string_view tag, const auto&... values) { add(tag, archiveOf(values...)); }
  /// It is left out while the value is at its default. So a build that does not know the section
  /// can open every snapshot that has no use for it.
  template <class T>
  void optionalSection(std::string_view tag, const T& value) {
    const ArchiveWriter archive = archiveOf(value);
    if (archive.bytes() != archiveOf(T{}).bytes()) add(tag, archive);
  }

  [[nodiscard]] std::vector<Section> finish() { return std::move(sections_); }

 private:
  [[nodiscard]] static ArchiveWriter archiveOf(const auto&... values) {
    ArchiveWriter write;
    write(values...);
    return write;
  }
  void add(std::string_view tag, const ArchiveWriter& archive);

  std::vector<Section> sections_;
  std::vector<Attachment>* attachments_ = nullptr;
};

/// Throws `Error` for a section that is damaged, or that holds a field which this build lacks.
class SnapshotReader {
 public:
  explicit SnapshotReader(std::vector<Section> sections) : unread_(std::move(sections)) {}
  /// The keyframe must outlive it.
  explicit SnapshotReader(const Keyframe& keyframe);

  [[nodiscard]] bool isKeyframe() const { return attachment_ != nullptr; }
  /// The next attachment, which must have been a `std::shared_ptr<T>`.
  template <class T>
  [[nodiscard]] std::shared_ptr<T> attached() {
    return std::static_pointer_cast<T>(std::const_pointer_cast<void>((attachment_++)->thing));
  }

  void section(std::string_view tag, auto&... values) {
    ArchiveReader::require(optionalSection(tag, values...), "a section is missing");
  }
  /// Returns whether the snapshot has it. If not, the values stay as they are.
  bool optionalSection(std::string_view tag, auto&... values) {
    const std::optional<Section> section = take(tag);
    if (!section) return false;
    // NOLINTNEXTLINE(misc-const-correctness): the check cannot see into a pack.
    ArchiveReader read(section->bytes, section->addedFields);
    try {
      read(values...);
    } catch (const Error&) {
      // An unknown field puts all that follows it out of place, which looks like damage.
      requireKnownFields(read);
      throw;
    }
    requireKnownFields(read);
    ArchiveReader::require(read.isFinished(), "a section is too long");
    return true;
  }

  /// A section as it was saved, if the snapshot has it. It then counts as read.
  [[nodiscard]] std::optional<Section> take(std::string_view tag);

  /// Throws `Error`, naming it, if there is a section that nothing has asked for. Skipping it would
  /// lose part of the world without a word.
  void finish() const;

 private:
  static void requireKnownFields(const ArchiveReader& read);

  std::vector<Section> unread_;
  const Attachment* attachment_ = nullptr;
};

}  // namespace decant
