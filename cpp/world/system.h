#pragma once

#include <memory>
#include <typeinfo>
#include <utility>
#include <vector>

#include "base/id_lists.h"
#include "base/thread_pool.h"
#include "coupling/liquids.h"
#include "coupling/solids.h"
#include "world/thing_table.h"
#include "world/world_state.h"

namespace decant {

class SnapshotReader;
class SnapshotWriter;
struct RenderMesh;

/// All of its world that a system may touch.
struct Context {
  const Settings& settings;
  const Clock& clock;
  IdSource& ids;
  Ledger& ledger;
  Catalog& catalog;
  EventLog& events;
  Solids& solids;
  Liquids& liquids;
  ThreadPool& threads;
};

/// One fixed step, which lasts `Settings::step`.
struct Step {
  FramePoint point;
  double time = 0.0;  ///< When it ends, s.
  /// What changes slowly, as heat does, is brought up to date only in some steps. In those this is
  /// the time since the last, s, and in the others 0.
  double slowTime = 0.0;
};

/// A frame that has just ended. It may have held any number of steps.
struct FrameEnd {
  bool isInstant = false;   ///< It had no duration.
  double speedScale = 1.0;  ///< See `FramePoint`.

  /// Ends the frame for something that the application moves.
  void applyTo(auto& moved) const {
    if (isInstant) {
      moved.endInstant();
    } else {
      moved.endFrame(speedScale);
    }
  }
};

/// A thing that has a mesh.
struct Drawable {
  /// The stamp of a thing that may look different every time.
  static constexpr double kChanging = -1.0;

  Id id;
  Kind kind;
  double stamp;  ///< A count of changes: while it stays the same, so does the mesh.
};

/// Joins one solver to a world. It owns that solver's things, and gives them their commands, their
/// part of the step, their accounts, their snapshot sections and their drawing.
///
/// A command's arguments must be finite and in range. An unknown id or a limit passed throws
/// `Error` and changes nothing. The world calls each of these hooks on every system, in the order
/// in which they were added, but for those that take the id of a system's own thing.
class System {
 public:
  virtual ~System() = default;
  System(const System&) = delete;
  System& operator=(const System&) = delete;

  // The phases of a step, in their order.

  /// Decide what the things that the world itself works will do.
  virtual void steer(const Step& /*step*/) {}
  /// Move kinematic solids, and the liquid that they carry. `Solids` is out of date until all have.
  virtual void moveSolids(const Step& /*step*/) {}
  /// Move what lies in liquid or round solids, and holds no liquid itself.
  virtual void moveImmersed(const Step& /*step*/) {}
  /// Get ready for `LiquidLocator::locate`.
  virtual void prepareTransfer(const Step& /*step*/) {}
  /// Move liquid from one body to another.
  virtual void transfer(const Step& /*step*/) {}
  /// Count what was transferred.
  virtual void measure(const Step& /*step*/) {}
  /// Move liquid that lies in the open.
  virtual void moveBulk(const Step& /*step*/) {}
  /// Whether nothing of its own is moving. A world of idle systems is asleep.
  [[nodiscard]] virtual bool isIdle() const = 0;
  /// Whether time changes it even so, as it cools a drink. If not, a sleeping world takes no steps.
  [[nodiscard]] virtual bool isAging() const { return false; }

  /// Not called for a frame of no duration.
  virtual void beginFrame() {}
  virtual void endFrame(const FrameEnd& /*frame*/) {}

  // Commands for a thing of its own.

  /// Its liquid goes to the `removed` account.
  virtual void remove(Id id) { refuseId(id); }
  virtual void place(Id id, const Pose& /*pose*/) { refuseId(id); }
  /// It takes up this motion at once, with no jolt.
  virtual void teleport(Id id, const Motion& /*to*/) { refuseId(id); }
  /// Null unless it is something that `place` moves.
  [[nodiscard]] virtual const Motion* motionOf(Id /*id*/) const { return nullptr; }
  /// At the end of the last frame.
  [[nodiscard]] virtual const Pose& poseOf(Id id) const {
    const Motion* motion = motionOf(id);
    if (motion == nullptr) refuseId(id);
    return motion->present();
  }

  // News of any system's things, for what is joined to them or lies in them.

  virtual void beforeRemove(Id /*id*/, Kind /*kind*/) {}
  virtual void beforeTeleport(Id /*id*/, const Motion& /*from*/, const Motion& /*to*/) {}
  virtual void afterGravityChange() {}
  virtual void afterAirChange() {}

  /// Adds the liquid that it holds, summed from the solver's own state so that a leak would show.
  virtual void addToAccounts(Accounts& /*accounts*/) const {}

  virtual void save(SnapshotWriter& out) const = 0;
  /// Called once, on a new system. A checksum catches accidents; this must keep bytes that pass it
  /// from indexing out of bounds, by throwing `Error`.
  virtual void load(SnapshotReader& in) = 0;

  // Drawing only reads, so it never changes a result. A mesher's scratch is `mutable`.

  virtual void listDrawables(std::vector<Drawable>& /*drawables*/) const {}
  /// Fills an empty mesh with one of those, as it is at the end of the last frame.
  virtual void draw(Id id, RenderMesh& /*out*/) const { refuseId(id); }

 protected:
  explicit System(const Context& context) : world_(context) {}

  Context world_;
};

/// A world's systems, in the order in which they were added.
class SystemList {
 public:
  SystemList() = default;
  SystemList(const SystemList&) = delete;
  SystemList& operator=(const SystemList&) = delete;

  void add(std::unique_ptr<System> system) { systems_.push_back(std::move(system)); }

  /// Throws `Error` if there is none of that type.
  template <class AnySystem>
  [[nodiscard]] AnySystem& get() const {
    return static_cast<AnySystem&>(find(typeid(AnySystem)));
  }
  [[nodiscard]] auto begin() const { return systems_.begin(); }
  [[nodiscard]] auto end() const { return systems_.end(); }

 private:
  [[nodiscard]] System& find(const std::type_info& type) const;

  std::vector<std::unique_ptr<System>> systems_;
};

/// What a system is made with. Its constructor takes the earlier systems that it needs, and enters
/// its things in the table. It keeps only the context.
struct SystemSetup {
  Context context;
  ThingTable& things;
  SystemList& systems;
};

}  // namespace decant
