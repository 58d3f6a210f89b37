// Every family of rules, for the ops that TableGen defines.

#ifndef LOCO_SHAPE_RULES_H
#define LOCO_SHAPE_RULES_H

#include "loco/Shape/Control.h"
#include "loco/Shape/Elementwise.h"
#include "loco/Shape/Indexing.h"
#include "loco/Shape/Layout.h"
#include "loco/Shape/Linear.h"
#include "loco/Shape/Recurrent.h"
#include "loco/Shape/Reduction.h"
#include "loco/Shape/Window.h"

#endif // LOCO_SHAPE_RULES_H
