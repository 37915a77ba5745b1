#include "tempolearn/sensing/tracking/tracker.h"

#include <ranges>
#include <utility>

#include "tempolearn/data/sorting.h"
#include "tempolearn/sensing/frames.h"

namespace tempolearn {
namespace {

/// Frames are shrunk to at most this many pixels, which also averages their noise away.
constexpr int kMostPixels = 150'000;
/// The scene must be calm for this long after a change of light, and after a move, which may go on slowly.
constexpr double kLightSettleSeconds = 0.25;
constexpr double kCameraSettleSeconds = 1;
/// The background waits this long for a candidate to prove a person, before it takes them in.
constexpr double kCandidateSeconds = 4;

int shrinkageOf(const Camera& camera) {
  int factor = 1;
  while ((camera.width() / factor) * (camera.height() / factor) > kMostPixels) ++factor;
  return factor;
}

tracking::Box withLimbs(const tracking::Box& body) {
  return body.scaled(1.6, 1.25);
}

}  // namespace

Tracker::Tracker(const TrackerSetup& setup, const TrackerOptions& options)
    : camera_(setup.width, setup.height, options.frameRate),
      anchor_(options.anchor),
      zones_(setup.zones),
      shrinkage_(shrinkageOf(camera_)),
      frame_(setup.width / shrinkage_, setup.height / shrinkage_),
      occupied_(frame_.width, frame_.height),
      blank_(frame_.width, frame_.height),
      mask_(frame_.width, frame_.height),
      background_(frame_.width, frame_.height),
      tracks_(frame_.width, frame_.height, options.longestStill) {
  validate(options);
  checkZones(zones_);
  // A zone at a way out reaches over the edge. One that lies far outside was given in pixels.
  checkWithinFrame(zones_, "Zone", 0.5);
}

CoreTrackedFrame Tracker::push(const std::vector<std::uint8_t>& pixels, std::optional<double> time) {
  const double now = camera_.accept(pixels, time);
  const bool isGrey = pixels.size() == camera_.width() * camera_.height();
  if (!isGrey) {
    grey_.resize(camera_.width() * camera_.height());
    toGrey(pixels, grey_);
  }
  shrink(isGrey ? pixels : grey_, camera_.width(), shrinkage_, frame_.pixels);
  const double seconds = now - std::exchange(time_, now);
  tracks_.predict(camera_.frameCount() - 1, now);
  if (camera_.frameCount() == 1) {
    background_.reset(frame_);
    disturbedAt_ = -kInfinity;
    return report(now);
  }

  markOccupied();
  const tracking::SceneChange change = background_.subtract(frame_, occupied_);
  updateState(change, now);
  if (change.widespread) background_.reset(frame_);
  if (state_ == TrackerState::cameraMoved) tracks_.forgetView();
  const std::vector<tracking::Blob> blobs = foregroundBlobs();
  if (state_ == TrackerState::tracking) {
    tracks_.correct(frame_, background_, blobs);
  } else {
    tracks_.coast();
  }
  markOccupied();
  // A new light is seldom a mere gain, so it is learnt at once, as if much time had passed.
  background_.learn(frame_, occupied_, change.light ? 1e3 : seconds);
  return report(now);
}

void Tracker::markOccupied() {
  std::ranges::fill(occupied_.pixels, 0);
  // People come first in the list, and are drawn last.
  for (const tracking::Track& track : std::views::reverse(tracks_.tracks())) {
    const bool isStill = time_ - track.lastStep.time > kCandidateSeconds;
    if (track.id == 0 && isStill) continue;
    const std::uint8_t value = track.id != 0 && !isStill && track.walk.isSteady() ? tracking::kWalkerPixel : 1;
    occupied_.fill(withLimbs(track.box()), value);
    occupied_.fill(track.extent, value);
  }
}

void Tracker::updateState(const tracking::SceneChange& change, double time) {
  if (change.light || change.widespread) {
    if (state_ == TrackerState::tracking)
      state_ = change.light ? TrackerState::lightChanged : TrackerState::cameraMoved;
    disturbedAt_ = time;
  } else if (time - disturbedAt_ >=
             (state_ == TrackerState::cameraMoved ? kCameraSettleSeconds : kLightSettleSeconds)) {
    state_ = TrackerState::tracking;
  }
}

std::vector<tracking::Blob> Tracker::foregroundBlobs() {
  markDifferences(background_.foreground().pixels.data(), blank_.pixels.data(), 0, mask_);
  background_.removeShadows(frame_, mask_);
  mask_.cleanUpGently();
  std::vector<tracking::Blob> blobs = tracking::findBlobs(mask_);
  // The fringes of a shadow are too thin to be judged square by square.
  std::erase_if(blobs, [&](const tracking::Blob& blob) {
    return background_.keepsTexture(frame_, blob.bounds.pixels(frame_.width - 1, frame_.height - 1));
  });
  std::erase_if(blobs, [&](const tracking::Blob& blob) { return background_.absorbIfGhost(blob, frame_, occupied_); });
  return blobs;
}

PersonBox Tracker::boxOf(int id, const tracking::Sighting& sighting) const {
  const tracking::Box box = sighting.box.clippedTo(frame_.bounds());
  const auto inPixels = [&](double length) { return std::round(length * shrinkage_ * 10) / 10; };
  // Short of 1, so that someone on the frame's edge is inside a zone that ends there.
  const auto inShares = [&](double length, int side) {
    return std::min(0.9999, std::round(length * shrinkage_ / side * 1e4) / 1e4);
  };
  return {sighting.frame,
          sighting.time,
          id,
          inPixels(box.left()),
          inPixels(box.top()),
          inPixels(box.width),
          inPixels(box.height),
          inShares(box.x, camera_.width()),
          inShares(anchor_ == BodyAnchor::feet ? box.bottom() : box.y, camera_.height())};
}

CoreTrackedFrame Tracker::report(double time) {
  CoreTrackedFrame frame = {time, state_};
  for (tracking::Track& track : tracks_.tracks()) {
    if (track.id == 0) continue;
    frame.people.push_back(boxOf(track.id, {camera_.frameCount() - 1, time, track.box()}));
    frame.people.back().hidden = track.absence > 0;
    if (track.absence > 0) continue;
    for (const tracking::Sighting& earlier : std::exchange(track.unreported, {})) {
      frame.hindsight.push_back(boxOf(track.id, earlier));
      // Their first steps were counted as flicker, which would add up to blind a busy entrance.
      background_.flicker().forget(withLimbs(earlier.box));
    }
  }
  sortBy(frame.people, &PersonBox::id);
  reportVisits(frame);
  return frame;
}

void Tracker::reportVisits(CoreTrackedFrame& frame) {
  for (const std::vector<PersonBox>* boxes : {&frame.hindsight, &frame.people}) {
    for (const PersonBox& box : *boxes) {
      if (box.hidden) continue;
      const auto known = std::ranges::find(visitors_, box.id, &Visitor::person);
      Visitor& visitor = known == visitors_.end() ? visitors_.emplace_back(box.id) : *known;
      visitor.moveTo({box.time, {box.x, box.y}}, zones_, frame.events);
    }
  }
  const auto hasLeft = [&](const Visitor& visitor) {
    return std::ranges::count(frame.people, visitor.person(), &PersonBox::id) == 0;
  };
  for (Visitor& visitor : visitors_) {
    if (hasLeft(visitor)) visitor.leave(frame.events);
  }
  std::erase_if(visitors_, hasLeft);
}

std::vector<std::uint8_t> Tracker::mask() const {
  const std::vector<std::uint8_t> small = mask_.bytes();
  std::vector<std::uint8_t> bytes(camera_.width() * camera_.height());
  for (int y = 0; y < frame_.height * shrinkage_; ++y) {
    for (int x = 0; x < frame_.width * shrinkage_; ++x) {
      bytes[y * camera_.width() + x] = small[y / shrinkage_ * frame_.width + x / shrinkage_];
    }
  }
  return bytes;
}

}  // namespace tempolearn
