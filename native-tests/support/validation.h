#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <sstream>
#include <string>

namespace decant {

/// A check against a law, to within a share of what is expected. `npm run validation` lists it.
inline void validate(const std::string& topic, const std::string& check, double measured,
                     double expected, double share) {
  EXPECT_NEAR(measured, expected, share * std::abs(expected)) << check;
  std::ostringstream law;
  law << R"({"topic":")" << topic << R"(","check":")" << check << R"(","measured":)" << measured
      << R"(,"expected":)" << expected << R"(,"tolerance":)" << share << "}";
  const int earlier =
      testing::UnitTest::GetInstance()->current_test_info()->result()->test_property_count();
  testing::Test::RecordProperty("law" + std::to_string(earlier), law.str());
}

}  // namespace decant
