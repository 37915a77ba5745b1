#include "tempolearn/findings/null_model.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <utility>

#include "tempolearn/findings/exclusive_sets.h"

namespace tempolearn {
namespace {

constexpr int kBoutsPerStride = 4;

/// The step of a stream that was coded on a coarser grid than others, or than a few of its own times.
double strideOf(std::span<const Bout> bouts) {
  std::vector<double> strides;
  for (std::size_t first = 0; first + kBoutsPerStride <= bouts.size(); first += kBoutsPerStride) {
    std::int64_t stride = 0;
    for (const Bout& bout : bouts.subspan(first, kBoutsPerStride)) {
      stride = std::gcd(stride, static_cast<std::int64_t>(bout.times.start - bouts[first].times.start));
      stride = std::gcd(stride, static_cast<std::int64_t>(bout.times.end - bout.times.start));
    }
    strides.push_back(static_cast<double>(stride));
  }
  if (strides.empty()) return 1;
  std::ranges::sort(strides);
  const double stride = strides[(strides.size() - 1) / 3];
  // A stream that fills most points of a grid is regular, and was not rounded to it.
  const double points = (bouts.back().times.start - bouts[0].times.start) / std::max(1.0, stride);
  return points > 2.0 * static_cast<double>(bouts.size()) ? std::max(1.0, stride) : 1;
}

/// For each stream, its tier if that has other streams too, as a subject has; otherwise -1.
std::vector<int> subjectsOf(const CodingScheme& scheme, const GriddedTimeline& data) {
  const std::vector<int> tiers = tiersOf(data.actionNames());
  std::vector<int> subjects, streamCounts(tiers.size());
  for (const ActionStream& stream : scheme.streams) {
    const int tier = tiers[stream.actions[0]];
    subjects.push_back(stream.parent < 0 && tier == tiers[stream.actions.back()] ? tier : -1);
    if (subjects.back() >= 0) ++streamCounts[tier];
  }
  for (int& subject : subjects) subject = subject >= 0 && streamCounts[subject] > 1 ? subject : -1;
  return subjects;
}

}  // namespace

Option keepSchemeOption(bool& keepScheme) {
  return {"keepScheme", &keepScheme,
          "Take actions that never overlap, or always lie within another, to have been coded so. Turn it off to test "
          "that as a finding."};
}

std::vector<int> actionsOf(PatternCodes pattern) {
  std::vector<int> actions(pattern.size());
  for (int at = 0; at < actions.size(); ++at) actions[at] = pattern.action(at);
  return actions;
}

NullModel::NullModel(GriddedTimeline data, int seed)
    : seed_(seed),
      data_(std::move(data)),
      sessions_(findSessions(data_)),
      bans_(data_.timeline.actionCount),
      boutOf_(data_.size()) {}

Job<NullModel> NullModel::fit(const Dataset& dataset, NullSettings settings) {
  NullModel model(co_await GriddedTimeline::of(dataset), settings.seed);
  const GriddedTimeline& data = model.data_;
  CodingScheme& scheme = model.scheme_;
  co_yield kPreparing;
  if (settings.keepScheme) {
    scheme = co_await inferScheme(data, model.sessions_, settings.tolerance);
  } else {
    scheme = freeScheme(data);
  }
  std::vector<int> rootOf = scheme.streamOf;
  for (int& stream : rootOf) stream = scheme.streams[stream].parent < 0 ? stream : -1;
  co_await cutIntoBlocks(model.sessions_, data, rootOf, settings.window);
  if (!settings.pinsEnds) {
    for (Session& session : model.sessions_) model.freeEnds(session);
  }

  std::vector<std::vector<int>> intervalsOf(scheme.streams.size());
  for (int at = 0; at < data.size(); ++at) intervalsOf[scheme.streamOf[data.actionOf(at)]].push_back(at);
  const std::vector<int> subjectOf = subjectsOf(scheme, data);
  std::map<int, std::vector<int>> ofSubject;
  for (int at = 0; at < data.size(); ++at) {
    if (const int subject = subjectOf[scheme.streamOf[data.actionOf(at)]]; subject >= 0)
      ofSubject[subject].push_back(at);
  }
  std::map<int, std::vector<Session>> presences;
  for (const auto& [subject, intervals] : ofSubject) {
    co_yield kPreparing;
    presences[subject] = sessionsOf(intervals, model.sessions_, data);
    for (const Session& presence : presences[subject])
      model.absences_ += presence.extent.start > sessionOf(presence.first, model.sessions_).extent.start;
  }
  Random random(settings.seed);
  for (int stream = 0; stream < scheme.streams.size(); ++stream) {
    co_yield kPreparing;
    const int subject = subjectOf[stream];
    model.addStream(stream, intervalsOf[stream], subject < 0 ? model.sessions_ : presences[subject], random);
  }
  co_return model;
}

bool NullModel::isReordered(int stream) const {
  const std::vector<ActionStream>& streams = scheme_.streams;
  // The values of a dependent tier change places with their hosts.
  return streams[stream].actions.size() > 1 ||
         std::ranges::find(streams, stream, &ActionStream::parent) != streams.end();
}

/// Takes the stream frame by frame. A frame is a session or, for a dependent stream, a host.
void NullModel::addStream(int stream, std::span<const int> intervals, std::span<const Session> sessions,
                          Random& random) {
  const ActionStream& rules = scheme_.streams[stream];
  for (const int action : rules.neverRecur) bans_[action] |= 1;
  for (const int action : rules.neverMeetThemselves) bans_[action] |= 2;
  if (rules.parent >= 0) dependants_.insert(dependants_.end(), intervals.begin(), intervals.end());
  // Where two actions must take turns, only the gaps can show that one answers the other.
  const bool takesTurns = rules.actions.size() == 2 && !rules.neverRecur.empty();
  const bool reorders = isReordered(stream);
  const auto meets = [&](int earlier, int later) {
    return data_.timeline.recording[earlier] == data_.timeline.recording[later] &&
           data_.steps[earlier].end == data_.steps[later].start;
  };
  const double margin = std::ranges::adjacent_find(intervals, meets) == intervals.end() ? 1 : 0;

  for (std::size_t from = 0, to = 0; from < intervals.size(); from = to) {
    const int host = scheme_.host[intervals[from]];
    Session frame = sessionOf(intervals[from], sessions);
    if (host >= 0) frame = {frame.first, frame.last, data_.steps[host]};
    while (to < intervals.size() && intervals[to] < frame.last && scheme_.host[intervals[to]] == host) ++to;

    const int first = static_cast<int>(bouts_.size());
    const double slack = scheme_.slack / data_.gridOf(frame.first).stepTime;
    addBouts(intervals.subspan(from, to - from), rules.actions.size() > 1 ? slack : 0);
    addRotations(first, frame, margin);
    const std::span<const Bout> bouts = std::span(bouts_).subspan(first);
    if (!reorders || bouts.size() < 2) continue;
    reorderings_.push_back({first, static_cast<int>(bouts_.size()), {bouts, bans_, slack, takesTurns, random}});
  }
}

void NullModel::addBouts(std::span<const int> intervals, double slack) {
  for (const int at : intervals) {
    const TimeSpan times = data_.steps[at];
    const TimeSpan* latest = at == intervals[0] ? nullptr : &bouts_.back().times;
    if (latest && (times.start == latest->start || times.start < latest->end - slack || times.end < latest->end)) {
      bouts_.back().times.end = std::max(latest->end, times.end);
    } else {
      bouts_.push_back({times, data_.actionOf(at)});
    }
    boutOf_[at] = static_cast<int>(bouts_.size()) - 1;
  }
}

/// Widens a session by a mean gap at each end that a single interval marks. An end that several share is where the
/// observer started or stopped.
void NullModel::freeEnds(Session& session) const {
  const std::span<const TimeSpan> times = std::span(data_.steps).subspan(session.first, session.size());
  const double gap = std::ceil(session.length() / session.size());
  if (std::ranges::count(times, session.extent.start, &TimeSpan::start) == 1) session.extent.start -= gap;
  if (std::ranges::count(times, session.extent.end, &TimeSpan::end) == 1) session.extent.end += gap;
}

/// The bouts from `first` on turn within each block. Those that touch the frame's ends or leave their block stay put.
void NullModel::addRotations(int first, const Session& frame, double margin) {
  const int end = static_cast<int>(bouts_.size());
  const double stride = strideOf(std::span(bouts_).subspan(first));
  const auto startOf = [&](double block) {
    return frame.extent.start + std::ceil(frame.length() * block / frame.blocks);
  };
  for (int from = first, to = first; from < end; from = std::max(to, from + 1)) {
    const double block = std::floor((bouts_[from].times.start - frame.extent.start) * frame.blocks / frame.length());
    TimeSpan room{std::max(startOf(block), frame.extent.start + 1), std::min(startOf(block + 1), frame.extent.end) - 1};
    if (bouts_[from].times.start < room.start) continue;
    for (to = from; to < end && bouts_[to].times.end <= room.end;) ++to;
    if (to == from) continue;
    const std::span<const Bout> bouts(bouts_.data() + from, bouts_.data() + to);
    if (from > first) room.start = std::clamp(bouts_[from - 1].times.end + margin, room.start, bouts[0].times.start);
    if (to < end) room.end = std::min(room.end, bouts_[to].times.start - margin);
    rotations_.push_back({from, to, {bouts, room, margin, stride}});
  }
}

std::optional<CopyKind> NullModel::kindFor(std::span<const int> actions) const {
  const int stream = scheme_.streamOf[actions[0]];
  bool isOneStream = true;
  for (std::size_t later = 1; later < actions.size(); ++later) {
    isOneStream = isOneStream && scheme_.streamOf[actions[later]] == stream;
    for (const int earlier : actions.first(later)) {
      if (scheme_.ties(earlier, actions[later])) return {};
    }
  }
  if (!isOneStream) return CopyKind::rotated;
  if (actions.size() > 1 && scheme_.streams[stream].actions.size() > 1) return CopyKind::reordered;
  return {};
}

bool NullModel::needs(CopyKind kind) const {
  if (kind == CopyKind::rotated) return scheme_.streams.size() > 1;
  return scheme_.streams.size() < scheme_.streamOf.size();
}

std::vector<double> NullModel::shifts(CopyKind kind, int index) const {
  std::vector<double> ofBout(bouts_.size());
  Random random(seed_, 2 * index + static_cast<int>(kind));
  const auto part = [](auto& items, const auto& track) {
    return std::span(items).subspan(track.first, track.last - track.first);
  };
  if (index > 0 && kind == CopyKind::rotated) {
    for (const auto& track : rotations_) track.move.draw(part(bouts_, track), random, part(ofBout, track));
  } else if (index > 0) {
    for (const auto& track : reorderings_) track.move.draw(part(bouts_, track), bans_, random, part(ofBout, track));
  }
  std::vector<double> ofInterval(boutOf_.size());
  for (std::size_t at = 0; at < boutOf_.size(); ++at) ofInterval[at] = ofBout[boutOf_[at]];
  for (const int at : dependants_) {
    if (scheme_.host[at] >= 0) ofInterval[at] += ofInterval[scheme_.host[at]];
  }
  return ofInterval;
}

Job<Dataset> NullModel::copy(CopyKind kind, int index) const {
  co_yield kPreparing;
  const std::vector<double> steps = shifts(kind, index);
  co_yield kPreparing;
  Dataset moved = data_.moved(steps);
  co_yield kPreparing;
  co_return moved;
}

NullSummary NullModel::summary() const {
  NullSummary summary{.streams = scheme_.streams, .breaks = absences_};
  std::set<int> twins;
  for (const auto& [action, other] : scheme_.twins) twins.insert({action, other});
  summary.twins.assign(twins.begin(), twins.end());
  std::vector<double> blockLengths;
  for (const Session& session : sessions_) {
    const double step = data_.gridOf(session.first).stepTime;
    if (session.blocks > 1) blockLengths.push_back(session.length() * step / session.blocks);
    if (session.first > data_.timeline.offsets[data_.timeline.recording[session.first]]) ++summary.breaks;
  }
  if (!blockLengths.empty()) summary.blockLength = medianOr(0, std::move(blockLengths));
  return summary;
}

}  // namespace tempolearn
