#pragma once

#include <cmath>

#include "coupling/portion.h"

namespace decant {

/// Liquid that has crossed the world's boundary.
struct Ledger {
  Amount added;
  Amount removed;
  Amount escaped;

  /// Notes heat that has come in from outside, or gone out if it is negative. J.
  void noteHeat(double gained) { (gained > 0.0 ? added : removed).heat += std::abs(gained); }

  static void fields(auto& self, auto& visit) { visit(self.added, self.removed, self.escaped); }
};

/// Where all the liquid is:
/// added - removed = inVessels + inPipes + inJets + inParticles + inPuddles + escaped.
struct Accounts : Ledger {
  Amount inVessels;
  Amount inPipes;
  Amount inJets;
  Amount inParticles;
  Amount inPuddles;
};

}  // namespace decant
