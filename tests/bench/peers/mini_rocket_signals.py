"""Trains and tests aeon's MiniRocket with ridge on the signals on stdin. Compiling it is not timed."""
import json
import sys
import time

import numpy as np
from aeon.classification.convolution_based import RocketClassifier


def arrays_of(series):
    channels, labels = {}, {}
    for one in series:
        channels.setdefault(one["recording"], []).append(one["values"])
        labels[one["recording"]] = one["label"]
    return np.array(list(channels.values()), np.float32), np.array(list(labels.values()))


job = json.load(sys.stdin)
(x, y), (test_x, test_y) = arrays_of(job["training"]), arrays_of(job["test"])
times = []
for _ in range(6):
    began = time.perf_counter()
    answers = RocketClassifier(rocket_transform="minirocket", random_state=1).fit(x, y).predict(test_x)
    times.append(time.perf_counter() - began)
print(json.dumps({"seconds": float(np.median(times[1:])), "accuracy": float((answers == test_y).mean())}))
