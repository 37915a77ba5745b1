#include "tempolearn/study/study_options.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "tempolearn/evaluation/folds.h"

namespace tempolearn {

OptionTable StudyOptions::table() {
  OptionTable all =
      OptionTable{
          presetOption(preset),
          seedOption(seed),
          foldsOption(folds),
          groupedOption(grouped),
          {"sweeps", &sweeps, "Vary gamma, lambda and theta."},
          {"actionErrors", &actionErrors, "Measure accuracy as the actions get errors."},
      } +
      mining.table() + multiTask.table() + baseline.table();
  // Filters would give the pattern models other data than the rest, and the choice of solver changes no result.
  constexpr std::array<std::string_view, 6> kLeftOut = {"withActions", "withoutActions", "repeats",
                                                        "closed",      "solver",         "roundLength"};
  std::erase_if(all, [&](const Option& option) { return std::ranges::count(kLeftOut, option.name) > 0; });
  return all;
}

}  // namespace tempolearn
