#include "bindings/support/expose.h"
#include "tempolearn/sensing/motion.h"
#include "tempolearn/sensing/signals.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(sensing) {
  exposeConstructor<MotionSensor, MotionSetup, MotionOptions>("createMotionSensor");
  expose<&MotionSensor::push>("pushFrame");
  expose<&MotionSensor::mask>("motionMask");
  expose<&MotionSensor::intervals>("motionIntervals");

  expose<&learnSeriesEncoding>("learnSeriesEncoding");
}

}  // namespace tempolearn::bindings
