#include "bindings/support/expose.h"
#include "tempolearn/simulation/cards.h"
#include "tempolearn/simulation/home.h"
#include "tempolearn/simulation/kitchen.h"
#include "tempolearn/simulation/walkers.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(simulation) {
  expose<&simulateCards>("simulateCards");
  expose<&simulateHome>("simulateHome");
  expose<&simulateKitchen>("simulateKitchen");
  expose<&simulateWalkers>("simulateWalkers");
}

}  // namespace tempolearn::bindings
