// All that the file of a family of ops needs.
#pragma once

#include "../frame/checked_op.h"
#include "../frame/rules.h"
#include "../frame/run.h"
#include "callee.h"
#include "dimension_list.h"
#include "operands.h"
