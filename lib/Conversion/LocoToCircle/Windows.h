// The lowerings of convolutions and pooling.

#ifndef LOCO_LIB_CONVERSION_LOCOTOCIRCLE_WINDOWS_H
#define LOCO_LIB_CONVERSION_LOCOTOCIRCLE_WINDOWS_H

#include "loco/Transforms/GraphBuilder.h"

namespace loco {

void addWindowLowerings(Lowerings &lowerings);

} // namespace loco

#endif // LOCO_LIB_CONVERSION_LOCOTOCIRCLE_WINDOWS_H
