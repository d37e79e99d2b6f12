#pragma once

#include "core/scenario/scenario.h"
#include "ui/stage/frame_builder.h"

namespace cachestorm {

/// The height that drawSetUp takes.
double setUpHeight(const FrameBuilder& frame, const Variant& variant);

/// What a variant is made of, and what will be done to it. It gives no result away.
void drawSetUp(FrameBuilder& frame, const QRectF& area, const Variant& variant);

} // namespace cachestorm
