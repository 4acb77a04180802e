// Numbers, as findings spell them.
#pragma once

#include <string>

namespace hlocheck::numerics {

// As one would write it in Python.
std::string NumberText(double number, int digits = 7);
// With commas between the thousands.
std::string CountText(double count);

}  // namespace hlocheck::numerics
