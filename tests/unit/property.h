// Seeded property tests, with RapidCheck.
#pragma once

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <sstream>

namespace hlocheck {

inline size_t AnyIndex(size_t count) {
  return *rc::gen::resize(100, rc::gen::inRange<size_t>(0, count));
}

template <class Property>
void CheckProperty(Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = 300;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), message.str());
}

}  // namespace hlocheck
