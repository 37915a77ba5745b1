#include "tempolearn/sensing/tracking/tracks.h"

#include <cmath>
#include <utility>

#include "tempolearn/data/sorting.h"

namespace tempolearn::tracking {
namespace {

// Lengths are in sizes of the person, and times in crossing times: see SceneScale.

/// Standard deviations: of a fitted position, of a newcomer's speed, and of the change of speed in unit time.
constexpr double kPositionError = 0.05;
constexpr double kSpeedError = 1.5;
constexpr double kSpeedChange = 0.6;
/// Someone is seen if this share of their body is foreground of their own, and behind others if this share is
/// foreground.
constexpr double kSeenShare = 0.2;
constexpr double kBehindShare = 0.5;
/// How long someone may be out of sight, and how many times longer behind someone else.
constexpr double kLongestAbsence = 2.5;
constexpr double kBehindPatience = 2;
/// The times in which a person's size and appearance follow what is seen.
constexpr double kSizeTime = 0.4;
constexpr double kAppearanceTime = 2;
/// The times in which an obstacle is learnt, and in which someone hidden is taken to come to a stop.
constexpr double kObstacleTime = 0.1;
constexpr double kStopTime = 2;
/// Someone hidden explains less of the foreground than someone seen, and so gives way to them.
constexpr double kHiddenWeight = 0.7;
/// Someone is in view while this share of their box is.
constexpr double kInView = 0.5;
/// A candidate may be out of sight this long.
constexpr double kCandidateAbsence = 0.15;
/// Beside someone, foreground starts a candidate from this share of a usual body's box;
constexpr double kNewShare = 0.25;
/// elsewhere, from this share of the frame.
constexpr double kNewShareOfFrame = 0.0004;
/// Fewer pixels than this are noise in any frame.
constexpr double kFewestPixels = 10;
/// A candidate is a person once it has gone this far in a steady walk.
constexpr double kStep = 0.4;
/// This many widths around them must not be restless.
constexpr double kSurroundings = 5;
/// A new person is one who was lost if they are this near, and further by this much for each unit of time since.
constexpr double kReturnDistance = 0.5;
constexpr double kReturnSpeed = 0.8;
/// They must also look this alike.
constexpr double kReturnLikeness = 0.8;
/// Arms and legs reach beyond a box. This many widths are too near to start a candidate, and to show someone behind.
constexpr double kMargin = 1.4;
constexpr double kClaim = 1.2;
/// Someone who walks back in within this time of walking out is someone else.
constexpr double kBounceTime = 2;
/// The share of the way that a box moves, in a frame, towards the middle of its silhouette.
constexpr double kCentring = 0.5;
/// A track lies on another if this share of its box does.
constexpr double kDoubleShare = 0.4;
/// These bound the work and the memory, whatever the frames show.
constexpr int kMostTracks = 200;
constexpr int kMostUnreported = 250;

double squared(double value) {
  return value * value;
}

/// The weight of a new value in a running mean with this memory.
double rateOf(double elapsed, double memory) {
  return elapsed / (elapsed + memory);
}

double weightOf(const Track& track) {
  return track.absence > 0 ? kHiddenWeight : 1;
}

}  // namespace

TrackSet::TrackSet(int width, int height, double longestStill)
    : view_(Box::between(0, 0, width, height)), longestStill_(longestStill), fitter_(width, height) {}

void TrackSet::predict(int frame, double time) {
  const double seconds = time - time_;
  const double unit = scale_.crossingTime();
  frame_ = frame;
  time_ = time;
  elapsed_ = seconds / unit;
  scale_.advanceTo(time);
  for (Track& track : tracks_) track.motion.predict(seconds, squared(kSpeedChange * track.box().size() / unit) / unit);
  // After a long pause between frames, nobody can be told from a newcomer.
  if (elapsed_ > kLongestAbsence * kBehindPatience) tracks_.clear();
}

void TrackSet::forgetView() {
  tracks_.clear();
  fitter_.forgetObstacles();
}

void TrackSet::coast() {
  for (Track& track : tracks_) {
    track.visibility = {};
    update(track, track.box());
  }
  std::erase_if(tracks_, [&](const Track& track) { return isOver(track); });
}

void TrackSet::correct(const ByteImage& frame, const Background& background, const std::vector<Blob>& blobs) {
  // Of two on the same pixels, the earlier in this order is seen and the later is hidden.
  sortBy(tracks_, &Track::absence);
  sortBy(tracks_, [](const Track& track) { return track.id == 0; });
  fitter_.look(frame, background.foreground(), background.brightness());
  const std::vector<Box> fitted = fitTogether();
  fitter_.removeAll();
  for (int at = 0; at < tracks_.size(); ++at) {
    Track& track = tracks_[at];
    track.visibility = fitter_.visibility(fitted[at]);
    update(track, fitted[at]);
    if (track.absence == 0) fitter_.place(fitted[at].scaled(kClaim, 1.1), track.appearance, 1);
  }
  measureBodies(blobs);
  for (Track& track : tracks_) {
    const auto isDouble = [&](const Track& older) {
      return older.id != 0 && older.id < track.id && track.box().shareIn(older.box()) > kDoubleShare;
    };
    track.doubledFor = std::ranges::any_of(tracks_, isDouble) ? track.doubledFor + elapsed_ : 0;
    if (track.absence > 0) continue;
    if (track.id != 0) {
      renameIfBounced(track);
    } else if (hasWalked(track)) {
      // Lamps that flicker at random now and then light up in a row.
      if (!background.flicker().isRestless(track.box().scaled(kSurroundings, 1))) confirm(track);
    }
  }
  std::erase_if(tracks_, [&](const Track& track) { return isOver(track); });
  for (const Blob& blob : unexplained(blobs)) startCandidate(blob, background.isShade(blob, frame));
}

// Iterated conditional modes (Besag, 1986): each in turn takes their best place, given where the others are.
std::vector<Box> TrackSet::fitTogether() {
  std::vector<Box> fitted;
  for (const Track& track : tracks_) {
    fitted.push_back(track.box());
    fitter_.place(track.box(), track.appearance, weightOf(track));
  }
  for (int round = 0; round < 2; ++round) {
    for (int at = 0; at < tracks_.size(); ++at) {
      const Track& track = tracks_[at];
      const Box around = fitted[at].scaled(2, 1.5);
      if (round > 0 && std::ranges::count_if(fitted, [&](const Box& box) { return box.shareIn(around) > 0; }) < 2)
        continue;
      fitter_.place(fitted[at], track.appearance, -weightOf(track));
      const double variance = track.motion.positionVariance + squared(kPositionError * track.box().size());
      fitted[at] = fitter_.fit(track.box(), variance, track.appearance);
      fitter_.place(fitted[at], track.appearance, weightOf(track));
    }
  }
  return fitted;
}

void TrackSet::update(Track& track, const Box& fitted) {
  const bool isSeen = track.visibility.own >= kSeenShare && fitted.shareIn(view_) > kInView;
  const bool isBehind = !isSeen && track.visibility.possible >= kBehindShare;
  if (isSeen || isBehind) {
    const double error = kPositionError * fitted.size() / std::max(0.1, track.visibility.own);
    track.motion.correct(fitted.x, fitted.y, squared(error));
  }
  if (track.id == 0 || !isSeen) {
    if (track.unreported.size() == kMostUnreported) track.unreported.erase(track.unreported.begin());
    track.unreported.push_back({frame_, time_, track.box()});
  }
  if (!isSeen) {
    if (!isBehind) track.motion.slowDown(rateOf(elapsed_, kStopTime));
    track.absence += std::max(elapsed_, 1e-6) / (isBehind ? kBehindPatience : 1);
    return;
  }
  const Sighting now = {frame_, time_, track.box()};
  // In hindsight, they went straight from where they vanished to here.
  for (Sighting& missed : track.unreported) {
    if (missed.frame <= track.lastSeen.frame || track.id == 0) continue;
    const double share = static_cast<double>(missed.frame - track.lastSeen.frame) / (frame_ - track.lastSeen.frame);
    missed.box.x = std::lerp(track.lastSeen.box.x, now.box.x, share);
    missed.box.y = std::lerp(track.lastSeen.box.y, now.box.y, share);
  }
  track.absence = 0;
  track.lastSeen = now;
}

// One who is much smaller than another in the same blob is a part of them, such as a head that was seen first.
void TrackSet::dropParts(std::vector<int>& owners, const Blob& blob) {
  double largest = 0;
  for (const int owner : owners) largest = std::max(largest, tracks_[owner].box().area());
  const bool knowsSize = scale_.usualBody(blob.bounds) && !scale_.isGiant(blob.bounds);
  std::erase_if(owners, [&](int owner) {
    Track& track = tracks_[owner];
    const double share = track.box().area() / largest;
    if (share >= (knowsSize ? 0.25 : track.id == 0 ? 1 : 0.5)) return false;
    track.absence = kLongestAbsence;
    return true;
  });
}

// Only someone who has their blobs to themselves can be measured.
void TrackSet::measureBodies(const std::vector<Blob>& blobs) {
  std::vector<Blob> bodies(tracks_.size());
  std::vector<bool> isInGroup(tracks_.size());
  for (const Blob& blob : blobs) {
    std::vector<int> owners;
    for (int at = 0; at < tracks_.size(); ++at) {
      const Box box = tracks_[at].box();
      if (tracks_[at].absence > 0 && tracks_[at].visibility.possible < kBehindShare) continue;
      if (blob.areaIn(box.scaled(1, 1.3)) > 0.2 * std::min<double>(blob.area, box.area())) owners.push_back(at);
    }
    dropParts(owners, blob);
    if (owners.size() == 1) bodies[owners[0]].add(blob);
    for (const int owner : owners) isInGroup[owner] = isInGroup[owner] || owners.size() > 1;
  }
  for (int at = 0; at < tracks_.size(); ++at) {
    Track& track = tracks_[at];
    const bool isAlone = !isInGroup[at] && bodies[at].area > 0;
    track.extent = isAlone ? bodies[at].bounds : track.box();
    if (track.absence > 0) continue;
    const Box body = isAlone ? bodies[at].body() : track.box();
    resize(track, body);
    track.walk.add(body);
    // A whole silhouette says where its top and bottom are, which the soft outline of the fit does not.
    if (isAlone && body.shareIn(track.box().scaled(1.5, 1.4)) > 0.9 && body.height > 0.85 * track.height) {
      track.motion.y += kCentring * (body.y - track.motion.y);
    }
    if (track.id != 0) fitter_.learnObstacles(track.box(), rateOf(elapsed_, kObstacleTime));
    if (isAlone) fitter_.learn(track.box(), rateOf(elapsed_, kAppearanceTime), track.appearance);
    if (track.id == 0 || track.box().distanceTo(track.lastStep.box) < kStep * body.size()) continue;
    const double walked = track.box().distanceTo(track.lastStep.box) / body.size();
    scale_.addCrossing((time_ - track.lastStep.time) / walked);
    track.lastStep = track.lastSeen;
    if (isAlone) scale_.addBody(track.id, time_, body, body.scaled(1.1, 1.05).shareIn(view_) > 0.999);
  }
}

void TrackSet::resize(Track& track, const Box& body) {
  const Box seen = {track.motion.x, track.motion.y, body.width, body.height};
  const Box plausible = scale_.plausible(seen);
  track.isSmall = track.isSmall && 2 * seen.area() < plausible.area();
  const Box target = track.isSmall ? seen : plausible;
  const double rate = track.id == 0 ? 0.5 : rateOf(elapsed_, kSizeTime);
  track.width += rate * (target.width - track.width);
  track.height += rate * (target.height - track.height);
}

bool TrackSet::hasWalked(const Track& candidate) const {
  const Box from = candidate.lastStep.box;
  const Box to = candidate.box();
  if (!candidate.walk.isSteady() || to.area() < kFewestPixels || scale_.isSpeck(to)) return false;
  // A blob that only grows or shrinks has not walked: opposite sides must move the same way, or the first place be
  // left.
  const double across = std::abs(to.x - from.x) - std::abs(to.width - from.width) / 2;
  const double down = std::abs(to.y - from.y) - std::abs(to.height - from.height) / 2;
  return across >= 2 * kStep * to.width || down >= kStep * to.height ||
         std::max(from.shareIn(to), to.shareIn(from)) <= 0.5;
}

// Someone who seems to turn about in the frame's edge has left, just as someone else came.
void TrackSet::renameIfBounced(Track& track) {
  const KalmanFilter& now = track.motion;
  const Box box = track.box();
  const double unit = scale_.crossingTime();
  if (squared(now.velocityX) + squared(now.velocityY) < squared(0.5 * box.size() / unit)) return;
  const Box ahead = {box.x + now.velocityX * unit, box.y + now.velocityY * unit, box.width, box.height};
  if (ahead.shareIn(view_) < 0.1 && box.scaled(2, 1.2).shareIn(view_) < 0.99) {
    track.exit = now;
    track.exitTime = time_;
  } else if (time_ - track.exitTime < kBounceTime * unit && box.shareIn(view_) > 0.95 &&
             now.velocityX * track.exit.velocityX + now.velocityY * track.exit.velocityY < 0) {
    track.id = ++lastId_;
    track.exit = {};
    track.appearance = {};
    track.unreported.clear();
  }
}

void TrackSet::confirm(Track& candidate) {
  const Box box = candidate.box();
  Track* returning = nullptr;
  double nearest = 1;
  const Sighting& arrival = candidate.unreported.front();
  for (Track& lost : tracks_) {
    if (lost.id == 0 || lost.absence == 0 || lost.appearance.likenessTo(candidate.appearance) < kReturnLikeness)
      continue;
    const double away = std::max(0.0, arrival.time - lost.lastSeen.time) / scale_.crossingTime();
    const double distance =
        lost.lastSeen.box.distanceTo(arrival.box) / (box.size() * (kReturnDistance + kReturnSpeed * away));
    if (distance >= nearest) continue;
    nearest = distance;
    returning = &lost;
  }
  candidate.unreported.pop_back();
  if (returning == nullptr) {
    candidate.id = ++lastId_;
    return;
  }
  std::erase_if(candidate.unreported, [&](const Sighting& early) { return early.frame <= returning->lastSeen.frame; });
  candidate.id = std::exchange(returning->id, 0);
  returning->absence = kLongestAbsence;
}

bool TrackSet::isOver(const Track& track) const {
  if (track.absence > 0 && track.box().shareIn(view_) < kInView) return true;
  if (track.doubledFor > kLongestAbsence * kBehindPatience) return true;
  if (track.id == 0) return track.absence > kCandidateAbsence;
  return track.absence >= kLongestAbsence || time_ - track.lastStep.time > longestStill_;
}

/// The foreground outside everyone's box, with pieces that lie one above the other joined.
std::vector<Blob> TrackSet::unexplained(const std::vector<Blob>& blobs) const {
  PixelMask rest(static_cast<int>(view_.width), static_cast<int>(view_.height));
  for (const Blob& blob : blobs) {
    std::vector<Box> near;
    for (const Track& track : tracks_) {
      const Box box = track.box().scaled(kMargin, 1.15);
      if (track.absence == 0 && blob.bounds.shareIn(box) > 0) near.push_back(box);
    }
    // Until sizes are known, the rest of someone's blob is more of them.
    if (!near.empty() && (!scale_.usualBody(blob.bounds) || (near.size() == 1 && scale_.isGiant(blob.bounds))))
      continue;
    for (const PixelRun& run : blob.runs) {
      rest.set(run.from, run.to, run.y, true);
      for (const Box& box : near) {
        const PixelRange range = box.pixels(rest.width(), rest.height());
        if (run.y >= range.top && run.y < range.bottom) rest.set(range.left, range.right, run.y, false);
      }
    }
  }
  std::vector<Blob> pieces = findBlobs(rest);
  sortBy(pieces, [](const Blob& piece) { return -piece.area; });
  pieces.resize(std::min<std::size_t>(pieces.size(), kMostTracks));
  std::vector<Blob> joined;
  for (const Blob& piece : pieces) {
    const auto whole = std::ranges::find_if(joined, [&](const Blob& larger) {
      return piece.bounds.shareIn(scale_.plausible(larger.bounds).scaled(1.2, 1.6)) > 0.3;
    });
    if (whole == joined.end()) {
      joined.push_back(piece);
    } else {
      whole->add(piece);
    }
  }
  return joined;
}

void TrackSet::startCandidate(const Blob& blob, bool isShade) {
  const Box body = blob.body();
  if (blob.area < std::max(kFewestPixels, kNewShareOfFrame * view_.area()) || scale_.isSpeck(body)) return;
  const std::optional<Box> usual = scale_.usualBody(body);
  const bool isSmall = usual && (blob.area < kNewShare * usual->area() || body.height < 0.4 * usual->height);
  const auto isBeside = [&](const Track& track) { return body.shareIn(track.box().scaled(3, 1.5)) > 0; };
  if (tracks_.size() == kMostTracks || ((isSmall || isShade) && std::ranges::any_of(tracks_, isBeside))) return;
  Track& track = tracks_.emplace_back();
  track.isSmall = isSmall;
  const Box box = fitter_.fit(isSmall ? body : scale_.plausible(body), squared(body.size() / 2), track.appearance);
  track.motion = {.x = box.x,
                  .y = box.y,
                  .positionVariance = squared(2 * kPositionError * box.size()),
                  .velocityVariance = squared(kSpeedError * box.size() / scale_.crossingTime())};
  track.width = box.width;
  track.height = box.height;
  track.lastSeen = track.lastStep = {frame_, time_, box};
  track.extent = blob.bounds;
  track.unreported = {track.lastSeen};
  fitter_.learn(box, 1, track.appearance);
  fitter_.place(box, track.appearance, 1);
}

}  // namespace tempolearn::tracking
