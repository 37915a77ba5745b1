#pragma once

namespace tempolearn::tracking {

/// A Kalman filter for a point in the plane that keeps its velocity but for random pushes. Both axes have the same
/// noise, so they share one covariance.
struct KalmanFilter {
  double x = 0;
  double y = 0;
  double velocityX = 0;
  double velocityY = 0;
  double positionVariance = 0;
  double covariance = 0;
  double velocityVariance = 0;

  /// `diffusion` is the variance that the velocity gains in a second.
  void predict(double seconds, double diffusion) {
    x += velocityX * seconds;
    y += velocityY * seconds;
    positionVariance += seconds * (2 * covariance + seconds * (velocityVariance + seconds * diffusion / 3));
    covariance += seconds * (velocityVariance + seconds * diffusion / 2);
    velocityVariance += seconds * diffusion;
  }

  void slowDown(double share) {
    velocityX *= 1 - share;
    velocityY *= 1 - share;
  }

  void correct(double seenX, double seenY, double variance) {
    const double positionGain = positionVariance / (positionVariance + variance);
    const double velocityGain = covariance / (positionVariance + variance);
    velocityX += velocityGain * (seenX - x);
    velocityY += velocityGain * (seenY - y);
    x += positionGain * (seenX - x);
    y += positionGain * (seenY - y);
    velocityVariance -= velocityGain * covariance;
    covariance *= 1 - positionGain;
    positionVariance *= 1 - positionGain;
  }
};

}  // namespace tempolearn::tracking
