#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace decant {

enum class ErrorCode : std::uint8_t {
  kInvalidArgument,
  kInvalidShape,
  kLimitExceeded,
  kInvalidSnapshot,
  kRemoved,
  kImpossiblePour
};

/// Thrown before anything has changed. The message names the cause and the cure.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

}  // namespace decant
