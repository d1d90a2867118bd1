#include "world/snapshot_sections.h"

#include <algorithm>
#include <string>

namespace decant {
namespace {

std::string_view tagOf(const Section& section) { return {section.tag.data(), section.tag.size()}; }

[[noreturn]] void refuseUnknown(const char* part, std::string_view name) {
  throw Error(ErrorCode::kInvalidSnapshot,
              "The snapshot has the " + std::string(part) + " \"" + std::string(name) +
                  "\", which this build does not know. Open it with the build of Decant that saved "
                  "it, or a later one.");
}

}  // namespace

void SnapshotWriter::add(std::string_view tag, const ArchiveWriter& archive) {
  Section section{.bytes = archive.bytes(), .addedFields = archive.addedFields()};
  tag.copy(section.tag.data(), section.tag.size());
  sections_.push_back(std::move(section));
}

void SnapshotWriter::attach(std::shared_ptr<const void> thing, std::size_t size) {
  attachments_->push_back({.thing = std::move(thing), .size = size});
}

SnapshotReader::SnapshotReader(const Keyframe& keyframe)
    : attachment_(keyframe.attachments.data()) {
  ArchiveReader{keyframe.sections}(unread_);
}

void SnapshotReader::finish() const {
  if (!unread_.empty()) refuseUnknown("section", tagOf(unread_.front()));
}

std::optional<Section> SnapshotReader::take(std::string_view tag) {
  const auto found = std::ranges::find(unread_, tag, tagOf);
  if (found == unread_.end()) return std::nullopt;
  Section section = std::move(*found);
  unread_.erase(found);
  return section;
}

void SnapshotReader::requireKnownFields(const ArchiveReader& read) {
  if (const std::string* name = read.unknownField()) refuseUnknown("field", *name);
}

}  // namespace decant
