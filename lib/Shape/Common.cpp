#include "loco/Shape/Common.h"
