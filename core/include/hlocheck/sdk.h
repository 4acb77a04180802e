// The header-only C++20 SDK over plugin.h. docs/plugins.md is its tutorial.
#pragma once

#include "sdk/attribute.h"
#include "sdk/check.h"
#include "sdk/context.h"
#include "sdk/cycles.h"
#include "sdk/declaration.h"
#include "sdk/edit.h"
#include "sdk/effects.h"
#include "sdk/entry.h"
#include "sdk/foreign.h"
#include "sdk/graph.h"
#include "sdk/match.h"
#include "sdk/signature.h"
#include "sdk/text.h"
#include "sdk/type.h"
#include "sdk/vocabulary.h"
