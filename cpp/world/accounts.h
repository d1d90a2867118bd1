#pragma once

#include "world/world_state.h"

namespace decant {

/// Where all the liquid is:
/// added - removed = inVessels + inPipes + inJets + inParticles + inPuddles + escaped.
struct Accounts : Ledger {
  Amount inVessels;
  Amount inPipes;
  Amount inJets;
  Amount inParticles;
  Amount inPuddles;
};

/// Summed from the solvers' own state, so that a leak would show.
[[nodiscard]] inline Accounts accountsOf(const WorldState& state) {
  Accounts accounts{state.ledger};
  for (const Vessel& vessel : state.vessels) accounts.inVessels += vessel.layers().total();
  for (const Pipe& pipe : state.pipes) accounts.inPipes += pipe.column.total();
  for (const Jet& jet : state.jets) accounts.inJets += jet.inFlight();
  accounts.inParticles += state.drops.total();
  accounts.inParticles += state.particles.total();
  accounts.inParticles += state.flips.total();
  for (const Puddle& puddle : state.puddles.all()) accounts.inPuddles += puddle.layers.total();
  return accounts;
}

}  // namespace decant
