#include "solvers/jet/sheet.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "laws/sheets.h"

namespace decant {
namespace {

constexpr std::size_t kStrandsInSheet = 4;
// Their numbers follow those that rims give.
constexpr std::uint32_t kFirstSheetBranch = 16;
// Under this Reynolds number a stream is too thick to spread, and heaps up instead.
constexpr double kLeastSheetReynolds = 100.0;
// A strand with less than this share of the flow is drawn into its neighbours.
constexpr double kLeastSheetShare = 0.06;
// Of its speed into the solid. An estimate of what the boundary layer leaves a few radii out.
constexpr double kSpeedKept = 0.4;

}  // namespace

bool makesSheet(const Parcel& parcel, const Outcome& outcome) {
  const Impact& impact = outcome.impact;
  return outcome.afloat != nullptr && outcome.fate.kind == Fate::Kind::kFlying && !parcel.divided &&
         parcel.age > kTimeToLeave &&
         impact.normalSpeed() * impact.diameter >
             kLeastSheetReynolds * parcel.liquid.medium.kinematicViscosity();
}

void spreadIntoSheet(Parcel& parcel, Outcome& outcome, std::vector<Offcut>& sheet) {
  const Impact& impact = outcome.impact;
  const Vec3 heading = glm::normalize(impact.velocity);
  const Vec3 glancing = alongPlane(impact.velocity, impact.normal);
  const double speed = std::hypot(glm::length(glancing), kSpeedKept * impact.normalSpeed());
  // The first strand runs straight on. The bias keeps the fan from spinning when the blow is
  // square.
  const Vec3 first = directionOr(alongPlane(heading + 0.15 * parcel.across, impact.normal),
                                 basisAcross(impact.normal).u);
  const Vec3 second = glm::cross(impact.normal, first);

  std::array<Vec3, kStrandsInSheet> ways{};
  std::array<double, kStrandsInSheet> flows{};
  double whole = 0.0;
  for (std::size_t i = 0; i < kStrandsInSheet; ++i) {
    const double angle = 2.0 * kPi * static_cast<double>(i) / kStrandsInSheet;
    ways[i] = first * std::cos(angle) + second * std::sin(angle);
    whole += flows[i] = sheetFlowToward(glm::dot(heading, ways[i]));
  }
  const double least = kLeastSheetShare * whole;
  whole = 0.0;
  for (double& flow : flows) whole += flow = flow < least ? 0.0 : flow;

  parcel.spreading = speed * kPi / kStrandsInSheet;
  Portion liquid = parcel.liquid;
  outcome.slowing += parcel.velocity;
  for (std::uint32_t i = 0; i < kStrandsInSheet; ++i) {
    if (flows[i] == 0.0) continue;
    const double share = flows[i] / whole;
    Parcel& part = sheet.emplace_back(kFirstSheetBranch + i, parcel).parcel;
    part.liquid = liquid.split(share * parcel.liquid.volume);
    part.velocity = impact.wallVelocity + ways[i] * speed;
    part.across = glm::cross(impact.normal, ways[i]);
    part.halfWidth = 0.5 * impact.diameter;
    part.flow *= share;
    part.section = part.flow / speed;
    part.divided = true;
    outcome.slowing -= part.velocity * share;
  }
  // What rounding has left.
  sheet.back().parcel.liquid += liquid;
  parcel.landed = true;
}

}  // namespace decant
