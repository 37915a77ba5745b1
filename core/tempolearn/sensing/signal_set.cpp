#include "tempolearn/sensing/signal_set.h"

#include <algorithm>
#include <bit>
#include <map>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/common/random.h"

namespace tempolearn {

const std::vector<OrderedSeries>& SignalSet::named(const std::string& name) const {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    fail(ErrorCode::invalidData, "The thresholds are for a series \"", name, "\", which these signals lack. Add it.");
  }
  return series[found - names.begin()];
}

SignalSet buildSignalSet(const SignalTable& table) {
  SignalSet signals{buildDataset(table.recordings), table.names};
  signals.series.assign(table.names.size(), std::vector<OrderedSeries>(signals.recordings.recordingCount()));
  for (int at = 0; at < table.name.size(); ++at) {
    const std::string& name = table.names[table.name[at]];
    const int recording = indexIn(signals.recordings.recordings, table.recordings.recordings[table.recording[at]]);
    OrderedSeries& series = signals.series[table.name[at]][recording];
    if (series.size() > 0) {
      fail(ErrorCode::invalidData, "Series \"", name,
           "\" comes twice in one recording. Join the two, or give each its recording.");
    }
    const std::size_t first = table.offsets[at], count = table.offsets[at + 1] - first;
    series = OrderedSeries::of(name, std::span(table.times).subspan(first, count),
                               std::span(table.values).subspan(first, count));
  }
  return signals;
}

SignalSet selectRecordings(const SignalSet& signals, std::span<const int> recordings) {
  SignalSet part{selectRecordings(signals.recordings, recordings), signals.names};
  for (const std::vector<OrderedSeries>& all : signals.series) {
    std::vector<OrderedSeries>& chosen = part.series.emplace_back();
    for (const int recording : recordings) chosen.push_back(all[recording]);
  }
  return part;
}

std::vector<int> originalsOf(const SignalSet& signals) {
  std::map<std::uint64_t, int> firstWith;
  std::vector<int> originals;
  for (int recording = 0; recording < signals.recordings.recordingCount(); ++recording) {
    std::uint64_t hash = 0;
    for (const std::vector<OrderedSeries>& all : signals.series) {
      const OrderedSeries& series = all[recording];
      for (const std::vector<double>* column : {&series.times, &series.values}) {
        for (const double number : *column) hash = mixBits(hash + 1 + std::bit_cast<std::uint64_t>(number));
      }
      hash = mixBits(hash + series.size());
    }
    originals.push_back(firstWith.try_emplace(hash, recording).first->second);
  }
  return originals;
}

}  // namespace tempolearn
