// All that the file of a family of ops needs.
#pragma once

#include "callee.h"
#include "dimension_list.h"
#include "guards.h"
#include "infer.h"
#include "rules.h"
#include "subject.h"
