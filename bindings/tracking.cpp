#include "bindings/support/expose.h"
#include "tempolearn/sensing/motion.h"
#include "tempolearn/sensing/tracking/tracker.h"
#include "tempolearn/sensing/visits/visits.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(tracking) {
  exposeConstructor<MotionSensor, MotionSetup, MotionOptions>("createMotionSensor");
  expose<&MotionSensor::push>("pushFrame");
  expose<&MotionSensor::mask>("motionMask");
  expose<&MotionSensor::intervals>("motionIntervals");

  exposeConstructor<Tracker, TrackerSetup, TrackerOptions>("createTracker");
  expose<&Tracker::push>("trackFrame");
  expose<&Tracker::mask>("trackerMask");

  expose<&findVisits>("findVisits");
}

}  // namespace tempolearn::bindings
