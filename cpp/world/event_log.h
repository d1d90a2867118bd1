#pragma once

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <vector>

#include "base/id.h"
#include "base/vectors.h"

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
  kFull,
  kSplash,
  kClink,
  kMelt
};

struct Event {
  EventType type = EventType::kPourStart;
  double time = 0.0;
  Id body = kNoId;
  /// What poured it, for `kReceive`. What fell in or struck, for `kSplash` and `kClink`. The ice,
  /// for `kMelt`.
  Id source = kNoId;
  double volume = 0.0;  ///< For `kReceive` and `kGlug`, m³.
  Id other = kNoId;     ///< What was struck, for `kClink`.
  Vec3 position{0.0};   ///< For `kSplash` and `kClink`.
  double speed = 0.0;   ///< The same, m/s.

  static void fields(auto& self, auto& visit) {
    visit(self.type, self.time, self.body, self.source, self.volume);
    visit.added("Event.other", self.other);
    visit.added("Event.position", self.position);
    visit.added("Event.speed", self.speed);
  }
};

/// What has happened since the events were last collected, in time order.
class EventLog {
 public:
  void note(EventType type, double time, Id body, double volume = 0.0) {
    events_.push_back({.type = type, .time = time, .body = body, .volume = volume});
  }

  void noteMelted(double time, Id body, Id ice) {
    events_.push_back({.type = EventType::kMelt, .time = time, .body = body, .source = ice});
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

  /// A splash or a clink. Those of one pair that an ear could not tell apart are one event, with
  /// the place and speed of the hardest.
  void noteImpact(const Event& impact) {
    constexpr double kOneSound = 0.05;  // s
    for (Event& earlier : std::views::reverse(events_)) {
      if (earlier.time < impact.time - kOneSound) break;
      if (earlier.type != impact.type || earlier.body != impact.body ||
          earlier.source != impact.source || earlier.other != impact.other) {
        continue;
      }
      if (impact.speed > earlier.speed) earlier.position = impact.position;
      earlier.speed = std::max(earlier.speed, impact.speed);
      return;
    }
    events_.push_back(impact);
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
