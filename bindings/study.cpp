#include "tempolearn/study/study.h"
#include "bindings/support/expose.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(study) {
  exposeConstructor<StudyPlan, Dataset, StudyOptions>("createStudyPlan");
  expose<&StudyPlan::unitCount>("countStudyUnits");
  expose<&StudyPlan::runUnit>("runStudyUnit");
  expose<&StudyPlan::merge>("mergeStudyUnits");
}

}  // namespace tempolearn::bindings
