#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/id.h"

namespace decant {

/// Snapshots know these by number, so new ones go at the end.
enum class EventType : std::uint8_t {
  kPourStart,
  kPourEnd,
  kReceive,
  kOverflow,
  kEmpty,
  kSettle,
  kGlug,
  kFull
};

struct Event {
  EventType type = EventType::kPourStart;
  double time = 0.0;
  Id body = kNoId;
  Id source = kNoId;    ///< For `kReceive`.
  double volume = 0.0;  ///< For `kReceive` and `kGlug`, m³.

  static void fields(auto& self, auto& visit) {
    visit(self.type, self.time, self.body, self.source, self.volume);
  }
};

/// What has happened since the events were last collected, in time order.
class EventLog {
 public:
  void note(EventType type, double time, Id body, double volume = 0.0) {
    events_.push_back({.type = type, .time = time, .body = body, .volume = volume});
  }

  /// All that one body gets from another is one event, at the time of the first of it.
  void noteReceived(double time, Id body, Id source, double volume) {
    const auto earlier = std::ranges::find_if(events_, [&](const Event& event) {
      return event.type == EventType::kReceive && event.body == body && event.source == source;
    });
    if (earlier != events_.end()) {
      earlier->volume += volume;
      return;
    }
    events_.push_back({.type = EventType::kReceive,
                       .time = time,
                       .body = body,
                       .source = source,
                       .volume = volume});
  }

  void forget(Id body) {
    std::erase_if(events_, [body](const Event& event) { return event.body == body; });
  }
  void clear() { events_.clear(); }

  [[nodiscard]] const std::vector<Event>& all() const { return events_; }

  static void fields(auto& self, auto& visit) { visit(self.events_); }

 private:
  std::vector<Event> events_;
};

}  // namespace decant
